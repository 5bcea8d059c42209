// A result, indexed by cell, so that drawing costs only as much as is in sight.
import { routeOf } from "../maze.js";

export const [REACHED, ON_WORST, ON_ROUTE] = [1, 2, 4];

/** @param {import("../maze.js").Result} result @param {number} size */
export function overlayOf(result, size) {
  const flags = new Uint8Array(size);
  for (const cell of result.reached ?? []) flags[cell] |= REACHED;
  for (const cell of result.worst?.path ?? []) flags[cell] |= ON_WORST;
  const { path, waypoints } = routeOf(result);
  if (!result.trace && !waypoints) for (const cell of path) flags[cell] |= ON_ROUTE;
  const { visited } = result;
  /** When each cell was first visited, counted from 1; 0 for never. */
  const order = visited && new Int32Array(size);
  if (order) for (let step = visited.length; step > 0; step--) order[visited[step - 1]] = step;
  return { result, flags, order };
}

/** @typedef {ReturnType<typeof overlayOf>} Overlay */

/**
 * What the options show of a maze, whatever its start.
 * @typedef {object} Guides
 * @property {Uint8Array | null} margin 1 for each open cell that the radius rules out.
 * @property {Int8Array | null} steps For each cell, the step towards a goal along each axis.
 * @property {Int32Array} [next] In place of the steps on other tilings: the next cell, or -1.
 * @property {string} [refusal] Why one of them is missing.
 */

/** @type {Guides} */
export const NO_GUIDES = { margin: null, steps: null };

/** @typedef {{cell: number, number: number, leaving: boolean, atEnd: boolean}} LevelChange */

/** Where a route leaves a level or arrives on one. As in the exports, a climb through several has one number.
 * @param {ArrayLike<number>} path @param {number} area the cells on a level */
export function levelChanges(path, area) {
  /** @type {LevelChange[]} */
  const changes = [];
  for (let step = 1, number = 0, climbing = false; step < path.length; step++) {
    const hop = Math.floor(path[step - 1] / area) !== Math.floor(path[step] / area);
    if (hop && !climbing) changes.push({ cell: path[step - 1], number: ++number, leaving: true, atEnd: step === 1 });
    if (hop) changes.push({ cell: path[step], number, leaving: false, atEnd: step === path.length - 1 });
    climbing = hop;
  }
  return changes;
}

/** @param {Overlay | null} overlay @param {number | null} step */
export const isFinished = (overlay, step) => step === null || step >= (overlay?.result.visited?.length ?? 0);

/**
 * Everything that one frame is drawn from.
 * @typedef {object} Scene
 * @property {import("../maze.js").Maze} maze
 * @property {number} level
 * @property {import("./camera.js").Camera} camera
 * @property {import("./colours.js").Colours} colours
 * @property {import("./backdrop.js").Backdrop | null} backdrop
 * @property {Overlay | null} overlay
 * @property {Guides} guides
 * @property {number | null} step How many visits are shown; null when the search is not.
 * @property {boolean} finished Whether the result is shown, as opposed to a search under way.
 * @property {{cell: number, side: number | null, strong: boolean} | null} cursor
 */

/** Cells smaller than this, in device pixels, are coloured for the route: a line would not fit. */
export const LINE_FITS = 7;

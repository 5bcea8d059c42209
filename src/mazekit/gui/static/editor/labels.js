// The numbers in the cells: distances during a search, and otherwise costs.
import { DIRECTIONS, hasExit, isSolid, routeOf } from "../maze.js";
import { ON_ROUTE } from "./overlay.js";

/** @typedef {import("./overlay.js").Scene} Scene */
/** @typedef {import("./glyphs.js").Pen} Pen */

const LEAST_FONT = 8; // CSS pixels
/** Each move's cost stands beside its side's middle, which the route crosses. As [down, across]. */
const MOVE_SPOTS = [[-0.31, 0.22], [0.31, -0.22], [-0.2, -0.34], [0.2, 0.34], [-0.34, -0.16], [0.34, 0.16]];
/** As [down, across]. The last two come last because they hold the ways up and down. */
const CORNERS = [[-1, 1], [1, -1], [-1, -1], [1, 1]];

export const shortNumber = (/** @type {number} */ value) =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(value < 100 ? 3 : 6)));

/** The height of the distances, in cells, or 0 if they would be too small to read.
 * @param {Int32Array} waves @param {number} size of a cell, in CSS pixels */
export function waveFont(waves, size) {
  const height = Math.min(Math.max(0.46, 11 / size), 0.72, 1.8 / String(waves.at(-1)).length);
  return height * size >= LEAST_FONT ? height : 0;
}

/** Whether costs are written, so that the route and the symbols must leave room. @param {Pen} pen @param {Scene} scene */
export function showsCosts({ size }, { maze, overlay, step }) {
  if (step !== null && overlay?.result.waves) return false;
  return maze.costs ? size >= 22 : Boolean(maze.moveCosts) && size >= 34;
}

/** @param {Pen} pen @param {Scene} scene */
export function drawLabels(pen, scene) {
  if (!showsCosts(pen, scene)) distances(pen, scene);
  else if (scene.maze.costs) cellCosts(pen, scene, scene.maze.costs);
  else if (scene.maze.moveCosts) moveCosts(pen, scene, scene.maze.moveCosts);
}

/** @param {Pen} pen @param {Scene} scene */
function distances(pen, { maze, overlay, step, finished, colours: { css } }) {
  if (step === null || !overlay?.order || !overlay.result.waves) return;
  const { order, flags, result: { waves } } = overlay;
  const height = waveFont(waves, pen.size);
  if (!height) return;
  const narrow = maze.tiles ? 0.8 : 1; // other cells leave less room than a square
  pen.font(height * narrow);
  pen.eachCell((index) => {
    const visit = order[index];
    const halo = finished && Boolean(flags[index] & ON_ROUTE);
    if (visit && visit <= step) pen.text(String(waves[visit - 1]), index, css.text, { halo, room: 0.88 * narrow });
  });
}

/** For each cell of a route that is in sight, the steps to its neighbours on it, as [down, across].
 * @param {Pen} pen @param {ArrayLike<number>} path */
function routeSteps(pen, path) {
  /** @type {Map<number, number[][]>} */
  const steps = new Map();
  for (let at = 0; at < path.length; at++) {
    const cell = path[at];
    if (!pen.sees(cell)) continue;
    const step = (/** @type {number} */ other) => [pen.y(other) - pen.y(cell), pen.x(other) - pen.x(cell)].map(Math.sign);
    steps.set(cell, [path[at - 1] ?? cell, path[at + 1] ?? cell].map(step));
  }
  return steps;
}

/** In the middle of a cell or, if that is taken, in a corner that the route does not cross.
 * @param {Pen} pen @param {Scene} scene @param {Float64Array} costs */
function cellCosts(pen, { maze, overlay, finished, colours: { css } }, costs) {
  const route = routeSteps(pen, finished && overlay ? routeOf(overlay.result).path : []);
  const ends = new Set([maze.start, ...maze.goals]);
  pen.font(Math.min(0.4, 20 / pen.size), 600);
  pen.eachCell((index) => {
    if (costs[index] === 1 || isSolid(maze, index)) return;
    const text = shortNumber(costs[index]);
    const steps = route.get(index) ?? (ends.has(index) ? [] : null);
    if (!steps) return pen.text(text, index, css.text);
    const free = CORNERS.filter((corner) => !steps.some(([down, across]) => down === corner[0] && across === corner[1]));
    const open = (/** @type {number[]} */ [side]) => !steps.some(([down]) => down === side);
    const corner = (text.length > 2 && free.find(open)) || free[0];
    const room = Math.min(pen.width(text), open(corner) ? 0.84 : 0.34);
    pen.text(text, index, css.text, { down: 0.26 * corner[0], across: (0.42 - room / 2) * corner[1], room });
  });
}

/** @param {Pen} pen @param {Scene} scene @param {Float64Array} costs */
function moveCosts(pen, { maze, colours: { css } }, costs) {
  const ways = 2 * maze.shape.length;
  pen.font(0.25, 600);
  pen.eachCell((index) => {
    for (let direction = 0; direction < ways && !isSolid(maze, index); direction++) {
      const cost = costs[index * ways + direction];
      if (cost === 1 || !hasExit(maze, index, direction)) continue;
      const [down, across] = MOVE_SPOTS[direction];
      const colour = css[DIRECTIONS[direction].name] ?? css.text; // up and down have their own
      pen.text(shortNumber(cost), index, colour, { down, across, room: 0.28 });
    }
  });
}

// The maze as the page holds it: flat typed arrays, with cells named by their flat index.
import { fromBase64, toBase64 } from "./api.js";
import { Tiles } from "./tiles.js";

/**
 * @typedef {object} Maze
 * @property {number[]} shape
 * @property {number} levels
 * @property {number} rows
 * @property {number} cols
 * @property {Uint8Array} blocked
 * @property {Uint8Array | null} exits A bit per direction; null opens every move, between levels too.
 * @property {Float64Array | null} costs
 * @property {Float64Array | null} moveCosts 2 * shape.length for each cell.
 * @property {number | null} start
 * @property {number[]} goals
 * @property {boolean} diagonal
 * @property {boolean} meanCosts
 * @property {number[] | null} spacing One for each axis.
 * @property {{name: string, cells: number[][]}[]} paths
 * @property {Layout | null} picture
 * @property {Tiles | null} tiles The geometry of cells that are not plain squares.
 */

/**
 * Where the cells lie in the picture that they were read from. It goes back to the server as it came.
 * @typedef {object} Layout
 * @property {string} id
 * @property {number} shrink How many of the original's pixels make one of the page's copy.
 * @property {number[]} row_edges
 * @property {number[]} col_edges
 * @property {number} corridor
 * @property {boolean} lattice
 */

/**
 * @typedef {object} Route
 * @property {number | null} moves
 * @property {number | null} cost
 * @property {Int32Array} path
 * @property {number[][] | null} [waypoints] The bends of a route at any angle; cells' centres are whole numbers.
 * @property {number | null} [length] Along the waypoints.
 */

/** @typedef {Route & Search} Result */

/**
 * @typedef {object} Search
 * @property {string} status
 * @property {string} algorithm
 * @property {boolean} optimal
 * @property {number | null} explored
 * @property {boolean} playable
 * @property {Route | null} nearest
 * @property {"walls" | "radius" | "max_cost" | null} stopped_by
 * @property {number | null} radius_limit Any smaller radius gets through.
 * @property {number | null} best_cost Of the cheapest route, which is over the budget.
 * @property {number[][] | null} trace On a picture's pixels, the line to draw: [down, across] in cells.
 * @property {Int32Array | null} visited
 * @property {Int32Array | null} waves
 * @property {number | null} trials
 * @property {number | null} seed
 * @property {{moves: number, cost: number, path: Int32Array} | null} worst
 * @property {Int32Array | null} reached
 * @property {{cell: number[], direction: string | null}[] | null} remove
 */

export const [NORTH, SOUTH, WEST, EAST, UP, DOWN] = [1, 2, 4, 8, 16, 32];

/** In the order of their bits, so that `number ^ 1` is the opposite. A step is [level, row, col]. */
export const DIRECTIONS = [
  { name: "north", step: [0, -1, 0] },
  { name: "south", step: [0, 1, 0] },
  { name: "west", step: [0, 0, -1] },
  { name: "east", step: [0, 0, 1] },
  { name: "up", step: [1, 0, 0] },
  { name: "down", step: [-1, 0, 0] },
];

/** @param {Maze} maze @param {number[]} cell With or without its level. */
export function indexOf(maze, cell) {
  const [level, row, col] = cell.length === 3 ? cell : [0, ...cell];
  return (level * maze.rows + row) * maze.cols + col;
}

/** @param {Maze} maze @param {number} index @returns {number[]} Always [level, row, col]. */
export function placeOf({ rows, cols }, index) {
  return [Math.floor(index / (rows * cols)), Math.floor(index / cols) % rows, index % cols];
}

/** @param {Maze} maze @param {number} index */
export function isSolid(maze, index) {
  return maze.blocked[index] !== 0 || maze.costs?.[index] === Infinity;
}

/** Whether a cell's own side lets one out, whatever lies beyond.
 * @param {Maze} maze @param {number} index @param {number} direction A position in DIRECTIONS. */
export function hasExit({ exits, moveCosts, shape }, index, direction) {
  if (exits && !(exits[index] & (1 << direction))) return false;
  return !moveCosts || moveCosts[index * 2 * shape.length + direction] !== Infinity;
}

/** Whether the side between two neighbours is shut both ways.
 * @param {Maze} maze @param {number} index @param {number} other @param {number} direction From `index`. */
export function wallBetween(maze, index, other, direction) {
  return !hasExit(maze, index, direction) && !hasExit(maze, other, direction ^ 1);
}

/** The route to draw: the one to the goal, or else the one that comes nearest. @param {Result} result @returns {Route} */
export const routeOf = (result) => result.nearest ?? result;

/** An open maze with no start or goal. @param {number[]} shape @returns {Maze} */
export function emptyMaze(shape) {
  const [levels, rows, cols] = shape.length === 3 ? shape : [1, ...shape];
  return {
    shape: [...shape],
    levels,
    rows,
    cols,
    blocked: new Uint8Array(levels * rows * cols),
    exits: null,
    costs: null,
    moveCosts: null,
    start: null,
    goals: [],
    diagonal: false,
    meanCosts: false,
    spacing: null,
    paths: [],
    picture: null,
    tiles: null,
  };
}

/** @param {any} wire @param {object} [geometry] from the server, if it has a tiling @returns {Maze} */
export function fromWire(wire, geometry) {
  const maze = emptyMaze(wire.shape);
  return {
    ...maze,
    blocked: new Uint8Array(fromBase64(wire.blocked)),
    exits: wire.exits ? new Uint8Array(fromBase64(wire.exits)) : null,
    costs: wire.costs ? new Float64Array(fromBase64(wire.costs)) : null,
    moveCosts: wire.move_costs ? new Float64Array(fromBase64(wire.move_costs)) : null,
    start: wire.start ? indexOf(maze, wire.start) : null,
    goals: (wire.goals ?? []).map((/** @type {number[]} */ cell) => indexOf(maze, cell)),
    diagonal: Boolean(wire.diagonal),
    meanCosts: Boolean(wire.mean_costs),
    spacing: wire.spacing ?? null,
    paths: wire.paths ?? [],
    picture: wire.picture ?? null,
    tiles: wire.tiling ? new Tiles(wire.tiling, geometry) : null,
  };
}

/** @param {Maze} maze */
export function toWire(maze) {
  const cell = (/** @type {number} */ index) => placeOf(maze, index).slice(-maze.shape.length);
  return {
    version: 1,
    shape: maze.shape,
    blocked: toBase64(maze.blocked),
    exits: maze.exits && toBase64(maze.exits),
    costs: maze.costs && toBase64(maze.costs),
    move_costs: maze.moveCosts && toBase64(maze.moveCosts),
    start: maze.start === null ? null : cell(maze.start),
    goals: maze.goals.length ? maze.goals.map(cell) : null,
    diagonal: maze.diagonal,
    // Left out when unused, or a maze that an older release kept would count as edited.
    ...(maze.meanCosts && { mean_costs: true }),
    ...(maze.spacing && { spacing: maze.spacing }),
    ...(maze.tiles && { version: 2, tiling: maze.tiles.name }),
    paths: maze.paths,
    picture: maze.picture,
  };
}

/** @param {any} reply @returns {Result} */
export function resultFromWire(reply) {
  const cells = (/** @type {unknown} */ text) =>
    typeof text === "string" ? new Int32Array(fromBase64(text)) : null;
  return {
    ...reply,
    path: cells(reply.path) ?? new Int32Array(),
    visited: cells(reply.visited),
    waves: cells(reply.waves),
    reached: cells(reply.reached),
    worst: reply.worst ? { ...reply.worst, path: cells(reply.worst.path) } : null,
    nearest: reply.nearest ? { ...reply.nearest, path: cells(reply.nearest.path) } : null,
    remove: reply.remove ?? null,
  };
}

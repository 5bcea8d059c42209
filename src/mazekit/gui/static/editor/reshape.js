// Resizing, and adding and removing levels. Each returns a new maze.
import { DOWN, EAST, SOUTH, UP, emptyMaze, hasExit, indexOf, placeOf } from "../maze.js";
import { resizeFromOriginal } from "../resizing.js";
import { counted } from "../shell/words.js";
import { FLAT, neighbour, setExit } from "./edits.js";

/** @typedef {import("../maze.js").Maze} Maze */

const SIDES = 15;

/**
 * @param {Maze} maze @param {number[]} shape
 * @param {(number | null)[]} sources For each new level, the old one that it copies.
 */
function rebuild(maze, shape, sources) {
  // A maze's first new level lies as far above as its rows lie apart.
  const spacing = maze.spacing && [maze.spacing[0], ...maze.spacing].slice(-shape.length);
  const made = { ...emptyMaze(shape), diagonal: maze.diagonal, meanCosts: maze.meanCosts, spacing };
  const size = made.blocked.length;
  const [oldWays, ways] = [2 * maze.shape.length, 2 * shape.length];
  const all = 2 ** ways - 1;
  const cube = oldWays === 6 && (maze.exits?.every((bits) => (bits & (UP | DOWN)) === (UP | DOWN)) ?? true);
  // A flat maze that gains a level must not become a cube, open upward everywhere.
  if (maze.exits || ways > oldWays) made.exits = new Uint8Array(size).fill(cube ? all : SIDES);
  if (maze.costs) made.costs = new Float64Array(size).fill(1);
  if (maze.moveCosts) made.moveCosts = new Float64Array(size * ways).fill(1);

  const [rows, cols] = [Math.min(maze.rows, made.rows), Math.min(maze.cols, made.cols)];
  sources.forEach((source, level) => {
    if (source === null) return;
    // A link goes with the level that it led to.
    const lostUp = source + 1 < maze.levels && sources[level + 1] !== source + 1;
    const lostDown = source > 0 && sources[level - 1] !== source - 1;
    const kept = cube ? all : all & ~(lostUp ? UP : 0) & ~(lostDown ? DOWN : 0);
    for (let row = 0; row < rows; row++) {
      let [from, to] = [indexOf(maze, [source, row, 0]), indexOf(made, [level, row, 0])];
      for (let col = 0; col < cols; col++, from++, to++) {
        made.blocked[to] = maze.blocked[from];
        if (made.exits && maze.exits) made.exits[to] = maze.exits[from] & kept;
        if (made.costs && maze.costs) made.costs[to] = maze.costs[from];
        if (made.moveCosts && maze.moveCosts) {
          const prices = maze.moveCosts.subarray(from * oldWays, from * oldWays + Math.min(ways, oldWays));
          made.moveCosts.set(prices, to * ways);
        }
        // The old rim becomes a wall or an opening, never a one-way move.
        if (row === rows - 1 && rows < made.rows) match(made, to, to + made.cols, Math.log2(SOUTH));
        if (col === cols - 1 && cols < made.cols) match(made, to, to + 1, Math.log2(EAST));
      }
    }
  });

  const moved = (/** @type {number} */ index) => {
    const [source, row, col] = placeOf(maze, index);
    const level = sources.indexOf(source);
    return level >= 0 && row < rows && col < cols ? [indexOf(made, [level, row, col])] : [];
  };
  made.start = maze.start === null ? null : (moved(maze.start)[0] ?? null);
  made.goals = maze.goals.flatMap(moved);
  made.paths = maze.paths.flatMap(({ name, cells }) => {
    const places = cells.map((cell) => [sources.indexOf(cell.at(-3) ?? 0), ...cell.slice(-2)]);
    if (places.some(([level]) => level < 0)) return [];
    return [{ name, cells: places.map((place) => place.slice(-shape.length)) }];
  });
  return made;
}

/** @param {Maze} maze @param {number} inner @param {number} outer @param {number} direction */
function match(maze, inner, outer, direction) {
  setExit(maze, outer, direction ^ 1, hasExit(maze, inner, direction));
}

const levelsOf = (/** @type {Maze} */ maze) => Array.from({ length: maze.levels }, (_, level) => level);

/** What was drawn on the cells that a smaller maze lacks. @param {Maze} maze @param {Maze} made */
function losses(maze, made) {
  let [walls, costs] = [false, false];
  const ways = 2 * maze.shape.length;
  for (let index = 0; index < maze.blocked.length; index++) {
    if (index % maze.cols < made.cols && Math.floor(index / maze.cols) % maze.rows < made.rows) continue;
    walls ||=
      maze.blocked[index] !== 0 || FLAT.some((way) => !hasExit(maze, index, way) && neighbour(maze, index, way) !== null);
    costs ||= (maze.costs?.[index] ?? 1) !== 1;
    costs ||= maze.moveCosts?.subarray(index * ways, (index + 1) * ways).some((cost) => cost !== 1 && cost !== Infinity) ?? false;
  }
  const goals = maze.goals.length - made.goals.length;
  return [maze.start !== null && made.start === null && "the start", goals > 0 && counted(goals, "goal"), walls && "some walls", costs && "some costs"];
}

/** @param {Maze} maze @param {number} rows @param {number} cols */
export function resized(maze, rows, cols) {
  const resize = (/** @type {Maze} */ from) =>
    from.rows === rows && from.cols === cols ? from : rebuild(from, [...from.shape.slice(0, -2), rows, cols], levelsOf(from));
  return resizeFromOriginal(maze, resize, losses);
}

/** With an empty level on top. @param {Maze} maze */
export function withLevel(maze) {
  return rebuild(maze, [maze.levels + 1, maze.rows, maze.cols], [...levelsOf(maze), null]);
}

/** @param {Maze} maze @param {number} level */
export function withoutLevel(maze, level) {
  const left = levelsOf(maze).filter((other) => other !== level);
  return rebuild(maze, [...(left.length > 1 ? [left.length] : []), maze.rows, maze.cols], left);
}

// Changes to single cells and to the sides between them. Each alters the maze in place.
import { geometryOf } from "../geometry.js";
import { DIRECTIONS, hasExit, isSolid, wallBetween } from "../maze.js";

/** @typedef {import("../maze.js").Maze} Maze */

export const FLAT = [0, 1, 2, 3];
export const [UPWARD, DOWNWARD] = [4, 5];

/** The cell one step away, or null past the rim.
 * @param {Maze} maze @param {number} index @param {number} direction */
export function neighbour(maze, index, direction) {
  return geometryOf(maze).beyond(index, direction);
}

/** @param {Maze} maze @param {number} index @param {number} direction @param {boolean} open */
export function setExit(maze, index, direction, open) {
  if (hasExit(maze, index, direction) === open) return;
  const ways = 2 * maze.shape.length;
  if (open && maze.moveCosts?.[index * ways + direction] === Infinity) {
    maze.moveCosts[index * ways + direction] = 1;
  }
  // No exits meant that all were open, those between levels too, and the others must stay so.
  maze.exits ??= maze.blocked.map((_, cell) => maze.tiles?.sideBits(cell) ?? 2 ** ways - 1);
  if (open) maze.exits[index] |= 1 << direction;
  else maze.exits[index] &= ~(1 << direction);
}

/** A tunnel with no exit is no tunnel, so shutting its last would change which cells are neighbours.
 * @param {Maze} maze @param {number} index @param {number} direction */
export const sealsTunnel = (maze, index, direction) => geometryOf(maze).isCovered(index) && maze.exits?.[index] === 1 << direction;

/** @param {Maze} maze @param {number} index @param {number} direction
 * @param {boolean} there @param {boolean} back */
export function setPassage(maze, index, direction, there, back = there) {
  const other = neighbour(maze, index, direction);
  if (other === null) return;
  if ((!there && sealsTunnel(maze, index, direction)) || (!back && sealsTunnel(maze, other, direction ^ 1))) return;
  setExit(maze, index, direction, there);
  setExit(maze, other, direction ^ 1, back);
}

/** Whether a side is shut both ways. @param {Maze} maze @param {number} index @param {number} direction */
export function hasWall(maze, index, direction) {
  const other = neighbour(maze, index, direction);
  return other !== null && wallBetween(maze, index, other, direction);
}

/** @param {Maze} maze @param {number} index */
export function isEnd(maze, index) {
  return maze.start === index || maze.goals.includes(index);
}

/** @param {Maze} maze @param {number} index */
export function unblock(maze, index) {
  if (!isSolid(maze, index)) return;
  maze.blocked[index] = 0;
  if (maze.costs?.[index] === Infinity) maze.costs[index] = 1;
  // A block may have been stored with no way out, which would leave a sealed room in its place.
  const { flatSides } = geometryOf(maze);
  if (!flatSides.some((direction) => hasExit(maze, index, direction))) {
    for (const direction of flatSides) setPassage(maze, index, direction, true);
  }
}

/** Whether entering a cell has a price of its own. @param {Maze} maze @param {number} index */
export function isPriced(maze, index) {
  const { costs, moveCosts, shape } = maze;
  if (!moveCosts) return (costs?.[index] ?? 1) !== 1;
  return DIRECTIONS.slice(0, 2 * shape.length).some((_, direction) => {
    const other = neighbour(maze, index, direction);
    return other !== null && ![1, Infinity].includes(moveCosts[other * 2 * shape.length + (direction ^ 1)]);
  });
}

/** The price of entering a cell; where moves have prices, of each move into it.
 * @param {Maze} maze @param {number} index @param {number} cost */
export function setCost(maze, index, cost) {
  if (!maze.moveCosts) {
    if (cost !== 1) maze.costs ??= new Float64Array(maze.blocked.length).fill(1);
    if (maze.costs) maze.costs[index] = cost;
    return;
  }
  const ways = 2 * maze.shape.length;
  for (let direction = 0; direction < ways; direction++) {
    const other = neighbour(maze, index, direction);
    if (other === null) continue;
    const move = other * ways + (direction ^ 1);
    if (maze.moveCosts[move] !== Infinity) maze.moveCosts[move] = cost;
  }
}

/** @param {Maze} maze @returns {Maze} */
export function copyOf(maze) {
  return {
    ...maze,
    blocked: maze.blocked.slice(),
    exits: maze.exits?.slice() ?? null,
    costs: maze.costs?.slice() ?? null,
    moveCosts: maze.moveCosts?.slice() ?? null,
    goals: [...maze.goals],
  };
}

/** Whether a copy is still like its original. @param {Maze} first @param {Maze} second */
export function alike(first, second) {
  const lists = /** @type {const} */ (["goals", "blocked", "exits", "costs", "moveCosts"]);
  return first.start === second.start && lists.every((name) => sameItems(first[name], second[name]));
}

/** @param {ArrayLike<number> | null} first @param {ArrayLike<number> | null} second */
export function sameItems(first, second) {
  if (!first || !second || first.length !== second.length) return first === second;
  for (let at = 0; at < first.length; at++) if (first[at] !== second[at]) return false;
  return true;
}

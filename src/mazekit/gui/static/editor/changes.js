// What differs between a maze and its next state: where to look, and what an edit took away in passing.
import { geometryOf } from "../geometry.js";
import { hasExit, isSolid, placeOf } from "../maze.js";
import { counted } from "../shell/words.js";
import { FLAT, UPWARD, isPriced, neighbour } from "./edits.js";

/** @typedef {import("../maze.js").Maze} Maze */

/** @param {Maze} first @param {Maze} second @param {number} cell @param {number} ways how many directions count */
function differs(first, second, cell, ways) {
  if (first.blocked[cell] !== second.blocked[cell]) return true;
  if ((first.costs?.[cell] ?? 1) !== (second.costs?.[cell] ?? 1)) return true;
  for (let way = 0; way < ways; way++) {
    if (hasExit(first, cell, way) !== hasExit(second, cell, way)) return true;
    const move = cell * 2 * first.shape.length + way;
    if (first.levels === second.levels && first.moveCosts?.[move] !== second.moveCosts?.[move]) return true;
  }
  return false;
}

/** The level on which a step of undo or redo shows. Of several, the one on show is preferred.
 * @param {Maze} before @param {Maze} after @param {number} shown */
export function changedLevel(before, after, shown) {
  if (geometryOf(after).levels === 1 || before.rows !== after.rows || before.cols !== after.cols) return shown;
  const area = after.rows * after.cols;
  const changed = (/** @type {number} */ level, ways = 6) => {
    for (let cell = level * area; cell < (level + 1) * area; cell++) if (differs(before, after, cell, ways)) return true;
    return false;
  };
  if (before.levels !== after.levels) {
    // Links go with the level that they led to, so they do not tell which one that was.
    let level = 0;
    while (level < Math.min(before.levels, after.levels - 1) && !changed(level, FLAT.length)) level++;
    return level;
  }
  for (const [maze, other] of [[after, before], [before, after]]) {
    const known = new Set(other.goals);
    const end = (maze.start === other.start ? null : maze.start) ?? maze.goals.find((goal) => !known.has(goal));
    if (end !== undefined) return placeOf(maze, end)[0];
  }
  return [shown, ...Array(after.levels).keys()].find((level) => changed(level)) ?? shown;
}

/** What stands in or beside some cells, each thing under a number of its own.
 * @param {Maze} maze @param {Iterable<number>} cells */
function inventory(maze, cells) {
  /** @type {Record<string, Set<number>>} */
  const things = {};
  const add = (/** @type {string} */ kind, /** @type {number} */ id) => (things[kind] ??= new Set()).add(id);
  const { sideNames, flatSides } = geometryOf(maze);
  for (const cell of cells) {
    if (isSolid(maze, cell)) add("block", cell);
    else if (isPriced(maze, cell)) add("cost", cell);
    for (const way of sideNames.keys()) {
      const other = neighbour(maze, cell, way);
      if (other === null) continue;
      const [there, back] = [hasExit(maze, cell, way), hasExit(maze, other, way ^ 1)];
      if (flatSides.includes(way)) {
        if (!there || !back) add(there || back ? "one-way move" : "wall", cell < other ? 6 * cell + way : 6 * other + (way ^ 1));
      } else if (!isSolid(maze, cell) && !isSolid(maze, other)) {
        if (there) add(way === UPWARD ? "trampoline" : "trapdoor", cell);
        if (back) add(way === UPWARD ? "trapdoor" : "trampoline", other);
      }
    }
  }
  return things;
}

/** What each tool is used to take away. Erase is for the first of its kinds that it met.
 * @type {Record<string, string[] | undefined>} */
const MEANT = {
  block: ["block"],
  wall: ["wall"],
  erase: ["block", "wall", "one-way move", "cost"],
  up: ["trampoline"],
  down: ["trapdoor"],
  cost: ["cost"],
};

/** A sentence on what a stroke removed beyond its tool's purpose, or null.
 * @param {Maze} before @param {import("./tools.js").Stroke} stroke */
export function sideEffects(before, { maze, tool, touched, moved }) {
  if (tool === "erase" && !moved) return null; // a click erases one thing
  const left = inventory(maze, touched);
  const lost = Object.entries(inventory(before, touched))
    .map(([kind, ids]) => ({ kind, count: [...ids].filter((id) => !left[kind]?.has(id)).length }))
    .filter(({ count }) => count);
  const has = (/** @type {string} */ name) => lost.some(({ kind }) => kind === name);
  const meant = MEANT[tool]?.find(has);
  // The walls round a block were never on show.
  const others = lost.filter(({ kind }) => kind !== meant && !(kind === "wall" && has("block")));
  if (!others.length) return null;
  const list = new Intl.ListFormat("en-GB").format(others.map(({ kind, count }) => counted(count, kind)));
  return `That also removed ${list}. Undo takes it back.`;
}

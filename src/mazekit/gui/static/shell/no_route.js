// The changes that would open a way through a maze with no route: in words, and as an edit.
import { copyOf, setExit, setPassage, unblock, UPWARD } from "../editor/edits.js";
import { DIRECTIONS, indexOf } from "../maze.js";
import { cellName } from "./words.js";

/** @typedef {NonNullable<import("../maze.js").Result["remove"]>} Walls */

/** @param {Walls[number]} wall */
export function describeChange({ cell, direction }) {
  if (!direction) return `Remove the block at ${cellName(cell)}`;
  if (direction === "up") return `Add a trampoline at ${cellName(cell)}`;
  if (direction === "down") return `Add a trapdoor at ${cellName(cell)}`;
  return `Open the ${direction} side of ${cellName(cell)}`;
}

/** @param {import("../maze.js").Maze} maze @param {Walls} walls */
export function withWayOpened(maze, walls) {
  const opened = copyOf(maze);
  for (const { cell, direction } of walls) {
    const way = DIRECTIONS.findIndex(({ name }) => name === direction);
    if (way >= 0) (way >= UPWARD ? setExit : setPassage)(opened, indexOf(maze, cell), way, true);
  }
  // Blocks go last, since clearing one that still has no way out opens all of its sides.
  for (const { cell, direction } of walls) if (!direction) unblock(opened, indexOf(maze, cell));
  return opened;
}

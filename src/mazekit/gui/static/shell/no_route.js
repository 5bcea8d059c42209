// The changes that would open a way through a maze with no route: in words, and as an edit.
import { copyOf, setExit, setPassage, unblock } from "../editor/edits.js";
import { geometryOf } from "../geometry.js";
import { indexOf } from "../maze.js";
import { cellName } from "./words.js";

/** @typedef {NonNullable<import("../maze.js").Result["remove"]>} Walls */

/** @param {Walls[number]} wall @param {import("../maze.js").Maze} maze */
export function describeChange({ cell, direction }, maze) {
  if (!direction) return `Remove the block at ${cellName(cell, maze)}`;
  if (direction === "up") return `Add a trampoline at ${cellName(cell, maze)}`;
  if (direction === "down") return `Add a trapdoor at ${cellName(cell, maze)}`;
  return `Open the ${direction} side of ${cellName(cell, maze)}`;
}

/** @param {import("../maze.js").Maze} maze @param {Walls} walls */
export function withWayOpened(maze, walls) {
  const opened = copyOf(maze);
  const { sideNames, flatSides } = geometryOf(maze);
  for (const { cell, direction } of walls) {
    const way = sideNames.indexOf(direction ?? "");
    if (way >= 0) (flatSides.includes(way) ? setPassage : setExit)(opened, indexOf(maze, cell), way, true);
  }
  // Blocks go last, since clearing one that still has no way out opens all of its sides.
  for (const { cell, direction } of walls) if (!direction) unblock(opened, indexOf(maze, cell));
  return opened;
}

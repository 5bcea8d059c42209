import { el } from "../dom.js";

/** @param {import("../maze.js").Maze} maze */
export const crossMeaning = (maze) => (maze.levels > 1 ? "wall to remove, or way to add" : "wall to remove");

/** The meaning of the less obvious marks, for those that can be on show.
 * @param {import("../maze.js").Maze} maze @param {import("../maze.js").Result[]} results
 * @param {boolean} pictured whether the maze's picture is on show */
export function legendOf(maze, results, pictured) {
  const levels = maze.levels > 1;
  const keys = /** @type {const} */ ([
    ["reading", "■", maze.picture?.lattice ? "read as wall" : "read as wall or outside", pictured],
    ["worst", "━", "worst route", results.some(({ worst }) => worst)],
    ["reached", "■", "reachable", results.some(({ reached }) => reached)],
    ["remove", "✕", crossMeaning(maze), results.some(({ remove }) => remove?.length)],
    ["up", "▲", "up", levels],
    ["down", "▼", "down", levels],
    ["route", "●", "route leaves", levels && results.some(({ path }) => path.length)],
    ["route", "○", "arrives", levels && results.some(({ path }) => path.length)],
    ["route", "╱", "diagonal moves", maze.diagonal],
    ["plain", "", "numbers: cost of leaving by that side", Boolean(maze.moveCosts)],
  ]);
  return keys
    .filter(([, , , shown]) => shown)
    .map(([name, symbol, label]) =>
      el("span", {}, el("span", { class: `editor-key-${name}`, "aria-hidden": "true" }, symbol), ` ${label}`),
    );
}

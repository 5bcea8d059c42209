import { el } from "../dom.js";

/** The meaning of the less obvious marks, for those that can be on show.
 * @param {import("../maze.js").Maze} maze @param {import("../maze.js").Result[]} results
 * @param {boolean} pictured whether the maze's picture is on show */
export function legendOf(maze, results, pictured) {
  const floors = maze.levels > 1;
  const keys = /** @type {const} */ ([
    ["reading", "■", maze.picture?.lattice ? "read as wall" : "read as wall or outside", pictured],
    ["worst", "━", "worst route", results.some(({ worst }) => worst)],
    ["reached", "■", "reachable", results.some(({ reached }) => reached)],
    ["remove", "✕", "wall to remove", results.some(({ remove }) => remove?.length)],
    ["up", "▲", "up", floors],
    ["down", "▼", "down", floors],
    ["route", "●", "route leaves", floors && results.some(({ path }) => path.length)],
    ["route", "○", "arrives", floors && results.some(({ path }) => path.length)],
    ["route", "╱", "diagonal moves", maze.diagonal],
    ["plain", "", "numbers: cost of leaving by that side", Boolean(maze.moveCosts)],
  ]);
  return keys
    .filter(([, , , shown]) => shown)
    .map(([name, symbol, label]) =>
      el("span", {}, el("span", { class: `editor-key-${name}`, "aria-hidden": "true" }, symbol), ` ${label}`),
    );
}

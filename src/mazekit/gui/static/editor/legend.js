import { el } from "../dom.js";
import { geometryOf } from "../geometry.js";
import { routeOf } from "../maze.js";
import { terrainCosts } from "./cost_scale.js";
import { shortNumber } from "./labels.js";

/** @param {import("../maze.js").Maze} maze */
export const crossMeaning = (maze) => (geometryOf(maze).levels > 1 ? "wall to remove, or way to add" : "wall to remove");

/** The meaning of the less obvious marks, for those that can be on show.
 * @param {import("../maze.js").Maze} maze @param {import("../maze.js").Result[]} results
 * @param {import("./overlay.js").Guides} guides @param {boolean} pictured whether the maze's picture is on show */
export function legendOf(maze, results, { margin, steps, next }, pictured) {
  const levels = geometryOf(maze).levels > 1;
  const climbs = levels && results.some((result) => routeOf(result).path.length);
  const costs = terrainCosts(maze) ?? [];
  const range = costs.length > 1 && `cost, from ${shortNumber(costs[0])} to ${shortNumber(costs[costs.length - 1])} or more`;
  const keys = /** @type {const} */ ([
    ["reading", "■", maze.picture?.lattice ? "read as wall" : "read as wall or outside", pictured],
    ["worst", "━", "worst route", results.some(({ worst }) => worst)],
    ["route", "┅", "nearest route", results.some(({ nearest }) => nearest)],
    ["cost", "", range, Boolean(range)],
    ["margin", "■", "within the radius of a wall", Boolean(margin)],
    ["plain", "→", "way to the goal", Boolean(steps ?? next)],
    ["reached", "■", "reachable", results.some(({ reached }) => reached?.length)],
    ["remove", "✕", crossMeaning(maze), results.some(({ remove }) => remove?.length)],
    ["up", "▲", "up", levels],
    ["down", "▼", "down", levels],
    ["route", "●", "route leaves", climbs],
    ["route", "○", "arrives", climbs],
    ["route", "╱", "diagonal moves", maze.diagonal],
    ["plain", "", "numbers: cost of leaving by that side", Boolean(maze.moveCosts)],
  ]);
  return keys
    .filter(([, , , shown]) => shown)
    .map(([name, symbol, label]) =>
      el("span", {}, el("span", { class: `editor-key-${name}`, "aria-hidden": "true" }, symbol), ` ${label}`),
    );
}

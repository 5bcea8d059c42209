// Which colour each cost gets.
import { hasExit, isSolid } from "../maze.js";
import { SHADES } from "./colours.js";

/** @typedef {import("../maze.js").Maze} Maze */

const SAMPLES = 2048;
const DEAREST_SHARE = 0.02; // of the cells, which all get the darkest shade
const GOLDEN = (Math.sqrt(5) - 1) / 2; // a stride that falls in step with no pattern of rows or columns

/** A cell's cost or, where moves have prices, the mean of those that leave it. @param {Maze} maze @param {number} index */
function costOf(maze, index) {
  if (maze.costs) return maze.costs[index];
  const ways = 2 * maze.shape.length;
  let [sum, count] = [0, 0];
  for (let direction = 0; direction < ways; direction++) {
    if (!hasExit(maze, index, direction)) continue;
    sum += maze.moveCosts?.[index * ways + direction] ?? 1;
    count++;
  }
  return count ? sum / count : 1;
}

/** The distinct costs of a terrain in rising order, without the dearest few. A maze of plain floor with some
 * costs painted on has none. @param {Maze} maze */
export function terrainCosts(maze) {
  if (!maze.costs && !maze.moveCosts) return null;
  const size = maze.blocked.length;
  const cells = size <= SAMPLES ? [...maze.blocked.keys()] : Array.from({ length: SAMPLES }, (_, at) => Math.floor(((at * GOLDEN) % 1) * size));
  const costs = Float64Array.from(cells.filter((cell) => !isSolid(maze, cell)), (cell) => costOf(maze, cell)).sort();
  if (2 * costs.filter((cost) => cost === 1).length >= costs.length) return null;
  return [...new Set(costs.subarray(0, Math.ceil((1 - DEAREST_SHARE) * costs.length)))];
}

/** A terrain is shaded by rank, so that it shows whatever its units and extremes. Any other maze has a fixed
 * scale, so that painting one cell does not change the shade of another.
 * @param {Maze} maze @param {import("./colours.js").Colours} colours @returns {(index: number) => number} */
export function costColours(maze, colours) {
  if (!maze.costs && !maze.moveCosts) return () => colours.floor;
  const ranked = terrainCosts(maze);
  return (index) => {
    const cost = costOf(maze, index);
    if (ranked) return colours.terrain[Math.floor(((SHADES - 1) * countBelow(ranked, cost)) / ranked.length)];
    if (cost === 1) return colours.floor;
    if (cost < 1) return colours.cheap;
    return colours.cost[Math.floor(SHADES * 0.999 * (1 - 1 / (1 + (cost - 1) / 8)))];
  };
}

/** @param {number[]} rising @param {number} value */
function countBelow(rising, value) {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rising[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

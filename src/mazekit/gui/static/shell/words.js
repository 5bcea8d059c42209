// Numbers, names and messages as a person reads them.

/** The heading over each kind of work, in a list of them. */
export const KIND_TITLES = { maze: "Mazes", board: "Lazors", nets: "Routing" };

/** @param {number} value */
export const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 3 });

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number[]} cell with its level, if the maze has several @param {import("../maze.js").Maze} maze */
export function cellName(cell, { tiles }) {
  const place = `row ${cell.at(-2)}, column ${cell.at(-1)}`;
  if (tiles?.woven) return cell[0] ? `${place}, under the bridge` : place;
  return cell.length === 3 ? `level ${cell[0]}, ${place}` : place;
}

/** @param {import("../maze.js").Maze} maze */
export function mazeSize({ levels, rows, cols, tiles }) {
  if (tiles) return `${tiles.size}, ${tiles.adjective}`;
  return (levels > 1 ? `${counted(levels, "level")} of ` : "") + `${rows} × ${cols}`;
}

/** What to call the files that are saved from a maze or board of this name. @param {string} name */
export function fileStem(name) {
  const words = name.replace(/\.\w{1,5}$/, "").match(/[\p{L}\p{M}\p{N}_]+/gu);
  return words?.join("-").toLowerCase() ?? "maze";
}

/** A message, or an error's, as a sentence. @param {unknown} message */
export function sentence(message) {
  const text = message instanceof Error ? message.message : String(message);
  const namesFileOrKey = /^\S+\.\w+[:,]|^[a-z]+_/.test(text);
  return (namesFileOrKey ? text : capital(text)) + (/[.?!]$/.test(text) ? "" : ".");
}

/** @type {Record<string, string>} */
const ALGORITHMS = {
  auto: "Automatic",
  astar: "A*",
  dijkstra: "Dijkstra",
  jps: "Jump points",
  bfs: "Breadth-first",
  lee: "Lee's wave",
  dfs: "Depth-first",
  random: "Random",
  greedy: "Greedy",
  bidirectional: "Bidirectional",
  wall: "Wall follower",
  tremaux: "Trémaux",
  deadend: "Dead-end filling",
};

/** @param {string} name */
export const algorithmTitle = (name) => ALGORITHMS[name] ?? name;

/** An error as a sentence that calls the algorithms what the menu calls them. @param {unknown} error */
export const withTitles = (error) =>
  sentence(error).replace(/^\w+(?= needs )|(?<=; use )\w+/g, (word) => ALGORITHMS[word.toLowerCase()] ?? word);

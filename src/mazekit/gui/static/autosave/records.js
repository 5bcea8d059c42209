// What the autosave keeps of a maze and of a game. The content is flat, so that its changes can be found field by field.
import { toWire } from "../maze.js";
import { mazeSize } from "../shell/words.js";

/** @typedef {{label: import("./work.js").Label, content: object}} Record */

/** @param {import("../maze.js").Maze} maze @param {string} name @param {string[]} notes @returns {Record} */
export function mazeRecord(maze, name, notes) {
  const size = mazeSize(maze);
  return { label: { kind: "maze", name, size, picture: maze.picture?.id ?? null }, content: { ...toWire(maze), notes } };
}

/** @param {import("../lazors/game.js").Game} game @param {string} name @returns {Record} */
export function boardRecord({ board, grid }, name) {
  const size = `${grid.length} × ${grid[0].length}`;
  return { label: { kind: "board", name, size, picture: null }, content: { board, grid } };
}

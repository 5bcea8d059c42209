// What stands on each level of a maze, whichever way it is seen.
import { hasExit, isSolid, placeOf, wallBetween } from "../maze.js";

/** @typedef {import("../maze.js").Maze} Maze */
/** @typedef {{cell: number, up: boolean, down: boolean}} Link */

const [SOUTH, EAST, UP, DOWN] = [1, 3, 4, 5]; // positions in DIRECTIONS
const MOST_LINKS = 400;

export class Model {
  /** @param {Maze} maze */
  constructor(maze) {
    this.maze = maze;
    this.area = maze.rows * maze.cols;
    /** A tile a cell or, with thin walls, narrow tiles for walls between those of the cells. */
    this.tiles = { rows: maze.rows, cols: maze.cols, solid: maze.blocked.map((_, cell) => +isSolid(maze, cell)) };
    this.thin = this.#addThinWalls();
    /** @type {Link[] | null} From a cell to the one above; null if there are too many to draw. */
    this.links = this.#findLinks();
  }

  /** Where a row or column of tiles begins, in cells. @param {number} tile */
  edge(tile) {
    return this.thin ? (tile >> 1) + (tile & 1 ? 0.08 : -0.08) : tile;
  }

  #addThinWalls() {
    const { maze } = this;
    const { levels, rows, cols, exits, moveCosts } = maze;
    if (!exits && !moveCosts) return false;
    const blocks = this.tiles.solid;
    const [high, wide] = [2 * rows + 1, 2 * cols + 1];
    const solid = new Uint8Array(levels * high * wide);
    /** @param {number} tile @param {number} along */
    const wall = (tile, along) => (solid[tile - along] = solid[tile] = solid[tile + along] = 1);
    let found = false;
    for (let cell = 0; cell < blocks.length; cell++) {
      const [level, row, col] = placeOf(maze, cell);
      const tile = (level * high + 2 * row + 1) * wide + 2 * col + 1;
      const block = blocks[cell] !== 0;
      const south = !block && row < rows - 1 && !blocks[cell + cols] && wallBetween(maze, cell, cell + cols, SOUTH);
      const east = !block && col < cols - 1 && !blocks[cell + 1] && wallBetween(maze, cell, cell + 1, EAST);
      found ||= south || east;
      if (block) solid[tile] = 1;
      if (block || row === 0) wall(tile - wide, 1);
      if (block || col === 0) wall(tile - 1, wide);
      if (block || south || row === rows - 1) wall(tile + wide, 1);
      if (block || east || col === cols - 1) wall(tile + 1, wide);
    }
    if (found) this.tiles = { rows: high, cols: wide, solid };
    return found;
  }

  #findLinks() {
    const { maze } = this;
    const links = [];
    for (let cell = 0, above = this.area; above < maze.blocked.length; cell++, above++) {
      if (isSolid(maze, cell) || isSolid(maze, above)) continue;
      const link = { cell, up: hasExit(maze, cell, UP), down: hasExit(maze, above, DOWN) };
      if ((link.up || link.down) && links.push(link) > MOST_LINKS) return null;
    }
    return links;
  }
}

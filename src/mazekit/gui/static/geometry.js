// Where cells lie and who neighbours whom: one interface for squares and for every other tiling.
import { DIRECTIONS, indexOf, placeOf } from "./maze.js";

/** From the drawing's top left corner, x across and y down. Neighbours are about 1 apart.
 * @typedef {{x: number, y: number}} Point */

/**
 * A side is a position in `sideNames` and a bit of the maze's exits, and `side ^ 1` leads back.
 * @typedef {object} Geometry
 * @property {number} width
 * @property {number} height
 * @property {number} levels How many are shown, one at a time. A weave is flat.
 * @property {string[]} sideNames
 * @property {number[]} flatSides Those that stay on a level.
 * @property {(cell: number) => number} levelOf
 * @property {(cell: number) => boolean} isCovered Whether it is a tunnel, with another cell drawn over it.
 * @property {(cell: number) => Point} centre
 * @property {(cell: number, side: number) => Point} door The middle of a side.
 * @property {(cell: number, side: number) => number | null} beyond The neighbour, whether or not a wall is between.
 * @property {(point: Point, level: number) => number | null} cellAt Never a covered one.
 * @property {(point: Point, level: number) => {cell: number, side: number, gap: number} | null} sideAt The nearest
 * side of the cell at a point, or of the one that it covers.
 */

/** @implements {Geometry} */
class Squares {
  flatSides = [0, 1, 2, 3];

  /** @param {import("./maze.js").Maze} maze */
  constructor(maze) {
    this.maze = maze;
    this.width = maze.cols;
    this.height = maze.rows;
    this.levels = maze.levels;
  }

  get sideNames() {
    return DIRECTIONS.slice(0, 2 * this.maze.shape.length).map(({ name }) => name);
  }

  levelOf(/** @type {number} */ cell) {
    return placeOf(this.maze, cell)[0];
  }

  isCovered() {
    return false;
  }

  centre(/** @type {number} */ cell) {
    return { x: (cell % this.width) + 0.5, y: (Math.floor(cell / this.width) % this.height) + 0.5 };
  }

  /** @param {number} cell @param {number} side */
  door(cell, side) {
    const [{ x, y }, [, down, across]] = [this.centre(cell), DIRECTIONS[side].step];
    return { x: x + across / 2, y: y + down / 2 };
  }

  /** @param {number} cell @param {number} side */
  beyond(cell, side) {
    const area = this.width * this.height;
    const stride = side < 2 ? this.width : side < 4 ? 1 : area;
    const size = side < 2 ? this.height : side < 4 ? this.width : this.levels;
    const { step } = DIRECTIONS[side];
    const change = step[0] + step[1] + step[2];
    const place = (Math.floor(cell / stride) % size) + change;
    return place >= 0 && place < size ? cell + change * stride : null;
  }

  /** @param {Point} point @param {number} level */
  cellAt({ x, y }, level) {
    const inside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return inside ? indexOf(this.maze, [level, Math.floor(y), Math.floor(x)]) : null;
  }

  /** @param {Point} point @param {number} level */
  sideAt(point, level) {
    const cell = this.cellAt(point, level);
    const gaps = [point.y % 1, 1 - (point.y % 1), point.x % 1, 1 - (point.x % 1)];
    const gap = Math.min(...gaps);
    return cell === null ? null : { cell, side: gaps.indexOf(gap), gap };
  }
}

/** @param {import("./maze.js").Maze} maze @returns {Geometry} */
export const geometryOf = (maze) => maze.tiles ?? new Squares(maze);

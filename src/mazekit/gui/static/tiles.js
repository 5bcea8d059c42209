// The geometry of a tiling other than squares, read from the server's tables.
import { fromBase64 } from "./api.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("./geometry.js").Geometry} Geometry */

const SIDES = 6;
const REACH = 1; // no part of a cell is further from its centre, along either axis

/** @param {Point} from @param {Point} to */
export const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/** @param {Point} from @param {Point} to @param {number} share */
export const between = (from, to, share) => ({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });

/** @implements {Geometry} */
export class Tiles {
  levels = 1;
  #sides;
  #beyond;
  #centres;
  #lines;
  #lineUnit;
  #curved;
  #coveredFrom;
  /** For each strip of the drawing, 1 high, the cells whose centres lie in it. @type {number[][]} */
  #strips;
  #probe = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));

  /** @param {string} name @param {any} wire */
  constructor(name, wire) {
    this.name = name;
    /** @type {string} */ this.adjective = wire.adjective;
    /** In words. @type {string} */ this.size = wire.size;
    /** @type {string[]} */ this.sideNames = wire.side_names;
    this.flatSides = [...this.sideNames.keys()];
    /** @type {number} */ this.height = wire.extent[0];
    /** @type {number} */ this.width = wire.extent[1];
    this.middle = { x: this.width / 2, y: this.height / 2 };
    /** Whether one passage may go under another. */
    this.woven = wire.covered_from !== null;
    this.#coveredFrom = wire.covered_from ?? Infinity;
    this.#curved = wire.curved;
    this.#lineUnit = wire.line_unit;
    this.#sides = new Uint8Array(fromBase64(wire.sides));
    this.#beyond = new Int32Array(fromBase64(wire.beyond));
    this.#centres = new Float32Array(fromBase64(wire.centres));
    this.#lines = new Int16Array(fromBase64(wire.lines));
    this.#strips = Array.from({ length: Math.ceil(this.height) }, () => []);
    this.#sides.forEach((sides, cell) => sides && this.#strips[Math.floor(this.#centres[2 * cell])].push(cell));
  }

  levelOf() {
    return 0;
  }

  isCovered(/** @type {number} */ cell) {
    return cell >= this.#coveredFrom;
  }

  /** A bit for each side that a place has; none if no cell is there. */
  sideBits(/** @type {number} */ cell) {
    return this.#sides[cell];
  }

  /** Clockwise from the top. */
  sidesOf(/** @type {number} */ cell) {
    const bearing = (/** @type {number} */ side) => {
      const [lines, at] = [this.#lines, 4 * (cell * SIDES + side)];
      return (Math.atan2(lines[at + 1] + lines[at + 3], -lines[at] - lines[at + 2]) + 2 * Math.PI) % (2 * Math.PI);
    };
    return this.flatSides.filter((side) => (this.#sides[cell] >> side) & 1).sort((a, b) => bearing(a) - bearing(b));
  }

  centre(/** @type {number} */ cell) {
    return { x: this.#centres[2 * cell + 1], y: this.#centres[2 * cell] };
  }

  /** @param {number} cell @param {number} side @param {0 | 1} end in clockwise order round the cell */
  corner(cell, side, end) {
    const at = 4 * (cell * SIDES + side) + 2 * end;
    return {
      x: this.#centres[2 * cell + 1] + this.#lines[at + 1] / this.#lineUnit,
      y: this.#centres[2 * cell] + this.#lines[at] / this.#lineUnit,
    };
  }

  #isCurved(/** @type {number} */ side) {
    return Boolean((this.#curved >> side) & 1);
  }

  /** @param {number} cell @param {number} side */
  door(cell, side) {
    const from = this.corner(cell, side, 0);
    const half = between(from, this.corner(cell, side, 1), 0.5);
    if (!this.#isCurved(side)) return half;
    return between(this.middle, half, distance(this.middle, from) / distance(this.middle, half));
  }

  /** @param {number} cell @param {number} side */
  beyond(cell, side) {
    const other = this.#beyond[cell * SIDES + side];
    return other < 0 ? null : other;
  }

  /** The side of a cell that leads to its neighbour. @param {number} cell @param {number} other */
  sideTowards(cell, other) {
    return this.flatSides.findIndex((side) => this.beyond(cell, side) === other);
  }

  /** Visit each cell that may show in a box.
   * @param {Point} first @param {Point} last @param {(cell: number) => void} visit */
  eachCellIn(first, last, visit) {
    for (const strip of this.#strips.slice(Math.max(0, first.y - REACH), Math.max(0, last.y + REACH + 1))) {
      for (const cell of strip) {
        const x = this.#centres[2 * cell + 1];
        if (x >= first.x - REACH && x <= last.x + REACH) visit(cell);
      }
    }
  }

  /** @param {Point} point */
  cellAt(point) {
    let found = /** @type {number | null} */ (null);
    this.eachCellIn(point, point, (cell) => {
      if (found !== null || this.isCovered(cell)) return;
      const outline = new Path2D();
      this.traceCell(outline, cell);
      if (this.#probe.isPointInPath(outline, point.x, point.y)) found = cell;
    });
    return found;
  }

  /** @param {Point} point */
  sideAt(point) {
    const top = this.cellAt(point);
    if (top === null) return null;
    const cells = this.woven ? [top, top + this.#coveredFrom] : [top];
    const sides = cells.flatMap((cell) => this.sidesOf(cell).map((side) => ({ cell, side, gap: this.#gap(point, cell, side) })));
    return sides.reduce((best, other) => (other.gap < best.gap ? other : best));
  }

  /** @param {Point} point @param {number} cell @param {number} side */
  #gap(point, cell, side) {
    const [from, to] = [this.corner(cell, side, 0), this.corner(cell, side, 1)];
    const along = ((point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y)) / distance(from, to) ** 2;
    if (along < 0 || along > 1) return distance(point, along < 0 ? from : to);
    if (this.#isCurved(side)) return Math.abs(distance(this.middle, point) - distance(this.middle, from));
    return distance(point, between(from, to, along));
  }

  /** @param {CanvasPath} path @param {number} cell @param {number} side */
  traceSide(path, cell, side) {
    const from = this.corner(cell, side, 0);
    path.moveTo(from.x, from.y);
    this.#join(path, from, this.corner(cell, side, 1), this.#isCurved(side));
  }

  /** A bridge and a round maze's room have gaps between their sides, which are closed in the same manner.
   * @param {CanvasPath} path @param {number} cell */
  traceCell(path, cell) {
    const sides = this.sidesOf(cell);
    let at = this.corner(cell, sides[sides.length - 1], 1);
    path.moveTo(at.x, at.y);
    for (const side of sides) {
      for (const to of [this.corner(cell, side, 0), this.corner(cell, side, 1)]) {
        if (distance(at, to) > 0.01) this.#join(path, at, to, this.#isCurved(side));
        at = to;
      }
    }
  }

  /** @param {CanvasPath} path @param {Point} from @param {Point} to @param {boolean} curved */
  #join(path, from, to, curved) {
    if (!curved) return path.lineTo(to.x, to.y);
    const { x, y } = this.middle;
    const [first, last] = [Math.atan2(from.y - y, from.x - x), Math.atan2(to.y - y, to.x - x)];
    path.arc(x, y, distance(this.middle, from), first, last, Math.sin(last - first) < 0);
  }
}

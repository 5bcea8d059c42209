// A board of nets as the page holds it. A cell is its number, counted row by row through the levels.
import { fromBase64 } from "../api.js";
import { counted } from "../shell/words.js";

/** @typedef {{shape: number[], prices: string, nets: {name: string, start: number[], end: number[]}[],
 *   family: string | null, must_fill: boolean}} Sent As the server sends and takes it. */
/** @typedef {{colour: string, light: boolean}} Paint */
/** @typedef {number[][]} Wires For each net, its cells from one of its pins; or none. */

export const WALL = -1;

export class Board {
  /** @param {Sent} sent @param {Paint[]} paints */
  constructor(sent, paints) {
    this.sent = sent;
    this.paints = paints;
    this.levels = sent.shape[0];
    this.rows = sent.shape[1];
    this.cols = sent.shape[2];
    this.prices = new Int16Array(fromBase64(sent.prices));
    this.nets = sent.nets.map(({ name, start, end }, net) => ({ name, pins: [this.cellAt(start), this.cellAt(end)], ...paints[net] }));
    /** The net of each pin. */
    this.pins = new Map(this.nets.flatMap(({ pins }, net) => pins.map((pin) => [pin, net])));
    this.isPuzzle = sent.must_fill;
    this.walls = this.prices.reduce((count, price) => count + Number(price === WALL), 0);
    this.cheapest = this.prices.reduce((least, price) => (price === WALL ? least : Math.min(least, price)), Infinity);
    this.dearest = this.prices.reduce((most, price) => Math.max(most, price));
  }

  get size() {
    const levels = this.levels > 1 ? `${this.levels} levels of ` : "";
    return `${levels}${this.rows} × ${this.cols}, ${counted(this.nets.length, "net")}`;
  }

  /** @returns {Wires} */
  get noWires() {
    return this.nets.map(() => []);
  }

  /** @param {number[]} place level, row, column */
  cellAt([level, row, col]) {
    return (level * this.rows + row) * this.cols + col;
  }

  /** @param {number} cell */
  levelOf(cell) {
    return Math.floor(cell / (this.rows * this.cols));
  }

  /** @param {number} cell */
  placeOf(cell) {
    return [this.levelOf(cell), Math.floor(cell / this.cols) % this.rows, cell % this.cols];
  }

  /** Whether a wire runs from pin to pin. @param {number[]} wire */
  joins(wire) {
    return wire.length > 1 && this.pins.has(wire[wire.length - 1]);
  }

  /** The net with a pin or a wire in a cell. @param {number} cell @param {Wires} wires */
  netIn(cell, wires) {
    const net = this.pins.get(cell) ?? wires.findIndex((wire) => wire.includes(cell));
    return net < 0 ? null : net;
  }

  /** As the server takes them: only whole wires, each from its net's first pin. @param {Wires} wires */
  finished(wires) {
    return wires.map((wire, net) => (!this.joins(wire) ? [] : wire[0] === this.nets[net].pins[0] ? wire : wire.toReversed()));
  }
}

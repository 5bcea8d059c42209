// Laying a puzzle's wires by hand. The server's checker says whether they solve it.
import { WALL } from "./board.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./board.js").Wires} Wires */

/** One wire replaced, and the others cut short where it crosses them.
 * @param {Wires} wires @param {number} net @param {number[]} laid */
export function withWire(wires, net, laid) {
  const taken = new Set(laid);
  return wires.map((wire, other) => {
    const cut = wire.findIndex((cell) => taken.has(cell));
    const kept = other === net ? laid : cut < 0 ? wire : wire.slice(0, cut);
    return kept.length > 1 ? kept : [];
  });
}

/** A wire in the hand. Those that it cuts come back if it retreats before it is put down. */
export class Stroke {
  /** Taken by a pin, the wire starts afresh; elsewhere, it goes on from there.
   * @param {Board} board @param {Wires} before @param {number} net @param {number} cell */
  constructor(board, before, net, cell) {
    this.board = board;
    this.before = before;
    this.net = net;
    this.cells = board.pins.has(cell) ? [cell] : before[net].slice(0, before[net].indexOf(cell) + 1);
  }

  get head() {
    return this.cells[this.cells.length - 1];
  }

  get wires() {
    return withWire(this.before, this.net, [...this.cells]);
  }

  /** Go as near to a cell as the wire can: a quick pointer skips cells. @param {number} target */
  reach(target) {
    const { board, cells } = this;
    if (cells.includes(target)) cells.length = cells.indexOf(target) + 1;
    const [, row, col] = board.placeOf(target);
    while (this.head !== target && !board.joins(cells)) {
      const [, fromRow, fromCol] = board.placeOf(this.head);
      const steps = [Math.sign(row - fromRow) * board.cols, Math.sign(col - fromCol)];
      if (Math.abs(col - fromCol) > Math.abs(row - fromRow)) steps.reverse();
      const next = steps.map((step) => this.head + step).find((cell) => this.#isFree(cell));
      if (next === undefined) return;
      cells.push(next);
    }
  }

  /** @param {number} cell */
  #isFree(cell) {
    const { pins, prices } = this.board;
    return prices[cell] !== WALL && (pins.get(cell) ?? this.net) === this.net && !this.cells.includes(cell);
  }
}

// Dragging, clicking and typing on the board and the stock.
import { announce, el } from "../dom.js";
import { steer } from "../gestures.js";
import * as games from "./game.js";
import { icon } from "./picture.js";

/** @typedef {import("./game.js").Cell} Cell */
/** @typedef {import("./game.js").Game} Game */
/** @typedef {{game: () => Game, tool: () => string, editing: () => boolean, say: (text: string) => void,
 *   commit: (game: Game) => void, preview: (game: Game | null) => void}} Table */

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowLeft: [-2, 0], ArrowRight: [2, 0], ArrowUp: [0, -2], ArrowDown: [0, 2] };

const SLIP = 6; // pixels that a pointer may move in a click

/** @param {number[]} point @returns {Cell} */
const cellAt = ([x, y]) => [y >> 1, x >> 1];

export class Input {
  #cursor = [1, 1];
  #dragging = false;
  #dragged = false; // the click that ends a drag is no click
  #picture;
  #table;

  /** @param {import("./picture.js").Picture} picture @param {Table} table */
  constructor(picture, table) {
    this.#picture = picture;
    this.#table = table;
    const { node } = picture;
    let travelled = 0;
    steer(node, picture.lens, (across, down) => {
      if (this.#dragging || !picture.lens.zoomed) return;
      picture.lens.pan(across, down);
      travelled += Math.hypot(across, down);
      this.#dragged ||= travelled >= SLIP;
    });
    node.addEventListener("pointerdown", (event) => {
      travelled = 0;
      this.#dragged = !event.isPrimary;
      const cell = this.#cellUnder(event);
      const kind = cell && !table.editing() && games.placedAt(table.game(), cell);
      if (kind) this.drag(event, kind, cell);
      else if (table.editing() && !this.#onSides() && !event.shiftKey) this.#paint(event);
    });
    node.addEventListener("pointermove", (event) => {
      const { x, y } = picture.locate(event);
      this.#moveTo(x, y);
    });
    node.addEventListener("click", (event) => {
      if (this.#dragged || !(this.#onSides() || this.#cellUnder(event))) return;
      const { x, y } = picture.locate(event);
      this.#moveTo(x, y);
      this.#use(table.tool());
    });
    node.addEventListener("keydown", (event) => this.#key(event));
    node.addEventListener("focus", () => this.refresh());
  }

  /** Keep the cursor on the board, and on the kind of place that the tool needs. */
  refresh() {
    this.#moveTo(this.#cursor[0], this.#cursor[1]);
  }

  /** Carry a block from a cell, or from the stock, showing the beams that it would make.
   * @param {PointerEvent} first @param {string} kind @param {Cell | null} from */
  drag(first, kind, from) {
    const game = this.#table.game();
    const ghost = el("div", { class: "lazors-ghost" }, icon(kind));
    let [over, outcome] = ["", game];
    /** @param {PointerEvent} event */
    const carry = (event) => {
      if (!over) document.body.append(ghost);
      ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
      const cell = this.#cellUnder(event);
      if (String(cell) !== over) outcome = games.dropped(game, kind, from, cell);
      over = String(cell);
      return outcome;
    };
    this.#follow(first, carry, () => ghost.remove());
  }

  /** Use the tool on every cell that the pointer passes over. @param {PointerEvent} first */
  #paint(first) {
    const tool = this.#table.tool();
    let [last, game] = [first, this.#table.game()];
    this.#follow(first, (event) => {
      // A quick pointer skips cells, so go along the line from where it last was.
      const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
      const steps = Math.ceil(Math.hypot(across, down) / 2) || 1;
      const cells = Array.from({ length: steps + 1 }, (_, step) => step / steps)
        .map((part) => this.#cellUnder({ clientX: last.clientX + part * across, clientY: last.clientY + part * down }))
        .filter((cell) => cell !== null)
        .filter(([row, col]) => game.board.grid[row][col] !== tool);
      last = event;
      return (game = cells.length ? games.withCells(game, cells, tool) : game);
    });
  }

  /** Preview what a drag makes of the game, and commit that as one step when it ends.
   * @param {PointerEvent} first @param {(event: PointerEvent) => Game} outcome */
  #follow(first, outcome, finish = () => {}) {
    if (first.button !== 0 || !first.isPrimary || this.#dragging) return;
    const table = this.#table;
    const game = table.game();
    const listening = new AbortController();
    let moved = false;
    this.#dragging = true;
    /** @param {PointerEvent} event */
    const move = (event) => {
      if (event.pointerId !== first.pointerId || table.game() !== game) return;
      moved ||= Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) >= SLIP;
      if (!moved) return;
      this.#dragged = true;
      table.preview(outcome(event));
    };
    /** @param {PointerEvent} event */
    const end = (event) => {
      // The first finger of a pinch was not meant to change the game.
      if ((event.pointerId === first.pointerId) === (event.type === "pointerdown")) return;
      listening.abort();
      this.#dragging = false;
      if (!moved) return;
      if (event.type === "pointerup" && table.game() === game) table.commit(outcome(event));
      finish();
      table.preview(null);
    };
    const { signal } = listening;
    window.addEventListener("pointermove", move, { signal });
    window.addEventListener("pointerdown", end, { signal });
    window.addEventListener("pointerup", end, { signal });
    window.addEventListener("pointercancel", end, { signal });
  }

  #onSides() {
    return ["laser", "target"].includes(this.#table.tool());
  }

  /** @param {import("./picture.js").Spot} event */
  #cellUnder(event) {
    const { x, y } = this.#picture.locate(event);
    const [rows, cols] = games.shapeOf(this.#table.game());
    const inside = x >= 0 && y >= 0 && x < 2 * cols && y < 2 * rows;
    return inside && this.#picture.holds(event) ? cellAt([x, y]) : null;
  }

  /** Go to the nearest centre of a cell or, for lasers and targets, middle of a side.
   * @param {number} x @param {number} y */
  #moveTo(x, y) {
    const [rows, cols] = games.shapeOf(this.#table.game());
    /** @param {number} value @param {number} count */
    const middle = (value, count) => 2 * Math.max(0, Math.min(count - 1, Math.floor(value / 2))) + 1;
    const centre = [middle(x, cols), middle(y, rows)];
    const [dx, dy] = [x - centre[0], y - centre[1]];
    const axis = Math.abs(dx) >= Math.abs(dy) ? 0 : 1;
    if (this.#onSides()) centre[axis] += [dx, dy][axis] > 0 ? 1 : -1;
    this.#picture.point((this.#cursor = centre));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [x, y] = this.#cursor;
    const [step, letter] = [STEPS[event.key], event.key.toUpperCase()];
    // Up and down zigzag between upright and level sides, so that every side can be reached.
    if (step?.[1] && this.#onSides()) this.#moveTo(x % 2 ? x - 1 : x + 1, y + step[1] / 2);
    else if (step) this.#moveTo(x + step[0], y + step[1]);
    else if (event.key === "Enter" || event.key === " ") this.#use(this.#table.tool());
    else if (this.#onSides()) return;
    else if (games.KINDS.includes(letter)) this.#use(letter, true);
    else if (event.key === "Delete" || event.key === "Backspace") this.#use("o");
    else return;
    event.preventDefault();
    this.#picture.lens.reveal(this.#cursor);
    if (step) announce(this.#describe());
  }

  #describe() {
    const game = this.#table.game();
    const [x, y] = this.#cursor;
    if (this.#onSides()) {
      const [laser, target] = [game.board.lasers, game.board.targets].map((all) => all.some(games.isAt([x, y])));
      return `x ${x}, y ${y}${laser ? ", laser" : ""}${target ? ", target" : ""}`;
    }
    const [row, col] = cellAt(this.#cursor);
    const fixed = games.KINDS.includes(game.board.grid[row][col]) ? "fixed " : "";
    return `Row ${row}, column ${col}: ${fixed}${games.NAMES[game.grid[row][col]]}`;
  }

  /** Use a tool at the cursor. In play a placed block is taken back, unless `replace` is set.
   * @param {string} tool */
  #use(tool, replace = false) {
    const { commit, editing, say } = this.#table;
    const game = this.#table.game();
    const cell = cellAt(this.#cursor);
    if (tool === "laser") commit(games.withLaserTurned(game, this.#cursor));
    else if (tool === "target") commit(games.withTargetToggled(game, this.#cursor));
    else if (editing()) commit(games.withCells(game, [cell], tool));
    else if (!games.isOpen(game, cell)) say("Blocks go on open cells, and fixed blocks stay where they are.");
    else if (tool === "o" || (games.placedAt(game, cell) && !replace)) commit(games.put(game, cell, "o"));
    else if (games.left(game, tool) > 0) commit(games.put(game, cell, tool));
    else say(`The stock has no ${games.NAMES[tool]} block left.`);
  }
}

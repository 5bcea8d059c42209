// The controls beside the board.
import { group, iconButton, textButton } from "../buttons.js";
import { el } from "../dom.js";
import { joinHistory, showNumber } from "../history.js";
import { field, select, valueOf, whole } from "../shell/forms.js";
import { edited, KINDS, left, NAMES, newGame, resized, shapeOf } from "./game.js";
import { icon } from "./picture.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {{game: () => Game, commit: (game: Game) => void, choose: (tool: string) => void,
 *   drag: (event: PointerEvent, kind: string) => void, edit: (editing: boolean) => void,
 *   travel: (way: import("../history.js").Way) => void, hint: () => void, solve: () => void, cancel: () => void,
 *   empty: () => void,
 *   generate: (shape: number[], seed: number | null) => void, save: (kind: string) => void}} Actions */

const EFFECTS = ["turns a beam", "stops a beam", "splits a beam", "shifts a beam"];
const FILES = { bff: "Puzzle (.bff)", txt: "Text", png: "PNG picture", svg: "SVG picture", pdf: "PDF" };
const PLAY_HELP =
  "Place every block so that all targets are lit. Drag a block, or choose one and click a cell; " +
  "click it again to take it back. Keys: arrows, Enter, A to D, Delete.";
const EDIT_HELP =
  "Choose a tool and click or drag on the board, or use the arrows and Enter. Lasers and targets sit on the " +
  "sides of cells: click again to turn or remove one. Shift-drag moves a zoomed board.";

/** @param {number} min @param {number} max */
const number = (min, max, attributes = {}) => whole(min, { max, required: true, ...attributes });
/** @param {HTMLElement[]} children */
const row = (...children) => el("div", { class: "lazors-row" }, ...children);
/** @param {string} title @param {HTMLElement[]} children */
const section = (title, ...children) => el("section", {}, el("h2", {}, title), ...children);

export class Panel {
  /** @param {Actions} act @param {number} longestSide */
  constructor(act, longestSide) {
    this.modes = [textButton("Play", () => act.edit(false)), textButton("Edit board", () => act.edit(true))];
    this.undo = iconButton("undo", "Undo", () => act.travel("undo"));
    this.redo = iconButton("redo", "Redo", () => act.travel("redo"));
    this.clear = textButton("Start again", () => act.commit(newGame(act.game().board)));
    this.hint = textButton("Hint", act.hint);
    this.solve = textButton("Solve", act.solve, { class: "primary" });
    this.cancel = textButton("Cancel", act.cancel);
    this.help = el("p", { class: "muted" });
    this.stock = KINDS.map((kind, index) => {
      const count = el("b", {});
      const words = el("span", {}, NAMES[kind], el("small", { class: "muted" }, EFFECTS[index]));
      const node = el("button", { type: "button", onclick: () => act.choose(kind) }, icon(kind), words, count);
      node.addEventListener("pointerdown", (event) => left(act.game(), kind) > 0 && act.drag(event, kind));
      return { kind, node, count };
    });
    this.tools = ["o", "x", ...KINDS, "laser", "target"].map((tool) => {
      const name = (KINDS.includes(tool) ? "fixed " : "") + (NAMES[tool] ?? tool);
      const node = el("button", { type: "button", onclick: () => act.choose(tool) }, icon(tool, true), name);
      return { tool, node };
    });
    this.sides = [number(1, longestSide), number(1, longestSide)];
    this.counts = KINDS.map(() => number(0, longestSide ** 2));
    for (const input of [...this.sides, ...this.counts]) input.onchange = () => this.#numbersChanged(act, input);
    [...this.sides, ...this.counts].forEach(joinHistory);
    this.noStock = el("p", { class: "muted" }, "No blocks to place. Add some under Edit board.");
    this.playing = section("Stock", this.noStock, el("div", { class: "lazors-stock" }, ...this.stock.map(({ node }) => node)));
    this.editing = section(
      "Tools",
      el("div", { class: "lazors-tools" }, ...this.tools.map(({ node }) => node)),
      row(field("Board rows", this.sides[0]), field("Board columns", this.sides[1])),
      row(...this.counts.map((input, index) => field(`Stock ${KINDS[index]}`, input))),
      textButton("Empty board", act.empty),
    );
    const history = group("History", this.undo, this.redo);
    this.toolbar = el("div", { class: "toolbar" }, ...this.modes, history, this.clear);
    this.node = el(
      "aside",
      { class: "lazors-panel", "aria-label": "Lazors controls" },
      el("section", { class: "lazors-actions" }, row(this.hint, this.solve, this.cancel)),
      this.playing,
      this.editing,
      el("section", {}, this.help),
      generateForm(act, longestSide),
      saveForm(act),
    );
  }

  /** @param {Actions} act @param {HTMLInputElement} input */
  #numbersChanged(act, input) {
    if (!input.reportValidity()) return;
    const [game, value] = [act.game(), input.valueAsNumber];
    const [rows, cols] = shapeOf(game).map((side, index) => (this.sides[index] === input ? value : side));
    const stock = game.board.stock.map((count, index) => (this.counts[index] === input ? value : count));
    act.commit(this.sides.includes(input) ? resized(game, rows, cols) : edited(game, { stock }));
  }

  /** @param {Game} game @param {{tool: string, editing: boolean, busy: boolean, past: number, future: number}} now */
  update(game, { tool, editing, busy, past, future }) {
    this.modes.forEach((mode, index) => (mode.ariaPressed = String(index === +editing)));
    this.playing.hidden = editing;
    this.noStock.hidden = game.board.stock.some(Boolean);
    this.editing.hidden = !editing;
    this.help.textContent = editing ? EDIT_HELP : PLAY_HELP;
    this.undo.disabled = !past;
    this.redo.disabled = !future;
    this.clear.disabled = String(game.grid) === String(game.board.grid);
    this.cancel.disabled = !busy;
    this.stock.forEach(({ kind, node, count }, index) => {
      const spare = left(game, kind);
      node.hidden = !game.board.stock[index];
      node.ariaPressed = String(kind === tool && spare > 0);
      node.ariaLabel = `${NAMES[kind]} block (${kind}), ${spare} left`;
      node.classList.toggle("spent", spare <= 0);
      count.textContent = `× ${spare}`;
    });
    for (const each of this.tools) each.node.ariaPressed = String(each.tool === tool);
  }

  /** Only when the board changes, or a late reply would undo what is being typed. @param {Game} game */
  showNumbers(game) {
    const values = [...shapeOf(game), ...game.board.stock];
    [...this.sides, ...this.counts].forEach((input, index) => showNumber(input, values[index]));
  }
}

/** @param {Actions} act @param {number} longestSide */
function generateForm(act, longestSide) {
  const sides = [number(2, longestSide, { value: "5" }), number(2, longestSide, { value: "5" })];
  const seed = whole(0, { placeholder: "any" });
  const fields = row(field("Rows", sides[0]), field("Columns", sides[1]), field("Seed", seed));
  const form = el("form", {}, fields, row(el("button", {}, "Generate board")));
  form.onsubmit = (event) => {
    event.preventDefault();
    const shape = sides.map((side) => side.valueAsNumber);
    act.generate(shape, valueOf(seed));
  };
  return section("New puzzle", form);
}

/** @param {Actions} act */
function saveForm(act) {
  const kind = select(Object.entries(FILES));
  kind.ariaLabel = "Save the board as";
  const save = textButton("Save board", () => act.save(kind.value));
  return section("Save", row(kind, save));
}

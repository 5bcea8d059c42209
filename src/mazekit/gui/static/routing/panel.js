// The result and the controls beside the board.
import { group, iconButton, textButton } from "../buttons.js";
import { el } from "../dom.js";
import { field, figures, row, select, valueOf, whole } from "../shell/forms.js";

/** @typedef {{route: (settings: object) => void, solve: () => void, hint: () => void, cancel: () => void, clear: () => void,
 *   travel: (way: import("../history.js").Way) => void, save: (kind: string) => void}} Actions */

const FILES = { answer: "Answer file", json: "JSON report", png: "PNG picture", svg: "SVG picture", pdf: "PDF" };
const PUZZLE_HELP =
  "Join each pair and fill every cell. Drag from a pin, or from a wire; crossing another wire cuts it. " +
  "Click a pin to take its wire back. Keys: arrows move, Enter picks a wire up or puts it down.";
const BOARD_HELP =
  "Click a wire or a pin to follow its net. Drag to move the board, and scroll to zoom. " +
  "Keys: arrows, Page Up and Page Down move, Enter chooses a net.";

export class Panel {
  #result = el("section", { id: "routing-result", class: "stack", "aria-label": "Result", role: "status" });
  #message = el("p", { class: "routing-message", role: "status" });
  #help = el("p", { id: "routing-help", class: "muted" });

  /** @param {HTMLElement} waiting @param {Actions} act */
  constructor(waiting, act) {
    const algorithm = select([["", "Negotiate"], ["lee", "Lee: one net after another"]]);
    const seed = whole(0, { placeholder: "0" });
    const limit = el("input", { type: "number", min: 0.1, step: "any", placeholder: "automatic" });
    this.router = el(
      "form",
      { class: "stack" },
      field("Method", algorithm),
      row(field("Routing seed", seed), field("Time limit (s)", limit)),
      el("button", { class: "primary" }, "Route"),
    );
    this.router.onsubmit = (event) => {
      event.preventDefault();
      act.route({ algorithm: algorithm.value || null, seed: valueOf(seed), time_limit: valueOf(limit) });
    };
    this.puzzle = row(textButton("Hint", act.hint), textButton("Solve", act.solve, { class: "primary" }));
    this.undo = iconButton("undo", "Undo", () => act.travel("undo"));
    this.redo = iconButton("redo", "Redo", () => act.travel("redo"));
    this.clear = textButton("Start again", act.clear);
    this.history = group("History", this.undo, this.redo, this.clear);
    waiting.append(textButton("Cancel", act.cancel));
    const kind = select(Object.entries(FILES));
    kind.ariaLabel = "Save the routing as";
    this.node = el(
      "aside",
      { class: "routing-panel", "aria-label": "Routing controls" },
      this.#result,
      el("section", { class: "stack" }, this.router, this.puzzle, waiting, this.#message, this.#help),
      el("section", {}, row(kind, textButton("Save routing", () => act.save(kind.value)))),
    );
  }

  /** @param {import("./words.js").Summary} summary
   * @param {{isPuzzle: boolean, wired: boolean, past: number, future: number}} now */
  update({ status, title, detail, rows }, { isPuzzle, wired, past, future }) {
    this.#result.dataset.status = status;
    this.#result.replaceChildren(el("h2", {}, title), figures(rows), el("p", { class: "muted" }, detail));
    this.router.hidden = isPuzzle;
    this.puzzle.hidden = !isPuzzle;
    this.#help.textContent = isPuzzle ? PUZZLE_HELP : BOARD_HELP;
    this.undo.disabled = !past;
    this.redo.disabled = !future;
    this.clear.disabled = !wired;
  }

  /** @param {string} text */
  say(text) {
    this.#message.textContent = text;
  }
}

// Undo and redo, for mazes and boards alike.

const MOST_STEPS = 500;
const MOST_BYTES = 128 * 2 ** 20;

/** @typedef {"undo" | "redo"} Way */

/** Whole states, to go back and forward through. The oldest are forgotten when memory runs short.
 * @template State */
export class History {
  /** @type {State[]} */ past = [];
  /** @type {State[]} */ future = [];

  /** @param {(state: State) => number} bytesOf */
  constructor(bytesOf = () => 0) {
    this.bytesOf = bytesOf;
  }

  /** @param {State} before */
  record(before) {
    this.future = [];
    this.past.push(before);
    let bytes = this.past.reduce((sum, state) => sum + this.bytesOf(state), 0);
    while (this.past.length > MOST_STEPS || (bytes > MOST_BYTES && this.past.length > 1)) {
      bytes -= this.bytesOf(this.past.splice(0, 1)[0]);
    }
  }

  /** @param {Way} way @param {State} current */
  travel(way, current) {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const state = from.pop();
    if (state) to.push(current);
    return state;
  }
}

/** While a tab is on show, the keys work wherever the focus is, but for text fields and dialogs.
 * @param {HTMLElement} tab @param {(way: Way) => void} travel */
export function watchUndoKeys(tab, travel) {
  window.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || !tab.offsetParent) return;
    const ownUndo = "input:not([type=range], [type=checkbox]), textarea, dialog";
    if (event.target instanceof Element && event.target.closest(ownUndo)) return;
    event.preventDefault();
    travel(key === "y" || event.shiftKey ? "redo" : "undo");
  });
}

// Undo and redo, for mazes and boards alike.
import { bytesOf, changesBetween, withChanges } from "./changes.js";
import { notify } from "./dom.js";

const MOST_BYTES = 256 * 2 ** 20;

/** @typedef {"undo" | "redo"} Way */

/** States, of which the top one is whole and each other is kept as its changes from the one above. */
class Stack {
  /** @type {{kept: any, bytes: number, replaced: boolean}[]} */
  #steps = [];
  bytes = 0;

  get length() {
    return this.#steps.length;
  }

  /** @param {object} state @param {boolean} replaced by another maze or board; it stays the very same object */
  push(state, replaced) {
    this.#recastTop((below) => changesBetween(state, below));
    const bytes = bytesOf(state);
    this.#steps.push({ kept: state, bytes, replaced });
    this.bytes += bytes;
  }

  pop() {
    const step = this.#steps.pop();
    if (!step) return undefined;
    this.bytes -= step.bytes;
    this.#recastTop((changes) => withChanges(step.kept, changes));
    return step;
  }

  dropOldest() {
    this.bytes -= this.#steps.shift()?.bytes ?? 0;
  }

  /** @param {(kept: any) => object} recast */
  #recastTop(recast) {
    const top = this.#steps.at(-1);
    if (!top || top.replaced) return;
    this.bytes -= top.bytes;
    top.kept = recast(top.kept);
    top.bytes = bytesOf(top.kept);
    this.bytes += top.bytes;
  }
}

/** States to go back and forward through. When memory runs short the oldest go, and the user is told.
 * @template {object} State */
export class History {
  past = new Stack();
  future = new Stack();
  #shortened = false;

  constructor(mostBytes = MOST_BYTES) {
    this.mostBytes = mostBytes;
  }

  /** @param {State} before @param {boolean} [replaced] by something that was opened, and not by an edit */
  record(before, replaced = false) {
    this.future = new Stack();
    this.past.push(before, replaced);
    while (this.past.bytes > this.mostBytes && this.past.length > 1) {
      this.past.dropOldest();
      if (!this.#shortened) notify("Undo's memory is full, so its oldest steps are now being dropped.", "warning");
      this.#shortened = true;
    }
  }

  /** @param {Way} way @param {State} current @returns {State | undefined} */
  travel(way, current) {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const step = from.pop();
    if (step) to.push(current, step.replaced);
    if (way === "undo" && this.#shortened && !from.length) {
      notify("Undo goes back no further: older steps were dropped to save memory.", "warning");
    }
    return step?.kept;
  }
}

/** Make a field part of the maze or board: what is typed in it is one edit, which the page's Undo takes back.
 * @param {HTMLInputElement} input */
export function joinHistory(input) {
  input.dataset.history = "";
  // A press elsewhere may begin the next edit, and comes before the browser would report this one.
  const finish = (/** @type {Event} */ { target }) => target !== input && input.blur();
  window.addEventListener("pointerdown", finish, { capture: true });
}

/** Show the maze's or board's own number in such a field. @param {HTMLInputElement} input @param {number} number */
export function showNumber(input, number) {
  input.value = input.defaultValue = String(number);
}

/** While a tab is on show, the keys work wherever the focus is, but for dialogs and fields with their own undo.
 * @param {HTMLElement} tab @param {(way: Way) => void} travel */
export function watchUndoKeys(tab, travel) {
  window.addEventListener("keydown", (event) => {
    const [key, { target }] = [event.key?.toLowerCase(), event];
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || !tab.offsetParent) return;
    const ownUndo = "input:not([type=range], [type=checkbox], [data-history]), textarea, dialog";
    if (target instanceof Element && target.closest(ownUndo)) return;
    event.preventDefault();
    const typing = target instanceof HTMLInputElement && "history" in target.dataset;
    if (typing && target.value !== target.defaultValue) target.value = target.defaultValue;
    else travel(key === "y" || event.shiftKey ? "redo" : "undo");
  });
}

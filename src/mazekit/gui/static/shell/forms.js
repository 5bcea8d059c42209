// Labelled controls, tables of figures, and the frame that every dialog shares.
import { el } from "../dom.js";
import { sentence } from "./words.js";

let fields = 0;

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  control.id = `field-${++fields}`;
  return el("div", { class: "field" }, el("label", { for: control.id }, label), control);
}

/** @param {string} label @param {HTMLElement} box */
export const check = (label, box) => el("label", { class: "check" }, box, label);

/** @param {...HTMLElement} children */
export const row = (...children) => el("div", { class: "fields" }, ...children);

/** @param {string[][]} options pairs of value and text */
export const select = (options) => el("select", {}, ...options.map(([value, text]) => el("option", { value }, text)));

/** @param {number} min @param {Record<string, string | number | boolean>} [more] */
export const whole = (min, more) =>
  el("input", { type: "number", inputmode: "numeric", min, max: Number.MAX_SAFE_INTEGER, ...more });

/** @param {HTMLInputElement} input */
export const valueOf = (input) => (input.value === "" ? null : input.valueAsNumber);

/** @param {string[][]} rows a name and its values @param {string[]} [headings] */
export function figures(rows, headings) {
  const head = headings && el("tr", {}, el("td"), ...headings.map((text) => el("th", { scope: "col" }, text)));
  const body = rows.map(([name, ...values]) =>
    el("tr", {}, el("th", { scope: "row" }, name), ...values.map((value) => el("td", {}, value))),
  );
  return el("table", { class: "figures" }, head, ...body);
}

/** @param {string} title @param {string} about @param {() => unknown} onclick */
export const card = (title, about, onclick) =>
  el("button", { type: "button", onclick }, el("strong", {}, title), el("span", { class: "muted" }, about));

export class Sheet {
  problem = el("p", { class: "problem", role: "alert" });
  #closed = new AbortController();

  /**
   * @param {string} title
   * @param {HTMLElement[]} content
   * @param {{wide?: boolean, action?: string, onsubmit?: () => unknown}} [options]
   */
  constructor(title, content, { wide, action, onsubmit } = {}) {
    const close = { type: "button", onclick: () => this.dialog.close() };
    const form = el(
      "form",
      { class: "stack" },
      el("header", {}, el("h2", {}, title), el("button", { ...close, "aria-label": "Close" }, "×")),
      ...content,
      this.problem,
      action && el("footer", {}, el("button", close, "Cancel"), el("button", { class: "primary" }, action)),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      onsubmit?.();
    };
    /** @type {HTMLDialogElement} */
    this.dialog = el("dialog", { class: wide ? "sheet wide" : "sheet", "aria-label": title }, form);
    this.dialog.onclose = () => {
      if (this.dialog.open) return; // the event comes late, and it has been shown again
      this.#closed.abort();
      this.dialog.remove();
    };
  }

  show() {
    this.#closed.abort();
    this.#closed = new AbortController();
    this.problem.replaceChildren();
    if (this.dialog.open) return;
    document.body.append(this.dialog);
    this.dialog.showModal();
  }

  /** Do the dialog's job and close it, or stay open and say what is wrong. Closing it abandons the job.
   * @param {(signal: AbortSignal) => Promise<unknown>} job
   * @param {(error: unknown) => void} [explain] */
  async attempt(job, explain = (error) => this.problem.replaceChildren(sentence(error))) {
    this.show();
    const { signal } = this.#closed;
    this.dialog.ariaBusy = "true";
    try {
      await job(signal);
      if (!signal.aborted) this.dialog.close();
    } catch (error) {
      if (!signal.aborted) explain(error);
      this.problem.scrollIntoView({ block: "nearest" });
    }
    this.dialog.ariaBusy = "false";
  }
}

// The builder's figures for a mouse. The server gives their defaults, and says when one is wrong.
import { el } from "../dom.js";
import { check, field, row } from "../shell/forms.js";

/** @typedef {{model: Record<string, number>}} Choices */
/** @typedef {{model: Record<string, number | null>, diagonal: boolean}} Settings */

const LABELS = {
  turn_speed: "Turn speed, m/s",
  top_speed: "Top speed, m/s",
  acceleration: "Acceleration, m/s²",
  turn_seconds: "Each 45° turn, s",
  cell: "Cell, m",
};

export class MouseSettings {
  #inputs;
  #diagonal = el("input", { type: "checkbox", checked: true });

  /** @param {Choices} choices @param {() => void} onchange */
  constructor({ model }, onchange) {
    this.#inputs = Object.entries(LABELS).map(([name, label]) => {
      const input = el("input", { type: "number", inputmode: "decimal", min: 0, step: "any", value: model[name], placeholder: model[name] });
      return { name, input, element: field(label, input) };
    });
    const reset = el("button", { type: "reset" }, "Defaults");
    this.element = el(
      "form",
      { class: "stack", "aria-label": "Your mouse", oninput: onchange, onreset: () => setTimeout(onchange), onsubmit: (event) => event.preventDefault() },
      el("h3", {}, "Your mouse"),
      row(...this.#inputs.map(({ element }) => element), reset),
      check("Run on diagonals", this.#diagonal),
    );
  }

  /** An empty field stands for its default. What is no number goes as 0, for the server to refuse by name.
   * @returns {Settings} */
  get value() {
    const figure = (/** @type {HTMLInputElement} */ input) => (input.validity.badInput ? 0 : input.value ? input.valueAsNumber : null);
    return { model: Object.fromEntries(this.#inputs.map(({ name, input }) => [name, figure(input)])), diagonal: this.#diagonal.checked };
  }

  set value({ model, diagonal }) {
    for (const { name, input } of this.#inputs) input.value = String(model[name] ?? "");
    this.#diagonal.checked = diagonal;
  }
}

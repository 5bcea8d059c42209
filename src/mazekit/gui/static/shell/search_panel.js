// The choice of algorithm, of a second one to run beside it, and of the options that both obey.
import { el } from "../dom.js";
import { check, field, row, select, valueOf, whole } from "./forms.js";
import { RouteOptions } from "./route_options.js";
import { algorithmTitle, sentence } from "./words.js";

const TRIALS = 20;

/** @param {HTMLElement} control @returns {control is HTMLInputElement & {type: "checkbox"}} */
const isTick = (control) => control.getAttribute("type") === "checkbox";

export class SearchPanel {
  onchange = () => {};
  diagonal = el("input", { type: "checkbox" });
  #diagonalField = check("Allow diagonal moves", this.diagonal);
  #options = new RouteOptions();
  #controls;
  #refresh;

  /** @param {HTMLElement} container @param {import("./opener.js").About["algorithms"]} algorithms */
  constructor(container, algorithms) {
    const options = algorithms.map(({ name }) => [name, algorithmTitle(name)]);
    const { algorithm, rival, trials, seed } = (this.#controls = {
      algorithm: select(options),
      rival: select([["", "Nothing"], ...options]),
      trials: whole(1, { value: TRIALS, placeholder: TRIALS }),
      // A fixed seed keeps the walks the same when they are replayed or restored.
      seed: whole(0, { value: 1, placeholder: 1 }),
      ...this.#options.controls,
    });
    const summary = el("p", { class: "muted" });
    const chance = row(field("Trials", trials), field("Seed", seed));
    this.#refresh = () => {
      summary.textContent = sentence(algorithms[algorithm.selectedIndex].summary);
      chance.hidden = algorithm.value !== "random" && rival.value !== "random";
      // A choice that an edit has made unsuitable stays, so that the result can say why.
      for (const option of [...algorithm.options, ...rival.options]) {
        option.hidden = option.disabled = !option.selected && this.#options.unsuited.includes(option.value);
      }
      this.#options.offer([algorithm.value, rival.value].filter(Boolean));
    };
    for (const control of Object.values(this.#controls)) {
      control.addEventListener("input", () => {
        this.#refresh();
        this.onchange();
      });
    }
    container.append(
      row(field("Algorithm", algorithm), field("Compare with", rival)),
      summary,
      chance,
      this.#options.amounts,
      el("div", { class: "stack checks" }, this.#diagonalField, ...this.#options.switches),
    );
    this.#refresh();
  }

  /** @param {import("../maze.js").Maze} maze the one to be searched */
  suit(maze) {
    this.diagonal.checked = maze.diagonal;
    this.diagonal.disabled = maze.moveCosts !== null && !maze.diagonal; // such costs give a diagonal no price
    this.#diagonalField.hidden = Boolean(maze.tiles);
    this.#options.suit(maze);
    this.#refresh();
  }

  get options() {
    return this.#options.chosen;
  }

  /** One request to `solve` for each algorithm, without the maze and the options. */
  get searches() {
    const { algorithm, rival, trials, seed } = this.#controls;
    const chance = { trials: valueOf(trials) ?? TRIALS, seed: valueOf(seed) ?? 1 };
    const names = [algorithm.value, rival.value].filter(Boolean);
    return names.map((name) => ({ algorithm: name, ...(name === "random" ? chance : {}) }));
  }

  /** @returns {Record<string, any>} */
  get settings() {
    const controls = Object.entries(this.#controls);
    return Object.fromEntries(controls.map(([name, control]) => [name, isTick(control) ? control.checked : control.value]));
  }

  set settings(settings) {
    for (const [name, control] of Object.entries(this.#controls)) {
      if (isTick(control)) control.checked = Boolean(settings[name]);
      else control.value = settings[name] ?? control.value;
      if ("selectedIndex" in control && control.selectedIndex < 0) control.selectedIndex = 0;
    }
    this.#refresh();
  }
}

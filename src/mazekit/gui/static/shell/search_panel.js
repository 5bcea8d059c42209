// The choice of algorithm, and of a second one to run beside it.
import { el } from "../dom.js";
import { field, row, select, valueOf, whole } from "./forms.js";
import { algorithmTitle, sentence } from "./words.js";

const TRIALS = 20;

export class SearchPanel {
  onchange = () => {};
  diagonal = el("input", { type: "checkbox" });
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
    });
    const summary = el("p", { class: "muted" });
    const chance = row(field("Trials", trials), field("Seed", seed));
    this.#refresh = () => {
      summary.textContent = sentence(algorithms[algorithm.selectedIndex].summary);
      chance.hidden = algorithm.value !== "random" && rival.value !== "random";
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
      el("label", { class: "check" }, this.diagonal, "Allow diagonal moves"),
    );
    this.#refresh();
  }

  /** One request to `solve` for each algorithm, without the maze. */
  get searches() {
    const { algorithm, rival, trials, seed } = this.#controls;
    const chance = { trials: valueOf(trials) ?? TRIALS, seed: valueOf(seed) ?? 1 };
    const names = [algorithm.value, rival.value].filter(Boolean);
    return names.map((name) => ({ algorithm: name, ...(name === "random" ? chance : {}) }));
  }

  /** @returns {Record<string, string>} */
  get settings() {
    return Object.fromEntries(Object.entries(this.#controls).map(([name, { value }]) => [name, value]));
  }

  set settings(settings) {
    for (const [name, control] of Object.entries(this.#controls)) {
      control.value = settings[name] ?? control.value;
      if ("selectedIndex" in control && control.selectedIndex < 0) control.selectedIndex = 0;
    }
    this.#refresh();
  }
}

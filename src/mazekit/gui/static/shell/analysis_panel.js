// The maze's figures, as `mazekit info` gives them. They are asked for only while the panel is open.
import { latest } from "../api.js";
import { el } from "../dom.js";
import { figures } from "./forms.js";
import { number, sentence } from "./words.js";

const PAUSE = 200; // milliseconds without an edit

const NAMES = {
  open_cells: "Open cells",
  reachable: "Reachable from the start",
  regions: "Separate regions",
  dead_ends: "Dead ends",
  junctions: "Junctions",
  loops: "Loops",
  one_way_passages: "One-way passages",
  shortest_routes: "Shortest routes",
  turns: "Turns on the way",
  difficulty: "Difficulty",
};

/** A count of routes comes as digits, since it can be far beyond any number. @param {number | string} value */
function figure(value) {
  if (typeof value === "number" || value.length <= 12) return number(Number(value));
  const power = String(value.length - 1).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
  return `about ${value[0]}.${value.slice(1, 3)} × 10${power}`;
}

export class AnalysisPanel {
  #body = el("div");
  #timer = 0;
  #call = latest();
  #revision = 0;

  /** @param {HTMLDetailsElement} details @param {() => object | null} maze in its wire form */
  constructor(details, maze) {
    this.details = details;
    this.maze = maze;
    details.append(this.#body);
    details.ontoggle = () => this.refresh();
  }

  refresh() {
    clearTimeout(this.#timer);
    const revision = ++this.#revision;
    this.#body.ariaBusy = "true";
    if (this.details.open) this.#timer = setTimeout(() => this.#ask(revision), PAUSE);
  }

  /** @param {number} revision */
  async #ask(revision) {
    const maze = this.maze();
    if (!maze) return;
    const content = await this.#call("analyze", { maze }).then(
      (fields) => {
        const known = Object.entries(NAMES).filter(([key]) => (fields[key] ?? null) !== null);
        return figures(known.map(([key, name]) => [name, figure(fields[key])]));
      },
      (error) => el("p", { class: "muted" }, sentence(error)),
    );
    if (revision !== this.#revision) return;
    this.#body.replaceChildren(content);
    this.#body.ariaBusy = "false";
  }
}

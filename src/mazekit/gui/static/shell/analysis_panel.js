// The maze's figures, as `mazekit info` gives them. They are asked for only while the panel is open.
import { call } from "../api.js";
import { el } from "../dom.js";
import { figures } from "./forms.js";
import { number, sentence } from "./words.js";

const PAUSE = 200; // milliseconds without an edit
const PATIENCE = 300; // milliseconds more, for which the last figures stay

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

const OF_CELL_ROUTES = ["shortest_routes", "turns"];

/** A count of routes comes as digits, since it can be far beyond any number. @param {number | string} value */
function figure(value) {
  if (typeof value === "number" || value.length <= 12) return number(Number(value));
  const power = String(value.length - 1).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
  return `about ${value[0]}.${value.slice(1, 3)} × 10${power}`;
}

export class AnalysisPanel {
  #body = el("div");
  #timer = 0;
  #current = new AbortController();

  /** @param {HTMLDetailsElement} details
   * @param {() => ({maze: object} & import("./route_options.js").Chosen) | null} request */
  constructor(details, request) {
    this.details = details;
    this.request = request;
    details.append(this.#body);
    details.ontoggle = () => this.refresh();
  }

  refresh() {
    clearTimeout(this.#timer);
    this.#current.abort();
    const { signal } = (this.#current = new AbortController());
    this.#body.ariaBusy = "true";
    if (!this.details.open) this.#body.replaceChildren();
    else this.#timer = setTimeout(() => this.#ask(signal), PAUSE);
  }

  /** @param {AbortSignal} signal */
  async #ask(signal) {
    const request = this.request();
    if (!request) return;
    this.#timer = setTimeout(() => this.#body.replaceChildren(el("p", { class: "muted" }, "Working…")), PATIENCE);
    const content = await call("analyze", request, { signal }).then(
      (fields) => {
        const known = Object.entries(NAMES).filter(([key]) => (fields[key] ?? null) !== null && !(request.any_angle && OF_CELL_ROUTES.includes(key)));
        return figures(known.map(([key, name]) => [name, figure(fields[key])]));
      },
      (error) => el("p", { class: "muted" }, sentence(error)),
    );
    if (signal.aborted) return;
    clearTimeout(this.#timer);
    this.#body.replaceChildren(content);
    this.#body.ariaBusy = "false";
  }
}

// Beside the maze: how the walk is going, and a button for each move.
import { el } from "../dom.js";
import { capital, counted, number } from "../shell/words.js";
import { COMPASS, byCompass, climbName } from "./steering.js";

/** @typedef {import("./steering.js").Move} Move */
/** @typedef {{walk: import("./walk.js").Walk, priced: boolean, cost?: number, record?: number}} Score */

const HELP =
  "Use the arrows or W A S D, and Q E Z C for slanting moves. Or click or drag the way you want to go. " +
  "Page Up and Page Down change level, as does a click on yourself. R restarts.";
const PAD = [7, 0, 1, 6, null, 2, 5, 4, 3]; // points of the compass, row by row

/** @param {number} seconds */
function clock(seconds) {
  const tenths = Math.floor(seconds * 10);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

/** How a finished walk compares with the best route, and with the user's best time before it. @param {Score} score */
export function verdict({ walk: { moves, seconds, course }, priced, cost, record }) {
  const [own, best] = priced ? [cost, course.best?.cost] : [moves, course.best?.moves];
  const parts = [`${counted(moves, "move")} in ${clock(seconds)}.`];
  if (own !== undefined && typeof best === "number") {
    const extra = priced ? `It cost ${number(own - best)}` : `That is ${counted(own - best, "move")}`;
    parts.push(own <= best * (1 + 1e-9) ? "No route is better." : `${extra} more than the best route, shown in grey.`);
  }
  if (record !== undefined && seconds < record) parts.push("Your best time yet!");
  return parts.join(" ");
}

export class PlayPanel {
  #heading = el("h2");
  #text = el("p", { class: "muted" });
  #figures = el("tbody");
  #time = el("td");
  #climbs = el("div", { class: "toolbar", role: "group", "aria-label": "Change level" });
  #controls;
  #pad;
  #take;

  /** @param {(point: number) => void} head @param {(move: Move) => void} take */
  constructor(head, take) {
    this.#take = take;
    this.#pad = COMPASS.map(({ name, arrow }, point) =>
      el("button", { type: "button", "aria-label": `Go ${name}`, onclick: () => head(point) }, `${arrow}\ufe0e`),
    );
    const titles = el("tr", {}, el("td"), ...["You", "Best"].map((title) => el("th", { scope: "col" }, title)));
    const pad = PAD.map((point) => (point === null ? el("span") : this.#pad[point]));
    this.#controls = el(
      "div",
      { class: "stack" },
      el("table", { class: "figures" }, el("thead", {}, titles), this.#figures),
      el("div", { class: "play-pad", role: "group", "aria-label": "Moves" }, ...pad),
      this.#climbs,
      el("p", { id: "play-keys", class: "muted" }, HELP),
    );
    const status = el("div", { class: "play-status" }, this.#heading, this.#text);
    this.element = el("section", { id: "play-panel", class: "stack", "aria-label": "Your walk" }, status, this.#controls);
  }

  /** @param {string} heading @param {string} text @param {boolean} walking whether there is a walk to show */
  say(heading, text, walking) {
    if (!walking) this.element.classList.remove("play-under-way");
    this.#heading.textContent = heading;
    this.#text.textContent = text;
    this.#controls.hidden = !walking;
  }

  /** @param {Score} score @param {Move[]} moves */
  show({ walk, priced, cost, record }, moves) {
    const figure = (/** @type {number | null | undefined} */ value) => el("td", {}, typeof value === "number" ? number(value) : "–");
    const row = (/** @type {string} */ name, /** @type {Node[]} */ ...cells) => el("tr", {}, el("th", { scope: "row" }, name), ...cells);
    const { best } = walk.course;
    const quickest = walk.arrived ? Math.min(walk.seconds, record ?? Infinity) : record;
    this.#figures.replaceChildren(
      row("Moves", figure(walk.moves), figure(best?.moves)),
      ...(priced ? [row("Cost", figure(cost), figure(best?.cost))] : []),
      row("Time", this.#time, el("td", {}, quickest === undefined ? "–" : clock(quickest))),
    );
    this.showTime(walk.seconds);
    this.element.classList.toggle("play-under-way", walk.moves > 0 && moves.length > 0);
    // A button that was really disabled would lose the focus.
    byCompass(moves).forEach((move, point) => (this.#pad[point].ariaDisabled = String(!move)));
    const button = (/** @type {Move} */ move) => el("button", { type: "button", onclick: () => this.#take(move) }, `Go ${climbName(move)}`);
    this.#climbs.replaceChildren(...moves.filter((move) => move.climb).map(button));
  }

  /** @param {number} seconds */
  showTime(seconds) {
    this.#time.textContent = clock(seconds);
  }
}

/** The moves in words, for a screen reader. @param {Move[]} moves */
export function describeMoves(moves) {
  const flat = byCompass(moves).flatMap((move, point) => (move ? [COMPASS[point].name] : []));
  return `${capital([...flat, ...moves.filter((move) => move.climb).map(climbName)].join(", ") || "nothing")} open.`;
}

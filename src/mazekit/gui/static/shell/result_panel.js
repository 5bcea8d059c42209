// What the search found, in words and figures.
import { announce, el } from "../dom.js";
import { pitch } from "../editor/backdrop.js";
import { figures } from "./forms.js";
import { algorithmTitle, counted, number } from "./words.js";

/** @typedef {import("../maze.js").Result} Result */

const LISTED = 6;

/** @type {Record<string, (result: Result) => number | null | undefined>} */
const FIGURES = {
  Moves: (result) => result.moves,
  Cost: (result) => result.cost,
  "Cells explored": (result) => result.explored,
  "Worst walk, moves": (result) => result.worst?.moves,
  "Worst walk, cost": (result) => result.worst?.cost,
};

/** @param {Result[]} results */
function table(results) {
  const priced = results.some(({ moves, cost, worst }) => moves !== cost || worst?.moves !== worst?.cost);
  const rows = Object.entries(FIGURES).flatMap(([name, figure]) => {
    const values = results.map((result) => figure(result) ?? null);
    if (values.every((value) => value === null) || (/cost/i.test(name) && !priced)) return [];
    return [[name, ...values.map((value) => (value === null ? "–" : number(value)))]];
  });
  return figures(rows, results.length > 1 ? results.map(({ algorithm }) => algorithmTitle(algorithm)) : undefined);
}

/** @param {Result} result */
function promise({ algorithm, optimal, trials, worst }) {
  if (worst && trials) return `The best of ${counted(trials, "random walk")}. The worst is drawn too.`;
  const title = algorithmTitle(algorithm);
  return optimal ? `${title} found a best route.` : `${title} found a route, perhaps not the best.`;
}

/** @param {Result} result */
function whyNot({ reached, remove }) {
  const region = reached ? `The start reaches only the ${counted(reached.length, "shaded cell")}. ` : "";
  if (!remove?.length) return `${region}Removing walls would not help.`;
  return `${region}To open a way, remove ${counted(remove.length, "wall")}:`;
}

/** @param {NonNullable<Result["remove"]>} walls */
function wallList(walls) {
  const items = walls.slice(0, LISTED).map(({ cell, direction }) => {
    const place = (cell.length === 3 ? `floor ${cell[0]}, ` : "") + `row ${cell.at(-2)}, column ${cell.at(-1)}`;
    return direction ? `the way ${direction} from ${place}` : `the block at ${place}`;
  });
  if (walls.length > LISTED) items.push(`and ${number(walls.length - LISTED)} more`);
  return el("ul", {}, ...items.map((item) => el("li", {}, item)));
}

/** @param {number[][]} line */
const lengthOf = (line) =>
  line.slice(1).reduce((sum, [down, across], at) => sum + Math.hypot(down - line[at][0], across - line[at][1]), 0);

export class ResultPanel {
  /** @param {HTMLElement} container */
  constructor(container) {
    this.container = container;
  }

  /** @param {string} status @param {string} title @param {string} text @param {...HTMLElement} more */
  say(status, title, text, ...more) {
    this.container.dataset.status = status;
    this.container.ariaBusy = "false";
    this.container.replaceChildren(el("h2", {}, title), el("p", { class: "muted" }, text), ...more);
    announce(`${title}. ${text}`);
  }

  /** @param {Result[]} results @param {import("../maze.js").Maze} maze */
  show(results, { picture }) {
    const [first] = results;
    if (picture && first.trace && first.status === "solved") {
      const length = counted(Math.round(lengthOf(first.trace) * pitch(picture.row_edges) * picture.shrink), "pixel");
      const more = results.length > 1 ? [table(results)] : [];
      this.say("solved", "Solved on the picture", `${promise(first)} It is ${length} long.`, ...more);
    } else if (first.trace && first.status === "unsolvable") {
      const cure = "If a wall was misread, rub it out with Erase; crosses mark the thinnest way through.";
      this.say("unsolvable", "No route", `The start reaches only the shaded part. ${cure}`);
    } else if (first.status === "solved") {
      this.say("solved", `Solved in ${counted(first.moves ?? 0, "move")}`, promise(first), table(results));
    } else if (first.status === "unsolvable") {
      const walls = first.remove?.length ? [wallList(first.remove)] : [];
      this.say("unsolvable", "No route", whyNot(first), ...walls, ...(results.length > 1 ? [table(results)] : []));
    } else {
      this.say("error", "Out of time", "Try fewer trials or a smaller maze.");
    }
  }
}

// What the search found, in words and figures.
import { announce, el } from "../dom.js";
import { onPixels, pitch } from "../editor/backdrop.js";
import { placeOf, routeOf } from "../maze.js";
import { figures } from "./forms.js";
import { describeChange } from "./no_route.js";
import { algorithmTitle, cellName, counted, number } from "./words.js";

/** @typedef {import("../maze.js").Result} Result */
/** @typedef {import("../maze.js").Maze} Maze */
/** @typedef {import("./no_route.js").Walls} Walls */

const LISTED = 6;

/** @param {import("../maze.js").Route} route */
const bendsOf = ({ waypoints }) => waypoints && Math.max(0, waypoints.length - 2);

/** @type {Record<string, (result: Result) => number | null | undefined>} */
const FIGURES = {
  Moves: (result) => (routeOf(result).waypoints ? null : routeOf(result).moves),
  Length: (result) => routeOf(result).length,
  Bends: (result) => bendsOf(routeOf(result)),
  Cost: (result) => routeOf(result).cost,
  "Cells explored": ({ explored, nearest, waypoints }) => (nearest || waypoints ? null : explored),
  "Corners explored": ({ explored, waypoints }) => waypoints && explored,
  "Worst walk, moves": (result) => result.worst?.moves,
  "Worst walk, cost": (result) => result.worst?.cost,
};

/** @param {Result[]} results */
function table(results) {
  const priced =
    results.map(routeOf).some(({ moves, length, cost }) => (length ?? moves) !== cost) ||
    results.some(({ worst }) => worst?.moves !== worst?.cost);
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

/** @param {Int32Array} path @param {Maze} maze */
const endOf = (path, maze) => cellName(placeOf(maze, path.at(-1) ?? 0).slice(-maze.shape.length), maze);

/** Which of several goals each route ends at. @param {Result[]} results @param {Maze} maze */
function goalsReached(results, maze) {
  if (maze.goals.length < 2) return "";
  const ends = results.map(({ path }) => endOf(path, maze));
  const [own, other = own] = ends;
  const rival = other === own ? "" : ` ${algorithmTitle(results[1].algorithm)} reaches the one at ${other}.`;
  return ` Of the ${number(maze.goals.length)} goals, it reaches the one at ${own}.${rival}`;
}

/** @param {Result} result */
function whyNot({ reached, remove, stopped_by, radius_limit, best_cost }) {
  const region = reached?.length ? `The start reaches only the ${counted(reached.length, "shaded cell")}. ` : "";
  if (stopped_by === "max_cost") return `${region}The cheapest route costs ${number(best_cost ?? 0)}.`;
  if (stopped_by === "radius") return `${region}Only a radius below ${number(radius_limit ?? 0)} gets through.`;
  if (!remove) return `${region}No smaller radius gets through either.`;
  if (!remove.length) return `${region}Removing walls would not help.`;
  return `${region}${counted(remove.length, "change")} would open a way:`;
}

/** @param {Result} result @param {Maze} maze */
function nearestEnd({ nearest }, maze) {
  return nearest ? `The nearest route ends at ${endOf(nearest.path, maze)}. ` : "";
}

/** @param {Walls} walls @param {Maze} maze */
function changeList(walls, maze) {
  const items = walls.slice(0, LISTED).map((wall) => describeChange(wall, maze));
  if (walls.length > LISTED) items.push(`and ${number(walls.length - LISTED)} more`);
  return el("ul", {}, ...items.map((item) => el("li", {}, item)));
}

/** @param {string} label @param {() => void} onclick */
const button = (label, onclick) => el("div", {}, el("button", { type: "button", onclick }, label));

/** @param {number[][]} line */
const lengthOf = (line) =>
  line.slice(1).reduce((sum, [down, across], at) => sum + Math.hypot(down - line[at][0], across - line[at][1]), 0);

export class ResultPanel {
  #clock = 0;

  /** @param {HTMLElement} container @param {(walls: Walls) => void} onopen makes the changes that open a way */
  constructor(container, onopen) {
    this.container = container;
    this.onopen = onopen;
  }

  /** @param {string} status @param {string} title @param {string} text @param {...HTMLElement} more */
  say(status, title, text, ...more) {
    const focused = this.container.contains(document.activeElement);
    clearInterval(this.#clock);
    this.container.dataset.status = status;
    this.container.ariaBusy = String(status === "working");
    this.container.replaceChildren(el("h2", {}, title), el("p", { class: "muted" }, text), ...more);
    if (focused) this.container.querySelector("button")?.focus();
    announce(`${title}. ${text}`);
  }

  /** The maze has changed, so what is offered here no longer fits it. */
  markStale() {
    this.container.ariaBusy = "true";
    this.container.querySelector("ul + div")?.toggleAttribute("inert", true);
  }

  /** No search knows how far it has to go, so this counts the seconds. @param {() => void} oncancel */
  showProgress(oncancel) {
    const [began, elapsed] = [performance.now(), el("span", { class: "muted" })];
    const progress = button("Cancel", oncancel);
    progress.append(" ", el("progress", { "aria-label": "Solving" }), " ", elapsed);
    this.say("working", "Solving…", "You can go on drawing.", progress);
    this.#clock = setInterval(() => (elapsed.textContent = `${Math.round((performance.now() - began) / 1000)} s`), 1000);
  }

  /** @param {() => void} onretry */
  showCancelled(onretry) {
    this.say("waiting", "Cancelled", "The search was stopped before it had an answer.", button("Solve again", onretry));
  }

  /** @param {Result[]} results @param {Maze} maze */
  show(results, maze) {
    const [first] = results;
    const { picture } = maze;
    if (picture && first.trace && first.status === "solved") {
      const length = counted(Math.round(lengthOf(first.trace) * pitch(picture.row_edges) * picture.shrink), "pixel");
      const more = results.length > 1 ? [table(results)] : [];
      this.say("solved", "Solved on the picture", `${promise(first)} It is ${length} long.${goalsReached(results, maze)}`, ...more);
    } else if (onPixels(maze) && first.remove?.length) {
      const cure = "If a wall was misread, rub it out with Erase; crosses mark the thinnest way through.";
      this.say("unsolvable", "No route", `${nearestEnd(first, maze)}The start reaches only the shaded part. ${cure}`);
    } else if (first.status === "solved") {
      const text = promise(first) + goalsReached(results, maze);
      const extent = first.waypoints ? counted(first.waypoints.length - 1, "line") : counted(first.moves ?? 0, "move");
      this.say("solved", `Solved in ${extent}`, text, table(results));
    } else if (first.status === "unsolvable") {
      const { remove } = first;
      const walls = remove?.length ? [changeList(remove, maze), button("Open the way", () => this.onopen(remove))] : [];
      const title = first.stopped_by === "max_cost" ? "Over the budget" : "No route";
      const more = results.length > 1 || first.nearest ? [table(results)] : [];
      this.say("unsolvable", title, nearestEnd(first, maze) + whyNot(first), ...walls, ...more);
    } else {
      const text = "The wall follower came back to where it began. A route may still exist; Trémaux can tell.";
      this.say("unknown", "Undecided", text, table(results));
    }
  }

  /** @param {string} text what is missing from the result on show, and why */
  addProblem(text) {
    this.container.append(el("p", { class: "problem" }, text));
  }
}

// Play mode: the user walks the maze from its start to a goal.
import { latest, toBase64 } from "../api.js";
import { announce, notify } from "../dom.js";
import { corridorCells } from "../editor/backdrop.js";
import { toWire } from "../maze.js";
import { sentence } from "../shell/words.js";
import { PlayPanel, describeMoves, verdict } from "./panel.js";
import { bestTime, keepTime } from "./records.js";
import { COMPASS, byCompass, moveByKey, moveTowards } from "./steering.js";
import { PlayView } from "./view.js";
import { Walk, courseFromWire } from "./walk.js";

/** @typedef {import("./steering.js").Move} Move */

const TICK = 100; // milliseconds
const PRICING_PAUSE = 200; // milliseconds; pricing sends the whole maze, so it waits for a pause

export class Play {
  #view = new PlayView(this);
  #panel = new PlayPanel(
    (point) => this.#take(byCompass(this.#moves)[point]),
    (move) => this.#take(move),
  );
  #askCourse = latest();
  #askCost = latest();
  /** @type {import("../maze.js").Maze | undefined} */ #maze;
  /** @type {import("./panel.js").Score | undefined} */ #score;
  #lean = 1;
  #pricing = 0;
  #ticking = 0;

  /** @param {HTMLElement} stage @param {HTMLElement} side */
  constructor(stage, side) {
    stage.append(this.#view.element);
    side.prepend(this.#panel.element);
    for (const part of [stage, this.#panel.element]) part.addEventListener("keydown", (event) => this.#press(event));
  }

  /** A walk goes on for as long as its maze is unchanged.
   * @param {import("../maze.js").Maze} maze @param {import("../editor/backdrop.js").Backdrop | null} backdrop */
  async show(maze, backdrop) {
    this.#ticking ||= window.setInterval(() => this.#panel.showTime(this.#score?.walk.seconds ?? 0), TICK);
    this.#view.show(maze, backdrop);
    if (maze === this.#maze && this.#score) return;
    [this.#maze, this.#score] = [maze, undefined];
    if (maze.start === null || !maze.goals.length) return this.#say("Nowhere to go", "Place a start and a goal in 2D first.");
    this.#say("Getting ready", "");
    try {
      const course = courseFromWire(await this.#askCourse("play", { maze: toWire(maze) }));
      await this.#begin(course, maze);
    } catch (error) {
      if (maze === this.#maze) this.#say("Cannot play", sentence(error));
    }
  }

  focus() {
    this.#view.canvas.focus();
  }

  hide() {
    this.#score?.walk.pause();
    clearInterval(this.#ticking);
    this.#ticking = 0;
  }

  restart() {
    if (this.#score && this.#maze) void this.#begin(this.#score.walk.course, this.#maze);
    this.focus();
  }

  /** Walk as far towards a point as the walls allow. @param {import("./steering.js").Point} point */
  approach(point) {
    const { moves } = this.#score?.walk ?? {};
    for (let move; (move = moveTowards(this.#moves, this.#view.from(point))); ) this.#score?.walk.step(move.cell);
    if (this.#score?.walk.moves !== moves) this.#moved();
  }

  /** A click on the walker changes level, onwards rather than back if there is a choice. */
  climb() {
    const climbs = this.#moves.filter(({ climb, x, y }) => climb && !x && !y);
    this.#take(climbs.find(({ cell }) => cell !== this.#score?.walk.cells.at(-2)) ?? climbs[0]);
  }

  get #moves() {
    return this.#score?.walk.choices.map((cell) => this.#view.moveTo(cell)) ?? [];
  }

  /** @param {import("./walk.js").Course} course @param {import("../maze.js").Maze} maze */
  async #begin(course, maze) {
    const record = await bestTime(course.id);
    if (maze !== this.#maze || maze.start === null) return;
    const priced = Boolean(maze.costs || maze.moveCosts || maze.diagonal || maze.spacing);
    this.#score = { walk: new Walk(course, maze.start, maze.goals), priced, cost: 0, record };
    this.#view.begin(this.#score.walk);
    this.#report();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const point = COMPASS.findIndex(({ keys }) => keys.includes(event.code));
    const way = { PageUp: 1, PageDown: -1 }[event.key];
    if (point >= 0) this.#head(point);
    else if (way) this.#take(this.#moves.find(({ climb, x, y }) => climb === way && !x && !y));
    else if (event.key.toLowerCase() === "r") this.restart();
    else return;
    event.preventDefault();
  }

  /** Where the cells are a picture's pixels, a key goes several at once. @param {number} point */
  #head(point) {
    const picture = this.#maze?.picture;
    const stride = picture && !picture.lattice ? corridorCells(picture) / 3 : 1;
    if (point % 4) this.#lean = point < 4 ? 1 : -1;
    for (let taken = 0; taken < stride; taken++) this.#take(moveByKey(this.#moves, point, this.#lean));
  }

  /** @param {Move | undefined} move */
  #take(move) {
    if (!this.#score || this.#score.walk.arrived) return;
    if (!move) return announce(`No way there. ${describeMoves(this.#moves)}`);
    this.#score.walk.step(move.cell);
    this.#moved();
  }

  #moved() {
    const score = this.#score;
    if (!score) return;
    const { walk } = score;
    if (walk.arrived) void keepTime(walk.course.id, walk.seconds);
    if (walk.arrived) score.cost = undefined;
    clearTimeout(this.#pricing);
    if (score.priced) this.#pricing = window.setTimeout(() => this.#price(score), walk.arrived ? 0 : PRICING_PAUSE);
    this.#view.follow();
    this.#report();
  }

  /** @param {import("./panel.js").Score} score */
  async #price(score) {
    if (!this.#maze || score !== this.#score) return;
    const path = toBase64(Int32Array.from(score.walk.cells));
    try {
      const { moves, cost } = await this.#askCost("walk", { maze: toWire(this.#maze), path });
      if (score !== this.#score || moves !== score.walk.moves) return;
      score.cost = cost;
      this.#report();
    } catch (error) {
      notify(sentence(error), "error");
    }
  }

  #report() {
    if (!this.#score) return;
    const [{ walk }, moves] = [this.#score, this.#moves];
    const focused = this.#panel.element.contains(document.activeElement);
    this.#panel.show(this.#score, moves);
    if (focused && !this.#panel.element.contains(document.activeElement)) this.focus(); // its button has gone
    if (walk.arrived) return this.#say("You made it", verdict(this.#score));
    if (!moves.length) return this.#say("Stuck", "No move leads out of this cell. Restart to try again.");
    if (walk.course.best) this.#say("Find the goal", "Walk to a star. The clock starts with your first move.");
    else this.#say("No route", "No goal can be reached from the start, but you can look around.");
    const opening = walk.moves ? "" : walk.course.best ? "Find the goal. " : "No route. ";
    announce(`${opening}${this.#view.describePlace()} ${describeMoves(moves)}`);
  }

  /** @param {string} heading @param {string} text */
  #say(heading, text) {
    this.#panel.say(heading, text, Boolean(this.#score));
    announce(`${heading}. ${text}`);
  }
}

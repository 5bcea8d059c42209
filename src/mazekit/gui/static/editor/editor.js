import { announce, el, notify } from "../dom.js";
import { geometryOf } from "../geometry.js";
import { History } from "../history.js";
import { emptyMaze, indexOf, placeOf } from "../maze.js";
import { counted } from "../shell/words.js";
import { aimEnd, backdropOf } from "./backdrop.js";
import { Camera } from "./camera.js";
import { changedLevel, sideEffects } from "./changes.js";
import { alike, copyOf, sameItems } from "./edits.js";
import { KEYS_HELP } from "./keyboard.js";
import { legendOf } from "./legend.js";
import { NO_GUIDES, ON_ROUTE } from "./overlay.js";
import { Playback } from "./playback.js";
import { resized, withLevel, withoutLevel } from "./reshape.js";
import { Stage } from "./stage.js";
import { Toolbar } from "./toolbar.js";
import { END_TOOLS, Stroke, TOOLS, objection, suits } from "./tools.js";
import { describeCell } from "./words.js";

/** @typedef {import("../maze.js").Maze} Maze */
/** @typedef {import("./tools.js").Point} Point */

/** The maze being edited, and all that the controls, pointers and keys can do to it. */
export class Editor {
  maze = emptyMaze([11, 15]);
  maxCells = Infinity;
  onchange = () => {};
  onneedrecord = () => {};
  onstep = () => {};
  level = 0;
  tool = "block";
  /** The column and row where the keyboard works. */
  cursor = { x: 0, y: 0 };
  camera = new Camera();
  /** @type {History<Maze>} */
  history = new History();
  playback = new Playback(
    () => this.#followSearch(),
    () => this.onneedrecord(),
  );
  #stage = new Stage(this);
  #toolbar = new Toolbar(this);
  #hint = el("span", { class: "editor-hint" });
  #legend = el("span", { class: "editor-legend" });
  /** @type {{stroke: Stroke, before: Maze} | null} */ #drawing = null;
  #untouched = true;
  #pictured = true;
  /** While the user is being asked for the ends, the tool moves on to the one that is missing. */
  #asking = false;
  #reportTimer = 0;

  /** @param {HTMLElement} container */
  constructor(container) {
    const root = el(
      "div",
      { class: "editor" },
      this.#toolbar.element,
      this.#stage.element,
      el("div", { class: "editor-status muted" }, this.#toolbar.costField, this.#hint, this.#stage.note, this.#legend),
      el("p", { id: "editor-keys", class: "visually-hidden" }, KEYS_HELP),
    );
    container.append(root);
    this.fit();
    this.#refresh();
  }

  /** @param {Maze} maze */
  load(maze) {
    this.endStroke();
    if (!this.#untouched) this.history.record(this.maze, true);
    [this.level, this.cursor.y, this.cursor.x] = placeOf(maze, maze.start ?? 0);
    this.#become(maze, true);
  }

  /** @param {import("../maze.js").Result[]} results */
  showResults(results, guides = NO_GUIDES) {
    this.#stage.show(results, guides);
    this.playback.offer(results);
    this.#explain();
  }

  /** The picture under the cells, if one is on show. */
  get backdrop() {
    return this.#pictured ? backdropOf(this.maze) : null;
  }

  /** @param {boolean} shown */
  showPicture(shown) {
    this.#pictured = shown;
    this.#explain();
    this.redraw();
  }

  #explain() {
    const results = this.#stage.overlays.map(({ result }) => result);
    this.#legend.replaceChildren(...legendOf(this.maze, results, this.#stage.guides, Boolean(this.backdrop)));
  }

  askForEnds() {
    const missing = this.maze.start === null ? "start" : this.maze.goals.length ? null : "goal";
    if (missing) this.choose(missing);
    this.#asking = missing !== null;
  }

  redraw() {
    this.#stage.redraw();
  }

  fit() {
    const { height, width } = geometryOf(this.maze);
    Object.assign(this.camera, { rows: height, cols: width }).fit();
    this.redraw();
  }

  /** @param {number} across @param {number} down */
  pan(across, down) {
    this.camera.pan(across * this.camera.ratio, down * this.camera.ratio);
    this.redraw();
  }

  /** @param {number} factor */
  zoom(factor, x = 0, y = 0) {
    const { width, height, ratio } = this.camera;
    this.camera.zoom(factor, width / 2 + x * ratio, height / 2 + y * ratio);
    this.redraw();
  }

  /** @param {string} tool */
  choose(tool) {
    if (!suits(tool, this.maze)) return;
    this.tool = tool;
    this.#asking = false;
    this.#refresh();
    announce(`${TOOLS.find(({ name }) => name === tool)?.label} tool`);
  }

  /** @param {number} level */
  showLevel(level) {
    this.endStroke();
    this.level = Math.max(0, Math.min(geometryOf(this.maze).levels - 1, level));
    this.#refresh();
    announce(`Level ${this.level}`);
  }

  addLevel() {
    if (!this.#fits(this.maze.levels + 1, this.maze.rows, this.maze.cols)) return;
    this.#commit(withLevel(this.maze));
    this.showLevel(this.maze.levels - 1);
  }

  removeLevel() {
    announce(`Removed level ${this.level}`);
    this.#commit(withoutLevel(this.maze, this.level));
  }

  /** @param {number} rows @param {number} cols */
  resize(rows, cols) {
    if (![rows, cols].every((side) => Number.isInteger(side) && side > 0)) {
      notify("Rows and columns must be whole numbers, from 1 up.", "error");
    } else if (this.#fits(this.maze.levels, rows, cols)) this.#commit(resized(this.maze, rows, cols));
  }

  /** @param {import("../history.js").Way} way */
  travel(way) {
    this.endStroke();
    const maze = this.history.travel(way, this.maze);
    if (maze) this.level = changedLevel(this.maze, maze, this.level);
    if (maze) this.#become(maze);
    announce(maze ? { undo: "Undone", redo: "Redone" }[way] : `Nothing to ${way}`);
  }

  /** @param {Point} point @param {boolean} [adding] */
  beginStroke(point, adding) {
    this.endStroke();
    const { cost } = this.#toolbar;
    const badCost = this.tool === "cost" && !cost.validity.valid;
    const refusal = badCost ? "Give a cost of 0 or more." : objection(this.tool, this.maze, this.level);
    if (refusal) return notify(refusal);
    const aimed = this.#aim(point, this.tool.endsWith("goal") ? this.maze.goals : []);
    if (!aimed) return notify("That was read as wall, or as outside the maze. Click in a corridor.");
    point = aimed;
    const before = this.maze;
    this.maze = copyOf(before);
    const stroke = new Stroke(this.maze, this.level, this.tool, cost.valueAsNumber, point, adding);
    this.#drawing = { stroke, before };
    if (stroke.first !== null) [, this.cursor.y, this.cursor.x] = placeOf(this.maze, stroke.first);
    this.#reportSoon();
  }

  /** @param {Point} point */
  extendStroke(point) {
    if (!this.#drawing) return;
    const { stroke } = this.#drawing;
    const { last } = stroke;
    const aimed = this.#aim(point, stroke.moved || stroke.first === null ? [] : [stroke.first]);
    if (aimed) stroke.extend(aimed);
    if (stroke.last !== last) this.#reportSoon();
  }

  endStroke() {
    if (!this.#drawing) return;
    const { stroke, before } = this.#drawing;
    stroke.finish();
    if (!alike(before, this.maze)) this.history.record(before);
    this.#become(this.maze);
    const remark = stroke.refusal ?? sideEffects(before, stroke);
    if (remark) notify(remark);
    if (this.#asking) this.askForEnds();
  }

  /** @param {Point} point @param {number[]} marks ends that a near miss counts as hitting */
  #aim(point, marks) {
    return this.maze.picture && END_TOOLS.includes(this.tool) ? aimEnd(this.maze, point, marks) : point;
  }

  cancelStroke() {
    if (this.#drawing) this.#become(this.#drawing.before);
  }

  /** @param {Point | null} point */
  hover(point) {
    const geometry = geometryOf(this.maze);
    const cell = point && this.tool !== "pan" ? geometry.cellAt(point, this.level) : null;
    const wall = point && this.tool === "wall" ? geometry.sideAt(point, this.level) : null;
    const cursor = cell === null ? null : { cell: wall?.cell ?? cell, side: wall?.side ?? null, strong: false };
    if (JSON.stringify(cursor) === JSON.stringify(this.#stage.cursor)) return;
    this.#stage.cursor = cursor;
    this.#refresh();
  }

  /** The cell where the keyboard works. If its place in the box is unused, the last cell before that. */
  get cursorCell() {
    let cell = indexOf(this.maze, [this.level, this.cursor.y, this.cursor.x]);
    while (this.maze.tiles?.sideBits(cell) === 0) cell--;
    return cell;
  }

  /** @param {number} index */
  moveCursor(index = this.cursorCell) {
    [, this.cursor.y, this.cursor.x] = placeOf(this.maze, index);
    this.#stage.cursor = { cell: index, side: null, strong: true };
    const { x, y } = geometryOf(this.maze).centre(index);
    this.camera.reveal(y - 0.5, x - 0.5);
    announce(describeCell(this.maze, index, Boolean((this.#stage.overlays.at(0)?.flags[index] ?? 0) & ON_ROUTE)));
    this.#refresh();
  }

  /** @param {number} levels @param {number} rows @param {number} cols */
  #fits(levels, rows, cols) {
    const fits = levels * rows * cols <= this.maxCells;
    const advice = "Use the command line for a bigger maze.";
    if (!fits) notify(`The editor holds at most ${counted(this.maxCells, "cell")}. ${advice}`, "error");
    return fits;
  }

  /** @param {Maze} maze */
  #commit(maze) {
    this.endStroke();
    this.history.record(this.maze);
    this.#become(maze);
  }

  /** The old route stays until the new one comes, unless its cells would mean others.
   * @param {Maze} maze */
  #become(maze, fresh = !sameItems(maze.shape, this.maze.shape) || maze.tiles !== this.maze.tiles) {
    this.maze = maze;
    this.#drawing = null;
    this.#untouched = false;
    this.level = Math.min(this.level, geometryOf(maze).levels - 1);
    if (!suits(this.tool, maze)) this.tool = "wall";
    this.cursor = { x: Math.min(this.cursor.x, maze.cols - 1), y: Math.min(this.cursor.y, maze.rows - 1) };
    if (fresh) {
      this.#stage.cursor = null;
      this.showResults([]);
      this.fit();
    }
    this.#refresh();
    this.#report();
  }

  /** Each report sends the whole maze to be solved, so a drag makes fewer of them in a big one. */
  #reportSoon() {
    this.redraw();
    this.#reportTimer ||= window.setTimeout(() => this.#report(), 40 + this.maze.blocked.length / 1000);
  }

  #report() {
    clearTimeout(this.#reportTimer);
    this.#reportTimer = 0;
    this.playback.forget();
    this.onchange();
  }

  /** Go to the level where the search is, once it has left this one for a while. */
  #followSearch() {
    const { step } = this.playback;
    const visited = this.#stage.overlays.at(0)?.result.visited;
    if (step && visited && step < visited.length && geometryOf(this.maze).levels > 1) {
      const recent = visited.subarray(Math.max(0, step - Math.ceil(visited.length / 25)), step);
      const area = this.maze.rows * this.maze.cols;
      if (!recent.some((cell) => Math.floor(cell / area) === this.level)) {
        this.level = Math.floor(visited[step - 1] / area);
        this.#toolbar.refresh();
      }
    }
    this.redraw();
    this.onstep();
  }

  #refresh() {
    this.#toolbar.refresh();
    this.#stage.element.dataset.tool = this.tool;
    const keys =
      this.tool === "wall"
        ? `Arrows move; ${this.maze.tiles ? "1 to 6, clockwise from the top," : "Shift with an arrow"} adds or removes the wall on that side.`
        : "Arrows move, Space uses the tool, Shift with an arrow draws.";
    const hint = TOOLS.find(({ name }) => name === this.tool)?.hint ?? "";
    this.#hint.textContent = this.#stage.cursor?.strong ? keys : hint;
    this.redraw();
  }
}

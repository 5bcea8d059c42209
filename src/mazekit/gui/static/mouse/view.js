// The maze with a mouse's run on it, or as much of it as an exploring mouse has seen.
import { cssColour, el } from "../dom.js";
import { cssOf, pixel, ramp, SHADES } from "../editor/colours.js";
import { wallWidth } from "../editor/ground.js";
import { drawEnds } from "../editor/marks.js";
import { NO_GUIDES } from "../editor/overlay.js";
import { Viewer } from "../editor/viewer.js";
import { steer } from "../gestures.js";
import { clamp } from "../numbers.js";
import { number } from "../shell/words.js";

/** Points are down, then across, in cells from the top left corner. A trace's points also have a speed.
 * @typedef {{trace: number[][], speeds: number[]}} Drive
 * @typedef {{walk: number[][], walls: number[][]}} Exploration Each wall is the move that finds it, and its middle.
 * @typedef {{drive?: Drive, shortest?: number[][], faults?: number[][], crashed?: boolean, exploration?: Exploration}} Shown */

const UNSEEN = 0.8; // how far the walls that the mouse has not seen are faded
const ARM = 0.16; // of a cross, in cells
const TRAIL = 10; // cells

export class MouseView extends Viewer {
  legend = el("div", { class: "mouse-legend muted" });
  /** @type {Shown} */ #shown = {};
  /** @type {number | null} */ #step = null;
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));

  constructor() {
    super();
    this.canvas.setAttribute("aria-label", "Maze with the mouse's run");
    this.canvas.removeAttribute("aria-describedby");
    steer(this.canvas, this, (across, down) => this.pan(across, down));
    window.addEventListener("themechange", () => this.show(this.#shown)); // for the legend's colours
  }

  /** @param {number | null} step how many cells of the exploration's walk have been entered; null for all */
  seek(step) {
    this.#step = step;
    this.redraw();
  }

  /** @param {Shown} shown */
  show(shown) {
    this.#shown = shown;
    const { drive, shortest, faults, exploration } = shown;
    const key = (/** @type {string} */ name, /** @type {string} */ label) => el("span", {}, el("span", { class: `mouse-key-${name}` }), label);
    const [slow, fast] = drive?.speeds.map(number) ?? [];
    const keys = [
      drive && el("span", {}, slow, key("speed", `${fast} m/s`)),
      shortest && key("shortest", "shortest route"),
      exploration && key("visited", "visited"),
      exploration && key("unseen", "wall not seen"),
      faults?.length && key("fault", shown.crashed ? "crash" : "breaks a rule"),
    ];
    this.legend.replaceChildren(...keys.filter((part) => part instanceof Node));
    const bar = /** @type {HTMLElement | null} */ (this.legend.querySelector(".mouse-key-speed"));
    if (bar) bar.style.background = `linear-gradient(90deg, ${cssColour("--speed").replaceAll(" ", ", ")})`;
    this.redraw();
  }

  draw() {
    const [context, { maze, camera, colours }] = [this.#context, this];
    const { drive, shortest, faults = [], exploration } = this.#shown;
    const scene = { maze, camera, colours, level: 0, backdrop: null, overlay: null, guides: NO_GUIDES, step: null, finished: true, cursor: null };
    const walked = exploration?.walk.slice(0, Math.max(1, this.#step ?? Infinity)) ?? [];
    const exploring = walked.length < (exploration?.walk.length ?? 0);
    this.pane.draw(scene);
    this.#inCells(() => {
      if (exploration) this.#drawKnown(walked, exploration.walls);
      if (shortest) this.#stroke([shortest], colours.css.worst, 0.06, 1, [0.12, 0.16]);
      if (drive && !exploring) this.#drawDrive(drive);
    });
    if (drive || exploration) drawEnds(context, scene);
    this.#inCells(() => {
      if (exploring) this.#drawMouse(walked);
      const crosses = faults.flatMap(([down, across]) => [-ARM, ARM].map((lean) => [[down - ARM, across - lean], [down + ARM, across + lean]]));
      this.#stroke(crosses, colours.css.floor, 0.17, 4);
      this.#stroke(crosses, colours.css.remove, 0.08, 2);
    });
  }

  /** Draw with points as the server gives them. @param {() => void} paint */
  #inCells(paint) {
    const [context, { cell, left, top }] = [this.#context, this.camera];
    context.save();
    context.setTransform(0, cell, cell, 0, left, top);
    context.lineCap = context.lineJoin = "round";
    paint();
    context.restore();
  }

  /** @param {Drive} drive */
  #drawDrive({ trace, speeds: [slow, fast] }) {
    const shades = ramp(cssColour("--speed").split(" ").map(pixel));
    this.#stroke([trace], this.colours.css.floor, 0.3, 4);
    trace.slice(1).forEach((point, at) => {
      const share = ((point[2] + trace[at][2]) / 2 - slow) / (fast - slow) || 0;
      this.#stroke([[trace[at], point]], cssOf(shades[clamp(Math.floor(share * SHADES), 0, SHADES - 1)]), 0.22, 2.5);
    });
  }

  /** Fade the whole maze, then bring back what the mouse knows. @param {number[][]} walked @param {number[][]} walls */
  #drawKnown(walked, walls) {
    const [context, { css }, { rows, cols }] = [this.#context, this.colours, this.maze];
    Object.assign(context, { fillStyle: css.floor, globalAlpha: UNSEEN }).fillRect(0, 0, rows, cols);
    context.beginPath();
    for (const [down, across] of walked) context.rect(down - 0.5, across - 0.5, 1, 1);
    Object.assign(context, { fillStyle: cssColour("--wave"), globalAlpha: 0.22 }).fill();
    Object.assign(context, { globalAlpha: 1, lineCap: "square" });
    const seen = walls.filter(([move]) => move < walked.length);
    const sides = seen.map(([, down, across]) => [-0.5, 0.5].map((half) => (down % 1 ? [down + half, across] : [down, across + half])));
    const border = [[0, 0], [0, cols], [rows, cols], [rows, 0], [0, 0]];
    this.#stroke([...sides, border], css.wall, wallWidth(this.camera.cell) / this.camera.cell, 1);
    context.lineCap = "round";
  }

  /** @param {number[][]} walked */
  #drawMouse(walked) {
    const [{ css }, here] = [this.colours, walked[walked.length - 1]];
    this.#stroke([walked.slice(-TRAIL)], css.route, 0.12, 1.5);
    this.#stroke([[here, here]], css.text, 0.62, 10);
    this.#stroke([[here, here]], css.route, 0.48, 7);
  }

  /** @param {number[][][]} lines @param {string} colour @param {number} width in cells
   * @param {number} least in CSS pixels @param {number[]} [dashes] */
  #stroke(lines, colour, width, least, dashes = []) {
    const context = this.#context;
    context.beginPath();
    for (const line of lines) {
      if (line.length) context.moveTo(line[0][0], line[0][1] + 1e-4); // a line of no length would not be drawn
      for (const [down, across] of line.slice(1)) context.lineTo(down, across);
    }
    context.setLineDash(dashes);
    context.strokeStyle = colour;
    context.lineWidth = Math.max(width, (least * this.camera.ratio) / this.camera.cell);
    context.stroke();
  }
}

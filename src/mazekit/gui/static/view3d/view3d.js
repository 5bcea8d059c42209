// The 3D view: a canvas and its controls.
import { group, iconButton } from "../buttons.js";
import { el } from "../dom.js";
import { crossMeaning } from "../editor/legend.js";
import { steer, zoomButtons } from "../gestures.js";
import { Camera, Projection } from "./camera.js";
import { Model } from "./model.js";
import { Scene } from "./scene.js";

/** @typedef {import("../maze.js").Maze} Maze */
/** @typedef {import("../maze.js").Result} Result */

const KEY = { start: "●", goal: "★", route: "➤", up: "▲", down: "▼", leaves: "●", arrives: "○" };
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HELP = "Drag to turn, scroll or pinch to zoom, Shift-drag to move. Keys: arrows + − 0";

export class View3D {
  #camera = new Camera();
  #canvas = el("canvas", { tabindex: "0", role: "application", "aria-label": `3D view of the maze. ${HELP}` });
  #note = el("p", { class: "view3d-note", role: "status" });
  #spread = el("input", { type: "range", min: "0", max: "100", value: "70", oninput: () => this.#redraw() });
  #levels = el("input", { type: "range", min: "1", max: "1", oninput: () => this.#redraw() });
  #key = Object.entries(KEY).map(([name, sign]) => el("span", {}, el("b", { class: name }, sign), name));
  #removeKey = el("span");
  #sliders = el(
    "div",
    { class: "view3d-sliders" },
    el("label", {}, "Spread", this.#spread),
    el("label", {}, "Levels shown", this.#levels),
  );
  /** @type {{maze: Maze, result: Result | null} | null} */
  #shown = null;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {number | null} */
  #step = null;
  #waiting = false;

  /** @param {HTMLElement} container */
  constructor(container) {
    const turns = group(
      "Turn",
      iconButton("clockwise", "Turn left", () => this.#turn(Math.PI / 8, 0)),
      iconButton("anticlockwise", "Turn right", () => this.#turn(-Math.PI / 8, 0)),
    );
    const toolbar = el("div", { class: "toolbar" }, turns, this.#sliders, zoomButtons(this, "Reset view"));
    const stage = el("div", { class: "view3d-stage" }, this.#canvas, this.#note);
    const key = el("p", { class: "muted" }, ...this.#key, this.#removeKey, el("span", {}, HELP));
    container.append(el("div", { class: "view3d" }, toolbar, stage, key));
    steer(this.#canvas, this, (across, down, event) => this.#drag(across, down, event.shiftKey || event.buttons > 1));
    this.#canvas.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.#drag(20 * arrow[0], 20 * arrow[1], event.shiftKey);
    });
    new ResizeObserver(() => this.#redraw()).observe(stage);
    window.addEventListener("themechange", () => {
      this.#scene = null;
      this.#redraw();
    });
  }

  /** @param {Maze} maze @param {Result | null} result */
  show(maze, result) {
    const { levels, rows, cols } = maze;
    const { size } = this.#camera;
    if (levels !== size.levels || rows !== size.rows || cols !== size.cols) {
      this.#camera.size = { levels, rows, cols };
      this.#camera.reset();
      this.#levels.max = String(levels);
      this.#levels.value = String(levels);
    }
    for (const part of [this.#sliders, ...this.#key.slice(3)]) part.hidden = levels === 1;
    this.#removeKey.replaceChildren(el("b", { class: "remove" }, "✕"), crossMeaning(maze));
    this.#removeKey.hidden = !result?.remove?.length;
    this.#shown = { maze, result };
    this.#scene = null;
    this.#redraw();
  }

  /** @param {number | null} step how many of the search's visits to show; null for the bare result */
  showSearch(step) {
    this.#step = step;
    this.#redraw();
  }

  /** @param {number} across @param {number} down */
  pan(across, down) {
    this.#camera.pan(across, down);
    this.#redraw();
  }

  /** @param {number} factor */
  zoom(factor, x = 0, y = 0) {
    this.#camera.zoom(factor, x, y);
    this.#redraw();
  }

  fit() {
    this.#camera.reset();
    this.#redraw();
  }

  /** @param {number} yaw @param {number} pitch */
  #turn(yaw, pitch) {
    this.#camera.turn(yaw, pitch);
    this.#redraw();
  }

  /** @param {number} across @param {number} down @param {boolean} sliding */
  #drag(across, down, sliding) {
    if (sliding) this.pan(across, down);
    else this.#turn(-across / 120, down / 180);
  }

  #redraw() {
    if (this.#waiting) return;
    this.#waiting = true;
    requestAnimationFrame(() => {
      this.#waiting = false;
      this.#draw();
    });
  }

  #draw() {
    const canvas = this.#canvas;
    const { clientWidth: width, clientHeight: height } = canvas;
    const context = canvas.getContext("2d");
    if (!this.#shown || !context || !width || !height) return;
    this.#scene ??= new Scene(new Model(this.#shown.maze), this.#shown.result);
    const density = Math.min(2, devicePixelRatio);
    canvas.width = Math.round(width * density);
    canvas.height = Math.round(height * density);
    context.scale(density, density);
    this.#camera.spread = this.#spread.valueAsNumber / 100;
    const view = new Projection(this.#camera, width, height);
    const note = this.#scene.draw(context, view, this.#levels.valueAsNumber, this.#step).join(" ");
    if (this.#note.textContent !== note) this.#note.textContent = note;
  }
}

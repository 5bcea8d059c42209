// The 3D view: a canvas and its controls.
import { el } from "../dom.js";
import { Camera, Projection } from "./camera.js";
import { steer } from "./gestures.js";
import { Model } from "./model.js";
import { Scene } from "./scene.js";

/** @typedef {import("../maze.js").Maze} Maze */
/** @typedef {import("../maze.js").Result} Result */

const KEY = { start: "●", goal: "★", route: "━", up: "▲", down: "▼" };
const HELP = "Drag to turn, scroll or pinch to zoom, Shift-drag to move. Keys: arrows + − 0";

export class View3D {
  #camera = new Camera();
  #canvas = el("canvas", { tabindex: "0", role: "application", "aria-label": `3D view of the maze. ${HELP}` });
  #note = el("p", { class: "view3d-note", role: "status" });
  #spread = el("input", { type: "range", min: "0", max: "100", value: "70", oninput: () => this.#redraw() });
  #floors = el("input", { type: "range", min: "1", max: "1", oninput: () => this.#redraw() });
  #key = Object.entries(KEY).map(([name, sign]) => el("span", {}, el("b", { class: name }, sign), name));
  #sliders = [el("label", {}, "Spread", this.#spread), el("label", {}, "Floors shown", this.#floors)];
  /** @type {{maze: Maze, result: Result | null} | null} */
  #shown = null;
  /** @type {Scene | null} */
  #scene = null;
  #waiting = false;

  /** @param {HTMLElement} container */
  constructor(container) {
    const camera = this.#camera;
    /** @param {string} text @param {string} name @param {() => void} act */
    const button = (text, name, act) => {
      const onclick = () => {
        act();
        this.#redraw();
      };
      return el("button", { type: "button", "aria-label": name, title: name, onclick }, text);
    };
    const toolbar = el(
      "div",
      { class: "toolbar" },
      button("↻", "Turn left", () => camera.turn(Math.PI / 8, 0)),
      button("↺", "Turn right", () => camera.turn(-Math.PI / 8, 0)),
      button("−", "Zoom out", () => camera.zoom(1 / 1.5)),
      button("+", "Zoom in", () => camera.zoom(1.5)),
      button("Reset view", "Reset view", () => camera.reset()),
      ...this.#sliders,
    );
    const stage = el("div", { class: "view3d-stage" }, this.#canvas, this.#note);
    container.append(el("div", { class: "view3d" }, toolbar, stage, el("p", { class: "muted" }, ...this.#key, el("span", {}, HELP))));
    steer(this.#canvas, camera, () => this.#redraw());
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
      this.#floors.max = String(levels);
      this.#floors.value = String(levels);
    }
    for (const part of [...this.#sliders, ...this.#key.slice(-2)]) part.hidden = levels === 1;
    this.#shown = { maze, result };
    this.#scene = null;
    this.#redraw();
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
    const note = this.#scene.draw(context, view, this.#floors.valueAsNumber).join(" ");
    if (this.#note.textContent !== note) this.#note.textContent = note;
  }
}

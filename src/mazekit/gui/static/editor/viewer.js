import { geometryOf } from "../geometry.js";
import { emptyMaze } from "../maze.js";
import { Camera } from "./camera.js";
import { readColours } from "./colours.js";
import { Pane } from "./pane.js";

/** A maze to look at, not to edit, drawn at most once a frame. A subclass gives `draw`. */
export class Viewer {
  pane = new Pane();
  canvas = this.pane.canvas;
  camera = new Camera();
  colours = readColours();
  maze = emptyMaze([1, 1]);
  geometry = geometryOf(this.maze);
  #frame = 0;

  constructor() {
    new ResizeObserver(() => this.redraw()).observe(this.pane.frame);
    window.addEventListener("themechange", () => {
      this.colours = readColours();
      this.redraw();
    });
  }

  /** @param {import("../maze.js").Maze} maze */
  load(maze) {
    [this.maze, this.geometry] = [maze, geometryOf(maze)];
    this.#measure();
    this.fit();
  }

  fit() {
    Object.assign(this.camera, { rows: this.geometry.height, cols: this.geometry.width }).fit();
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

  redraw() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#measure();
      this.draw();
    });
  }

  draw() {}

  #measure() {
    const [camera, ratio, box] = [this.camera, window.devicePixelRatio, this.pane.frame.getBoundingClientRect()];
    const [width, height] = [Math.floor(box.width * ratio), Math.floor(box.height * ratio)];
    if (width && height && (width !== camera.width || height !== camera.height)) camera.resize(width, height, ratio);
  }
}

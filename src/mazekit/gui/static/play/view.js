// The maze as the walker sees it, drawn by the editor's pane, and the pointers that steer the walker.
import { el } from "../dom.js";
import { corridorCells, onPixels } from "../editor/backdrop.js";
import { NO_GUIDES, overlayOf } from "../editor/overlay.js";
import { Viewer } from "../editor/viewer.js";
import { steer, zoomButtons } from "../gestures.js";
import { placeOf, resultFromWire } from "../maze.js";
import { cellName, sentence } from "../shell/words.js";

/** @typedef {import("../geometry.js").Point} Point */

const SMALLEST_CORRIDOR = 12; // CSS pixels; a maze that would be finer starts zoomed in
const LOOK_AHEAD = 0.2; // the share of the view that is kept between the walker and its edge
const TREMBLE = 8; // CSS pixels that a pointer may move and still be a click

export class PlayView extends Viewer {
  #level = el("span", { class: "play-level" });
  /** @type {import("../editor/backdrop.js").Backdrop | null} */ #backdrop = null;
  /** @type {import("./walk.js").Walk | undefined} */ #walk;

  /** @param {import("./play.js").Play} play */
  constructor(play) {
    super();
    const restart = el("button", { type: "button", title: "Restart (R)", onclick: () => play.restart() }, "Restart");
    const bar = el("div", { class: "toolbar" }, restart, this.#level, zoomButtons(this));
    this.element = el("div", { class: "play-view" }, bar, this.pane.element);
    this.canvas.setAttribute("aria-label", "Maze to walk");
    this.canvas.setAttribute("aria-describedby", "play-keys");
    this.#watchPointers(play);
  }

  /** @param {import("../maze.js").Maze} maze @param {import("../editor/backdrop.js").Backdrop | null} backdrop */
  show(maze, backdrop) {
    this.#backdrop = backdrop;
    if (maze === this.maze) return this.redraw();
    this.#walk = undefined;
    this.load(maze);
  }

  /** @param {import("./walk.js").Walk} walk */
  begin(walk) {
    this.#walk = walk;
    const growth = (SMALLEST_CORRIDOR * this.camera.ratio) / (this.camera.cell * this.#corridor);
    if (growth > 1) this.zoom(1.5 * growth);
    this.follow();
  }

  /** Keep the walker in sight, with some of the way ahead. */
  follow() {
    const camera = this.camera;
    if (this.#walk && !camera.fitted) {
      const { x, y } = this.geometry.centre(this.#walk.cell);
      /** @param {number} edge @param {number} place @param {number} size @param {number} room */
      const shift = (edge, place, size, room) => {
        const [at, margin] = [edge + place * camera.cell, 4 * camera.ratio];
        const [before, after] = [place, size - place].map((left) => Math.min(LOOK_AHEAD * room, left * camera.cell + margin));
        return Math.max(0, before - at) + Math.min(0, room - after - at);
      };
      const { width, height } = this.geometry;
      camera.pan(shift(camera.left, x, width, camera.width), shift(camera.top, y, height, camera.height));
    }
    this.redraw();
  }

  /** A point as measured from the walker. @param {Point} point */
  from({ x, y }) {
    const here = this.geometry.centre(this.#walk?.cell ?? 0);
    return { x: x - here.x, y: y - here.y };
  }

  /** @param {number} cell @returns {import("./steering.js").Move} */
  moveTo(cell) {
    return { cell, ...this.from(this.geometry.centre(cell)), climb: this.geometry.levelOf(cell) - this.#levelShown };
  }

  describePlace() {
    const place = placeOf(this.maze, this.#walk?.cell ?? 0).slice(-this.maze.shape.length);
    return sentence(cellName(place, this.maze));
  }

  /** @param {number} factor */
  zoom(factor, x = 0, y = 0) {
    super.zoom(factor, x, y);
    if (!x && !y) this.follow(); // a key or button names no place to zoom on
  }

  get #levelShown() {
    return this.geometry.levelOf(this.#walk?.cell ?? 0);
  }

  /** Its width, in cells. */
  get #corridor() {
    return this.maze.picture && onPixels(this.maze) ? corridorCells(this.maze.picture) : 1;
  }

  /** One pointer leads the walker. Two fingers, or another button, move the view.
   * @param {import("./play.js").Play} play */
  #watchPointers(play) {
    const [canvas, camera] = [this.canvas, this.camera];
    let [panning, travelled] = [false, 0];
    const point = (/** @type {MouseEvent} */ event) => {
      const box = canvas.getBoundingClientRect();
      return camera.point({ x: (event.clientX - box.left) * camera.ratio, y: (event.clientY - box.top) * camera.ratio });
    };
    canvas.addEventListener("pointerdown", (event) => {
      [panning, travelled] = [!event.isPrimary || event.button !== 0, 0];
    });
    canvas.addEventListener("pointerup", (event) => {
      if (panning) return;
      const { x, y } = this.from(point(event));
      if (travelled < TREMBLE && Math.hypot(x, y) < 0.5) play.climb();
      else play.approach(point(event));
    });
    steer(canvas, this, (across, down, event) => {
      travelled += Math.hypot(across, down);
      if (panning) this.pan(across, down);
      else if (travelled >= TREMBLE) for (const move of [...(event.getCoalescedEvents?.() ?? []), event]) play.approach(point(move));
    });
  }

  draw() {
    const [maze, walk, level] = [this.maze, this.#walk, this.#levelShown];
    // The trail is drawn as a search's route, and the best route as the grey one beside it.
    const best = walk?.arrived && !walk.tookBest ? walk.course.best : null;
    const result = { ...resultFromWire({}), path: Int32Array.from(walk?.trail ?? []), worst: best };
    const overlay = overlayOf(/** @type {import("../maze.js").Result} */ (result), maze.blocked.length);
    const view = { maze, level, camera: this.camera, colours: this.colours, backdrop: this.#backdrop };
    this.pane.draw({ ...view, overlay, guides: NO_GUIDES, step: null, finished: true, cursor: null });
    this.#level.textContent = this.geometry.levels > 1 ? `Level ${level}` : "";
    if (walk) this.#drawWalker(walk.cell);
  }

  /** Under a bridge only the walker's outline shows. @param {number} cell */
  #drawWalker(cell) {
    const context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    const [{ left, top, cell: scale, ratio }, { x, y }, { css }] = [this.camera, this.geometry.centre(cell), this.colours];
    const radius = Math.max(0.3 * scale, 5 * ratio);
    const covered = this.geometry.isCovered(cell);
    context.beginPath();
    context.arc(left + x * scale, top + y * scale, radius, 0, 2 * Math.PI);
    context.fillStyle = css.route;
    if (!covered) context.fill();
    context.strokeStyle = covered ? css.route : css.text;
    context.lineWidth = radius / 4;
    context.stroke();
  }
}

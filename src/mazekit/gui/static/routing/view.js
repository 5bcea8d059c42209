// The board's canvas: its camera, and what the pointer and the keys do on it.
import { announce, el } from "../dom.js";
import { Camera } from "../editor/camera.js";
import { readColours } from "../editor/colours.js";
import { steer } from "../gestures.js";
import { clamp } from "../numbers.js";
import { Layout } from "./layout.js";
import { groundOf, Painter, RULED } from "./painting.js";
import { Stroke } from "./stroke.js";
import { cellText } from "./words.js";

/** @typedef {import("./board.js").Wires} Wires */

/** Levels, rows, columns. @type {Record<string, number[]>} */
const STEPS = {
  ArrowUp: [0, -1, 0],
  ArrowDown: [0, 1, 0],
  ArrowLeft: [0, 0, -1],
  ArrowRight: [0, 0, 1],
  PageUp: [1, 0, 0],
  PageDown: [-1, 0, 0],
};
const CLICK = 4; // CSS pixels; a pointer that strays further is dragging

export class View {
  canvas = el("canvas", { tabindex: "0", role: "application", "aria-label": "Board of nets", "aria-describedby": "routing-help" });
  node = el("div", { class: "routing-view" }, this.canvas);
  readout = el("span", { class: "routing-readout" });
  camera = new Camera(RULED); // rounding smaller cells would waste up to a third of the room
  /** @type {Layout | null} */ layout = null;
  /** @type {import("./painting.js").Shown} */ #shown = { wires: [], contested: [], marksUnrouted: false, chosen: null };
  /** @type {Wires} What a stroke or a click finds, even while a round is on show. */ #wires = [];
  /** @type {Stroke | null} */ #stroke = null;
  /** @type {{key: string, image: ImageData} | null} */ #ground = null;
  #colours = readColours();
  #cursor = 0;
  #keyed = false;
  #strayed = 0;
  #frame = 0;

  /** @param {(wires: Wires) => void} onlay called when a wire is put down */
  constructor(onlay) {
    this.onlay = onlay;
    const { canvas } = this;
    steer(canvas, this, (across, down) => {
      this.#strayed += Math.hypot(across, down);
      if (!this.#stroke) this.pan(across, down);
    });
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#point(this.#cellUnder(event)));
    canvas.addEventListener("pointerup", (event) => this.#release(event));
    canvas.addEventListener("pointercancel", () => this.#hold(null));
    canvas.addEventListener("pointerleave", () => this.#point(null));
    canvas.addEventListener("keydown", (event) => this.#key(event) && event.preventDefault());
    canvas.onblur = () => {
      this.#keyed = false;
      this.#putDown();
    };
    new ResizeObserver(() => this.layout && this.#arrange(this.layout.board)).observe(this.node);
    window.addEventListener("themechange", () => {
      [this.#colours, this.#ground] = [readColours(), null];
      this.#redraw();
    });
  }

  /** @param {import("./board.js").Board} board @param {Wires} wires
   * @param {Omit<import("./painting.js").Shown, "chosen">} shown */
  show(board, wires, shown) {
    const isNew = board !== this.layout?.board;
    [this.#wires, this.#stroke] = [wires, null];
    this.#shown = { ...shown, chosen: isNew ? null : this.#shown.chosen };
    if (!isNew) return this.#redraw();
    this.camera.fitted = true;
    this.#cursor = board.nets[0].pins[0];
    this.readout.textContent = "";
    this.#arrange(board);
  }

  /** @param {number} across @param {number} down */
  pan(across, down) {
    this.camera.pan(across * this.camera.ratio, down * this.camera.ratio);
    this.#redraw();
  }

  /** @param {number} factor */
  zoom(factor, x = 0, y = 0) {
    const { width, height, ratio } = this.camera;
    this.camera.zoom(factor, width / 2 + x * ratio, height / 2 + y * ratio);
    this.#redraw();
  }

  fit() {
    this.camera.fit();
    this.#redraw();
  }

  /** @param {import("./board.js").Board} board */
  #arrange(board) {
    const [{ clientWidth: width, clientHeight: height }, ratio] = [this.node, window.devicePixelRatio];
    if (this.camera.fitted || !this.layout) this.layout = new Layout(board, width, height);
    if (!width || !height) return;
    Object.assign(this.camera, { rows: this.layout.rows, cols: this.layout.cols });
    this.camera.resize(Math.round(width * ratio), Math.round(height * ratio), ratio);
    Object.assign(this.canvas, { width: this.camera.width, height: this.camera.height });
    this.#ground = null;
    this.#draw();
  }

  #redraw() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #draw() {
    const { layout, camera } = this;
    if (!layout) return;
    const pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    const [stage, key] = [{ layout, camera, colours: this.#colours }, String([camera.left, camera.top, camera.cell])];
    if (this.#ground?.key !== key) this.#ground = { key, image: groundOf(stage) };
    pen.putImageData(this.#ground.image, 0, 0);
    const shown = this.#stroke ? { ...this.#shown, wires: this.#stroke.wires } : this.#shown;
    new Painter(pen, stage).paint(shown, this.#keyed ? this.#cursor : null);
  }

  /** @param {PointerEvent} event */
  #cellUnder({ offsetX, offsetY }) {
    const { ratio } = this.camera;
    return this.layout?.cellAt(this.camera.point({ x: offsetX * ratio, y: offsetY * ratio })) ?? null;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const cell = this.#cellUnder(event);
    this.#putDown();
    this.#keyed = false;
    this.#strayed = event.isPrimary ? 0 : Infinity;
    if (cell !== null && event.isPrimary && !event.button && !event.shiftKey) this.#pickUp(cell);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (this.#stroke) this.#putDown();
    else if (this.#strayed <= CLICK) this.#choose(this.#cellUnder(event));
  }

  /** @param {number | null} cell */
  #point(cell) {
    if (!this.layout) return;
    this.readout.textContent = cell === null ? "" : cellText(this.layout.board, cell, this.#wires);
    if (cell === null || !this.#stroke || this.#keyed) return;
    this.#stroke.reach(cell);
    this.#redraw();
  }

  /** @param {Stroke | null} stroke */
  #hold(stroke) {
    this.#stroke = stroke;
    this.#redraw();
  }

  /** @param {number} cell */
  #pickUp(cell) {
    const board = this.layout?.board;
    const net = board?.isPuzzle ? board.netIn(cell, this.#wires) : null;
    if (board && net !== null) this.#hold(new Stroke(board, this.#wires, net, cell));
  }

  #putDown() {
    const stroke = this.#stroke;
    this.#hold(null);
    if (stroke) this.onlay(stroke.wires);
  }

  /** Make a net stand out, to follow it through the levels. @param {number | null} cell */
  #choose(cell) {
    const board = this.layout?.board;
    const net = board && !board.isPuzzle && cell !== null ? board.netIn(cell, this.#wires) : null;
    this.#shown.chosen = net === this.#shown.chosen ? null : net;
    this.#redraw();
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether it meant anything */
  #key({ key, ctrlKey, metaKey, altKey }) {
    const { layout } = this;
    if (!layout || ctrlKey || metaKey || altKey) return false;
    if (Object.hasOwn(STEPS, key)) this.#step(layout, STEPS[key]);
    else if (key === "Escape") {
      this.#hold(null);
      this.#choose(null);
    } else if (key !== "Enter" && key !== " ") return false;
    else if (this.#stroke) this.#putDown();
    else if (layout.board.isPuzzle) this.#pickUp(this.#cursor);
    else this.#choose(this.#cursor);
    this.#keyed = true;
    this.readout.textContent = cellText(layout.board, this.#cursor, this.#stroke?.wires ?? this.#wires);
    announce(this.readout.textContent);
    this.#redraw();
    return true;
  }

  /** @param {Layout} layout @param {number[]} step */
  #step(layout, step) {
    const [{ board }, stroke] = [layout, this.#stroke];
    const target = board.cellAt(board.placeOf(this.#cursor).map((at, axis) => clamp(at + step[axis], 0, board.sent.shape[axis] - 1)));
    stroke?.reach(target);
    this.#cursor = stroke?.head ?? target;
    if (stroke && board.joins(stroke.cells)) this.#putDown();
    const [row, col] = layout.spotOf(this.#cursor);
    this.camera.reveal(row, col);
  }
}

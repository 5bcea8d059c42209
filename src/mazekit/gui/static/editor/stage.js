import { algorithmTitle } from "../shell/words.js";
import { el } from "../dom.js";
import { geometryOf } from "../geometry.js";
import { readColours } from "./colours.js";
import { watchKeys } from "./keyboard.js";
import { waveFont } from "./labels.js";
import { NO_GUIDES, isFinished, overlayOf } from "./overlay.js";
import { Pane } from "./pane.js";
import { watchPointers } from "./pointer.js";
import { describeResult } from "./words.js";

const CAPTION = 24; // pixels

/** One pane, or two that share a camera, drawn at most once a frame. */
export class Stage {
  /** @type {import("./overlay.js").Overlay[]} */ overlays = [];
  guides = NO_GUIDES;
  note = el("span", { hidden: true }, "Zoom in for the distances.");
  /** @type {import("./overlay.js").Scene["cursor"]} */ cursor = null;
  #panes = [new Pane(), new Pane()];
  #colours = readColours();
  #frame = 0;
  element = el("div", { class: "editor-stage" }, this.#panes[0].element);

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    for (const { canvas } of this.#panes) {
      watchPointers(canvas, editor);
      watchKeys(canvas, editor);
    }
    new ResizeObserver(() => this.#draw()).observe(this.element);
    window.addEventListener("resize", () => this.redraw());
    window.addEventListener("themechange", () => {
      this.#colours = readColours();
      this.redraw();
    });
  }

  /** @param {import("../maze.js").Result[]} results @param {import("./overlay.js").Guides} guides */
  show(results, guides) {
    this.guides = guides;
    this.overlays = results.map((result) => overlayOf(result, this.editor.maze.blocked.length));
    const second = this.#panes[1].element;
    if (results.length < 2) second.remove();
    else if (!second.parentNode) this.element.append(second);
    this.element.classList.toggle("editor-pair", results.length > 1);
    this.redraw();
  }

  redraw() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  /** Two panes stand side by side, unless one above the other gives clearly larger cells. */
  #arrange() {
    const { height: rows, width: cols } = geometryOf(this.editor.maze);
    const { clientWidth: width, clientHeight: height } = this.element;
    const cell = (/** @type {number} */ wide, /** @type {number} */ high) => Math.min(wide / cols, (high - CAPTION) / rows);
    this.element.classList.toggle("editor-stacked", cell(width, height / 2) > 1.1 * cell(width / 2, height));
  }

  #draw() {
    const { maze, level, camera, playback, backdrop } = this.editor;
    const ratio = window.devicePixelRatio;
    this.#arrange();
    const box = this.#panes[0].frame.getBoundingClientRect();
    const [width, height] = [Math.floor(box.width * ratio), Math.floor(box.height * ratio)];
    if (!width || !height) return;
    if (width !== camera.width || height !== camera.height) camera.resize(width, height, ratio);
    const { step } = playback;
    const tooSmall = this.overlays.some(({ result: { waves } }) => waves && !waveFont(waves, camera.cell / ratio));
    this.note.hidden = !tooSmall || playback.step === null || Boolean(backdrop);
    this.#panes.slice(0, Math.max(1, this.overlays.length)).forEach((pane, at) => {
      const overlay = this.overlays.at(at) ?? null;
      const finished = isFinished(overlay, step);
      const { cursor, guides } = this;
      pane.draw({ maze, level, camera, colours: this.#colours, backdrop, overlay, guides, step, finished, cursor });
      if (!overlay || this.overlays.length < 2) return;
      const { result } = overlay;
      pane.caption.replaceChildren(el("strong", {}, algorithmTitle(result.algorithm)), ` ${describeResult(result, step)}`);
    });
  }
}

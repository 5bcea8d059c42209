import { algorithmTitle } from "../shell/words.js";
import { el } from "../dom.js";
import { readColours } from "./colours.js";
import { watchKeys } from "./keyboard.js";
import { isFinished, overlayOf } from "./overlay.js";
import { Pane } from "./pane.js";
import { watchPointers } from "./pointer.js";
import { describeResult } from "./words.js";

/** One pane, or two that share a camera, drawn at most once a frame. */
export class Stage {
  /** @type {import("./overlay.js").Overlay[]} */ overlays = [];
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
    new ResizeObserver(() => this.#draw()).observe(this.#panes[0].frame);
    window.addEventListener("resize", () => this.redraw());
    window.addEventListener("themechange", () => {
      this.#colours = readColours();
      this.redraw();
    });
  }

  /** @param {import("../maze.js").Result[]} results */
  show(results) {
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

  #draw() {
    const { maze, level, camera, playback, backdrop } = this.editor;
    const ratio = window.devicePixelRatio;
    const box = this.#panes[0].frame.getBoundingClientRect();
    const [width, height] = [Math.floor(box.width * ratio), Math.floor(box.height * ratio)];
    if (!width || !height) return;
    if (width !== camera.width || height !== camera.height) camera.resize(width, height, ratio);
    const { step } = playback;
    this.#panes.slice(0, Math.max(1, this.overlays.length)).forEach((pane, at) => {
      const overlay = this.overlays.at(at) ?? null;
      const finished = isFinished(overlay, step);
      const { cursor } = this;
      pane.draw({ maze, level, camera, colours: this.#colours, backdrop, overlay, step, finished, cursor });
      if (!overlay || this.overlays.length < 2) return;
      const { result } = overlay;
      pane.caption.replaceChildren(el("strong", {}, algorithmTitle(result.algorithm)), ` ${describeResult(result, step)}`);
    });
  }
}

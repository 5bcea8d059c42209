import { el } from "../dom.js";
import { drawBackdrop, washGround } from "./backdrop.js";
import { paintGround } from "./ground.js";
import { drawMarks } from "./marks.js";
import { LINE_FITS } from "./overlay.js";
import { drawTiles, paintSpecks } from "./tiled_ground.js";

/** One canvas, with a caption for when it stands beside another. */
export class Pane {
  canvas = /** @type {HTMLCanvasElement} */ (
    el("canvas", {
      tabindex: "0",
      role: "application",
      "aria-label": "Maze editor",
      "aria-describedby": "editor-keys",
    })
  );
  caption = el("figcaption");
  frame = el("div", { class: "editor-frame" }, this.canvas);
  element = el("figure", { class: "editor-pane" }, this.caption, this.frame);
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  #image = new ImageData(1, 1);

  /** @param {import("./overlay.js").Scene} scene */
  draw(scene) {
    const { width, height, ratio } = scene.camera;
    if (this.#image.width !== width || this.#image.height !== height) {
      Object.assign(this.canvas, { width, height });
      this.#image = new ImageData(width, height);
    }
    // An exact size keeps the browser from resampling.
    this.canvas.style.width = `${width / ratio}px`;
    this.canvas.style.height = `${height / ratio}px`;
    const pixels = new Int32Array(this.#image.data.buffer);
    const { tiles } = scene.maze;
    const specks = scene.camera.cell < LINE_FITS;
    pixels.fill(0);
    if (!tiles) paintGround(pixels, scene);
    else if (specks) paintSpecks(pixels, scene, tiles);
    if (scene.backdrop) washGround(pixels, scene);
    this.#context.putImageData(this.#image, 0, 0);
    if (tiles && !specks) drawTiles(this.#context, scene, tiles);
    if (scene.backdrop) drawBackdrop(this.#context, scene.backdrop, scene);
    drawMarks(this.#context, scene);
  }
}

// Draws one level: its slab, its shading and its walls.
import { pixel, readColours } from "../editor/colours.js";
import { cellColours } from "../editor/ground.js";
import { NO_GUIDES, isFinished } from "../editor/overlay.js";
import { SLAB_DEPTH, WALL_HEIGHT } from "./camera.js";
import { scratch } from "./colours.js";

/** @typedef {import("./scene.js").Frame} Frame */

/** An upright rectangle between two points of a level.
 * @param {Frame} frame @param {number} low @param {number} high
 * @param {number} row @param {number} col @param {number} toRow @param {number} toCol */
function face({ context, view }, low, high, row, col, toRow, toCol) {
  const [x, y] = view.at(row, col, low);
  const [toX, toY] = view.at(toRow, toCol, low);
  const lift = (high - low) * view.rise;
  context.moveTo(x, y);
  context.lineTo(toX, toY);
  context.lineTo(toX, toY - lift);
  context.lineTo(x, y - lift);
}

/** @param {Frame} frame @param {string} colour @param {() => void} outline */
function fill({ context }, colour, outline) {
  context.beginPath();
  outline();
  context.fillStyle = colour;
  context.fill();
}

/** @param {Frame} frame @param {number} level */
export function drawSlab(frame, level) {
  const { context, view, model, colours } = frame;
  const height = level * view.storey;
  const low = height - Math.max(SLAB_DEPTH, 3 / view.scale);
  const [first, bottom, right] = [0, model.tiles.rows, model.tiles.cols].map((tile) => model.edge(tile));
  const row = view.row.y > 0 ? bottom : first;
  const col = view.col.y > 0 ? right : first;
  fill(frame, colours.slab[0], () => face(frame, low, height, row, first, row, right));
  fill(frame, colours.slab[1], () => face(frame, low, height, first, col, bottom, col));
  context.save();
  view.layFlat(context, height);
  fill(frame, colours.ground, () => context.rect(first, first, right - first, bottom - first));
  context.restore();
}

/** Walls as boxes. Strips of tiles go from far to near, and all tops come last, being equally high.
 * @param {Frame} frame @param {number} level @param {import("./camera.js").Window} cells */
export function drawBoxes(frame, level, cells) {
  const { context, view, model, colours } = frame;
  const { rows, cols, solid } = model.tiles;
  const [top, left] = [cells.top, cells.left].map((cell) => (model.thin ? 2 * cell : cell));
  const [bottom, right] = [cells.bottom, cells.right].map((cell) => (model.thin ? 2 * cell + 1 : cell));
  const [low, high] = [level * view.storey, level * view.storey + WALL_HEIGHT];
  const [nearRow, nearCol] = [view.row.y > 0 ? 1 : 0, view.col.y > 0 ? 1 : 0];
  const step = 2 * nearRow - 1;
  const overlap = 0.7 / view.scale; // hides the seam between two strips of one wall
  /** @param {number} row @param {number} col */
  const wall = (row, col) => row >= 0 && row < rows && solid[(level * rows + row) * cols + col] !== 0;
  /** @param {(col: number) => boolean} holds @param {(from: number, to: number) => void} draw */
  const runs = (holds, draw) => {
    for (let col = left; col < right; col++) {
      const from = col;
      while (col < right && holds(col)) col++;
      if (col > from) draw(model.edge(from), model.edge(col));
    }
  };
  for (let row = nearRow ? top : bottom - 1; row >= top && row < bottom; row += step) {
    const [near, far] = [model.edge(row + nearRow), model.edge(row + 1 - nearRow) - step * overlap];
    fill(frame, colours.sides[1], () =>
      runs(
        (col) => wall(row, col),
        (from, to) => face(frame, low, high, far, nearCol ? to : from, near, nearCol ? to : from),
      ),
    );
    fill(frame, colours.sides[0], () =>
      runs(
        (col) => wall(row, col) && !wall(row + step, col),
        (from, to) => face(frame, low, high, near, from, near, to),
      ),
    );
  }
  context.save();
  view.layFlat(context, high);
  for (let row = top; row < bottom; row++) {
    const [north, south] = [model.edge(row) - overlap / 2, model.edge(row + 1) + overlap / 2];
    fill(frame, colours.top, () =>
      runs(
        (col) => wall(row, col),
        (from, to) => context.rect(from, north, to - from, south - north),
      ),
    );
  }
  context.restore();
}

/** Flat pictures of the levels, a pixel a cell or tile, each painted when it is needed and out of date. */
export class Textures {
  /** @type {Map<string, {target: OffscreenCanvasRenderingContext2D, image: ImageData, step?: number | null}>} */
  #made = new Map();
  #shades = readColours(1);

  /** @param {import("./colours.js").Colours} colours @param {import("../editor/overlay.js").Overlay | null} overlay */
  constructor(colours, overlay) {
    this.wall = pixel(colours.top);
    this.overlay = overlay;
  }

  /** Costs, the search so far, or the region that the start reaches, in the colours of the 2D view.
   * @param {Frame} frame @param {number} level */
  drawShading(frame, level) {
    const [{ maze }, { step }, { overlay }, colours] = [frame.model, frame, this, this.#shades];
    if (step === null && !maze.costs && !maze.moveCosts && !overlay?.result.reached) return;
    const colourOf = cellColours({ maze, colours, overlay, guides: NO_GUIDES, step, finished: isFinished(overlay, step) }, false);
    const picture = this.#picture("shading", level, maze, step, (cell) => {
      const colour = colourOf(cell);
      return colour === colours.floor || colour === colours.wall ? 0 : colour;
    });
    lay(frame, level, picture, 0);
  }

  /** @param {Frame} frame @param {number} level */
  drawWalls(frame, level) {
    const { tiles, thin } = frame.model;
    const picture = this.#picture("walls", level, tiles, null, (tile) => tiles.solid[tile] * this.wall);
    lay(frame, level, picture, thin ? 0.25 : 0);
  }

  /** @param {string} name @param {number} level @param {{rows: number, cols: number}} size
   * @param {number | null} step @param {(index: number) => number} colour */
  #picture(name, level, { rows, cols }, step, colour) {
    const made = this.#made.get(name + level) ?? { target: scratch(cols, rows), image: new ImageData(cols, rows) };
    if (made.step !== step) {
      const pixels = new Int32Array(made.image.data.buffer);
      for (let at = 0; at < pixels.length; at++) pixels[at] = colour(level * pixels.length + at);
      made.target.putImageData(made.image, 0, 0);
      this.#made.set(name + level, { ...made, step });
    }
    return made.target.canvas;
  }
}

/** @param {Frame} frame @param {number} level @param {OffscreenCanvas} picture @param {number} margin */
function lay({ context, view, model: { maze } }, level, picture, margin) {
  context.save();
  view.layFlat(context, level * view.storey);
  context.imageSmoothingEnabled = view.scale < 6;
  context.drawImage(picture, -margin, -margin, maze.cols + 2 * margin, maze.rows + 2 * margin);
  context.restore();
}

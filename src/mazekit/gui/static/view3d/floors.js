// Draws one floor: its slab, its shading and its walls.
import { SLAB_DEPTH, WALL_HEIGHT } from "./camera.js";
import { blend, scratch } from "./colours.js";

/** @typedef {import("./scene.js").Frame} Frame */

/** An upright rectangle between two points of a floor.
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

/** Flat pictures of the floors, a pixel a cell or tile, each made when first needed. */
export class Textures {
  /** @type {Map<string, OffscreenCanvas>} */
  #made = new Map();

  /** @param {import("./model.js").Model} model @param {import("./colours.js").Colours} colours
   * @param {Int32Array | null} reached */
  constructor(model, colours, reached) {
    const { costs, blocked } = model.maze;
    /** @param {Uint8ClampedArray} bytes */
    const pixel = (bytes) => new Uint32Array(bytes.buffer)[0];
    this.wall = pixel(blend(colours.top));
    this.shades = costs || reached ? new Uint32Array(blocked.length) : null;
    const { shades } = this;
    if (shades && costs) {
      const finite = costs.filter(Number.isFinite);
      const least = finite.reduce((a, b) => Math.min(a, b), Infinity);
      const range = finite.reduce((a, b) => Math.max(a, b), least) - least || 1;
      const ramp = Array.from({ length: 9 }, (_, i) => pixel(blend(colours.ground, colours.costly, i / 8)));
      costs.forEach((cost, cell) => (shades[cell] = ramp[Math.ceil((8 * (cost - least)) / range)] ?? 0));
    }
    const tint = pixel(blend(colours.reached));
    if (shades) reached?.forEach((cell) => (shades[cell] = tint));
  }

  /** Costs, or the region that the start reaches. @param {Frame} frame @param {number} level */
  drawShading(frame, level) {
    const { shades } = this;
    if (shades) this.#draw(frame, "shading", level, frame.model.maze, 0, (cell) => shades[cell]);
  }

  /** @param {Frame} frame @param {number} level */
  drawWalls(frame, level) {
    const { tiles, thin } = frame.model;
    this.#draw(frame, "walls", level, tiles, thin ? 0.25 : 0, (tile) => tiles.solid[tile] * this.wall);
  }

  /** @param {Frame} frame @param {string} name @param {number} level @param {{rows: number, cols: number}} size
   * @param {number} margin @param {(index: number) => number} colour */
  #draw({ context, view, model }, name, level, { rows, cols }, margin, colour) {
    let picture = this.#made.get(name + level);
    if (!picture) {
      const pixels = new Uint32Array(rows * cols).map((_, index) => colour(level * rows * cols + index));
      const target = scratch(cols, rows);
      target.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), cols), 0, 0);
      this.#made.set(name + level, (picture = target.canvas));
    }
    context.save();
    view.layFlat(context, level * view.storey);
    context.imageSmoothingEnabled = view.scale < 6;
    context.drawImage(picture, -margin, -margin, model.maze.cols + 2 * margin, model.maze.rows + 2 * margin);
    context.restore();
  }
}

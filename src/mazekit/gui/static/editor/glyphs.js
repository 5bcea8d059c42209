// The symbols of the exported pictures, as outlines about the origin with a radius near 1.

/** @param {number} corners @param {(corner: number) => number} radius @param {number} turn */
function polygon(corners, radius, turn) {
  const path = new Path2D();
  for (let corner = 0; corner < corners; corner++) {
    const angle = 2 * Math.PI * (corner / corners + turn);
    path.lineTo(radius(corner) * Math.sin(angle), -radius(corner) * Math.cos(angle));
  }
  path.closePath();
  return path;
}

export const DISC = new Path2D("M1 0A1 1 0 0 0-1 0A1 1 0 0 0 1 0Z");
export const RING = new Path2D("M1 0A1 1 0 0 0-1 0A1 1 0 0 0 1 0ZM.6 0A.6 .6 0 0 1-.6 0A.6 .6 0 0 1 .6 0Z");
export const STAR = polygon(10, (corner) => (corner % 2 ? 0.55 : 1.25), 0);
export const CROSS = polygon(8, (corner) => (corner % 2 ? 0.45 : 1.3), 1 / 8);
/** Pointing north, south, west and east. */
export const TRIANGLES = [0, 0.5, 0.75, 0.25].map((turn) => polygon(3, () => 1, turn));

/** Draws on one level of squares, in cells. */
export class Pen {
  /** @param {CanvasRenderingContext2D} context @param {import("./overlay.js").Scene} scene */
  constructor(context, { maze, level, camera, colours }) {
    this.context = context;
    this.camera = camera;
    this.cell = camera.cell;
    /** A cell's side in CSS pixels, which decides what can be read. */
    this.size = camera.cell / camera.ratio;
    this.window = camera.window;
    this.cols = maze.cols;
    this.area = maze.rows * maze.cols;
    this.base = level * this.area;
    this.paper = colours.css.floor;
  }

  x(/** @type {number} */ index) {
    return this.camera.left + ((index % this.cols) + 0.5) * this.cell;
  }

  y(/** @type {number} */ index) {
    return this.camera.top + (Math.floor((index % this.area) / this.cols) + 0.5) * this.cell;
  }

  /** Whether a cell is on this level and in sight. */
  sees(/** @type {number} */ index) {
    const { row0, row1, col0, col1 } = this.window;
    const at = index - this.base;
    const col = at % this.cols;
    return at >= row0 * this.cols && at < row1 * this.cols && col >= col0 && col < col1;
  }

  /** @param {(index: number) => void} visit */
  eachCell(visit) {
    const { row0, row1, col0, col1 } = this.window;
    for (let row = row0; row < row1; row++) {
      for (let col = col0; col < col1; col++) visit(this.base + row * this.cols + col);
    }
  }

  /** @param {Path2D} shape @param {number} index @param {string} colour @param {number} radius In cells.
   * @param {{across?: number, down?: number, least?: number, angle?: number}} options With `least`, in CSS
   * pixels, the symbol gets no smaller, and has a rim to set it off. */
  glyph(shape, index, colour, radius, { across = 0, down = 0, least = 0, angle = 0 } = {}) {
    if (!this.sees(index)) return;
    const { context, cell } = this;
    const scale = Math.max(radius * cell, least * this.camera.ratio);
    context.setTransform(scale, 0, 0, scale, this.x(index) + across * cell, this.y(index) + down * cell);
    context.rotate(angle);
    if (least) {
      context.strokeStyle = this.paper;
      context.lineWidth = Math.min(0.4, (3 * this.camera.ratio) / scale);
      context.stroke(shape);
    }
    context.fillStyle = colour;
    context.fill(shape);
    context.resetTransform();
  }

  /** @param {number} height In cells. */
  font(height, weight = 500) {
    this.context.font = `${weight} ${Math.round(height * this.cell)}px system-ui, sans-serif`;
    this.context.textAlign = "center";
    this.context.textBaseline = "middle";
  }

  /** In cells. @param {string} text */
  width(text) {
    return this.context.measureText(text).width / this.cell;
  }

  /** @param {string} text @param {number} index @param {string} colour */
  text(text, index, colour, { across = 0, down = 0, room = 0.84, halo = false } = {}) {
    const { context, cell } = this;
    const [x, y] = [this.x(index) + across * cell, this.y(index) + (down + 0.03) * cell];
    if (halo) {
      context.strokeStyle = this.paper;
      context.lineWidth = 0.13 * cell;
      context.strokeText(text, x, y, room * cell);
    }
    context.fillStyle = colour;
    context.fillText(text, x, y, room * cell);
  }
}

/** Draws on any other tiling. */
export class TiledPen extends Pen {
  /** @param {CanvasRenderingContext2D} context @param {import("./overlay.js").Scene} scene
   * @param {import("../tiles.js").Tiles} tiles */
  constructor(context, scene, tiles) {
    super(context, scene);
    this.tiles = tiles;
    this.area = scene.maze.blocked.length;
  }

  x(/** @type {number} */ index) {
    return this.camera.left + this.tiles.centre(index).x * this.cell;
  }

  y(/** @type {number} */ index) {
    return this.camera.top + this.tiles.centre(index).y * this.cell;
  }

  sees(/** @type {number} */ index) {
    const [{ row0, row1, col0, col1 }, { x, y }] = [this.window, this.tiles.centre(index)];
    return y >= row0 && y <= row1 && x >= col0 && x <= col1;
  }

  /** @param {(index: number) => void} visit */
  eachCell(visit) {
    const { row0, row1, col0, col1 } = this.window;
    this.tiles.eachCellIn({ x: col0, y: row0 }, { x: col1, y: row1 }, (cell) => this.tiles.isCovered(cell) || visit(cell));
  }
}

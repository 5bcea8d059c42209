// A parallel projection, always from above, so that a higher level is never behind a lower one.
import { clamp } from "../numbers.js";

export const WALL_HEIGHT = 0.4;
export const SLAB_DEPTH = 0.15;
const HOME = { yaw: 0.42, pitch: 0.62, zoom: 1, panX: 0, panY: 0 };
const LABEL_ROOM = 56;

/** @typedef {{levels: number, rows: number, cols: number}} Size */
/** @typedef {{top: number, left: number, bottom: number, right: number}} Window */

export class Camera {
  pose = { ...HOME };
  /** From 0, a solid stack, to 1; at 0.7 no level hides another in the first pose. */
  spread = 0.7;
  /** @type {Size} */
  size = { levels: 1, rows: 1, cols: 1 };

  reset() {
    this.pose = { ...HOME };
  }

  /** @param {number} yaw @param {number} pitch */
  turn(yaw, pitch) {
    this.pose.yaw += yaw;
    this.pose.pitch = clamp(this.pose.pitch + pitch, 0.2, Math.PI / 2);
  }

  /** @param {number} x @param {number} y */
  pan(x, y) {
    this.pose.panX += x;
    this.pose.panY += y;
  }

  /** Zoom about a point, given in pixels from the middle of the view.
   * @param {number} factor @param {number} x @param {number} y */
  zoom(factor, x, y) {
    const { pose, size } = this;
    const zoom = clamp(pose.zoom * factor, 0.5, 4 + (size.levels * Math.max(size.rows, size.cols)) / 3);
    pose.panX = x + ((pose.panX - x) * zoom) / pose.zoom;
    pose.panY = y + ((pose.panY - y) * zoom) / pose.zoom;
    pose.zoom = zoom;
  }
}

/** Where the camera puts things in a view of a given size. Lengths in the maze are in cells. */
export class Projection {
  /** @param {Camera} camera @param {number} width @param {number} height */
  constructor({ pose, spread, size }, width, height) {
    const { levels, rows, cols } = size;
    const clear = Math.min(rows / Math.cos(HOME.yaw), cols / Math.sin(HOME.yaw)) * Math.tan(HOME.pitch);
    this.width = width;
    this.height = height;
    this.storey = WALL_HEIGHT + SLAB_DEPTH + (spread / 0.7) * (clear + 0.6);
    const tall = (levels - 1) * this.storey + WALL_HEIGHT;
    // Fitting the circle round a level keeps the size steady while the maze turns.
    const across = Math.hypot(rows, cols) + 0.5;
    const deep = across * Math.sin(pose.pitch) + tall * Math.cos(pose.pitch);
    const room = width - 16 - (levels > 1 ? LABEL_ROOM : 0);
    this.scale = pose.zoom * Math.max(1e-3, Math.min(room / across, (height - 24) / deep));
    const cos = this.scale * Math.cos(pose.yaw);
    const sin = this.scale * Math.sin(pose.yaw);
    this.col = { x: cos, y: sin * Math.sin(pose.pitch) };
    this.row = { x: -sin, y: cos * Math.sin(pose.pitch) };
    this.rise = this.scale * Math.cos(pose.pitch);
    this.x = width - 8 - room / 2 + pose.panX - (cols * this.col.x + rows * this.row.x) / 2;
    this.y = height / 2 + pose.panY - (cols * this.col.y + rows * this.row.y - tall * this.rise) / 2;
  }

  /** @param {number} row @param {number} col @param {number} height @returns {[number, number]} */
  at(row, col, height) {
    return [
      this.x + col * this.col.x + row * this.row.x,
      this.y + col * this.col.y + row * this.row.y - height * this.rise,
    ];
  }

  /** Make the context's x and y the columns and rows at a height.
   * @param {CanvasRenderingContext2D} context @param {number} height */
  layFlat(context, height) {
    context.transform(this.col.x, this.col.y, this.row.x, this.row.y, ...this.at(0, 0, height));
  }

  /** The cells of a level that may be in view. @param {Size} size @param {number} level @returns {Window} */
  window(size, level) {
    const { row, col } = this;
    const [originX, originY] = this.at(0, 0, level * this.storey);
    const area = col.x * row.y - col.y * row.x;
    const corners = [-originX, this.width - originX].flatMap((x) =>
      [-originY - this.rise, this.height - originY + this.rise].map((y) => ({ x, y })),
    );
    const rows = corners.map(({ x, y }) => (col.x * y - col.y * x) / area);
    const cols = corners.map(({ x, y }) => (row.y * x - row.x * y) / area);
    return {
      top: clamp(Math.floor(Math.min(...rows)), 0, size.rows),
      bottom: clamp(Math.ceil(Math.max(...rows)), 0, size.rows),
      left: clamp(Math.floor(Math.min(...cols)), 0, size.cols),
      right: clamp(Math.ceil(Math.max(...cols)), 0, size.cols),
    };
  }
}

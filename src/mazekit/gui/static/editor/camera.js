const LARGEST = 120;
const MARGIN = 4;

/** What part of a level is seen. Lengths are device pixels, so that edges fall on whole ones. */
export class Camera {
  width = 1;
  height = 1;
  ratio = 1;
  rows = 1;
  cols = 1;
  scale = 1;
  x = 0;
  y = 0;
  /** Until the user pans or zooms, the maze is fitted again whenever its room changes. */
  fitted = true;

  /** @param {number} wholeFrom the size from which a cell is whole pixels */
  constructor(wholeFrom = 2) {
    this.wholeFrom = wholeFrom;
  }

  /** Whole pixels where possible: unequal cells would shimmer. */
  get cell() {
    return this.scale < this.wholeFrom ? this.scale : Math.floor(this.scale);
  }

  get left() {
    return Math.round(this.x);
  }

  get top() {
    return Math.round(this.y);
  }

  get #fitting() {
    const margin = 2 * MARGIN * this.ratio;
    const room = Math.min((this.width - margin) / this.cols, (this.height - margin) / this.rows);
    return Math.max(0.01, Math.min(room, 0.6 * LARGEST * this.ratio));
  }

  fit() {
    this.scale = this.#fitting;
    this.x = (this.width - this.cols * this.cell) / 2;
    this.y = (this.height - this.rows * this.cell) / 2;
    this.fitted = true;
  }

  /** @param {number} width @param {number} height @param {number} ratio */
  resize(width, height, ratio) {
    const [across, down] = [(width - this.width) / 2, (height - this.height) / 2];
    Object.assign(this, { width, height, ratio });
    if (this.fitted) this.fit();
    else this.pan(across, down);
  }

  /** Some of the maze always stays in sight. @param {number} across @param {number} down */
  pan(across, down) {
    const keep = 40 * this.ratio;
    this.x = Math.min(this.width - keep, Math.max(keep - this.cols * this.cell, this.x + across));
    this.y = Math.min(this.height - keep, Math.max(keep - this.rows * this.cell, this.y + down));
    this.fitted = false;
  }

  /** The point given stays where it is. @param {number} factor @param {number} x @param {number} y */
  zoom(factor, x, y) {
    const before = this.cell;
    this.scale = Math.min(LARGEST * this.ratio, Math.max(this.#fitting / 2, this.scale * factor));
    const growth = this.cell / before - 1;
    this.pan((this.x - x) * growth, (this.y - y) * growth);
  }

  /** Pan no more than it takes to show a cell. @param {number} row @param {number} col */
  reveal(row, col) {
    const shift = (/** @type {number} */ at, /** @type {number} */ room) =>
      Math.max(0, -at) + Math.min(0, room - at - this.cell);
    const across = shift(this.x + col * this.cell, this.width);
    const down = shift(this.y + row * this.cell, this.height);
    if (across || down) this.pan(across, down);
  }

  /** From pixels to cells. @param {{x: number, y: number}} pixel */
  point({ x, y }) {
    return { x: (x - this.left) / this.cell, y: (y - this.top) / this.cell };
  }

  /** The rows and columns in sight, ends excluded. */
  get window() {
    const [first, last] = [this.point({ x: 0, y: 0 }), this.point({ x: this.width, y: this.height })];
    return {
      row0: Math.max(0, Math.floor(first.y) - 1),
      row1: Math.min(this.rows, Math.ceil(last.y) + 1),
      col0: Math.max(0, Math.floor(first.x) - 1),
      col1: Math.min(this.cols, Math.ceil(last.x) + 1),
    };
  }
}

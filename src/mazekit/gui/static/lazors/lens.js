// Which part of a board is seen. Lengths on the board are in half cells, as in its picture.
import { clamp } from "../numbers.js";

const MARGIN = 0.7; // room for the lasers and targets on the rim
const FEWEST_CELLS = 5; // so many fill the longer side at the closest zoom

export class Lens {
  #sides = [0, 0];
  #centre = [0, 0];
  #power = 1;

  /** @param {SVGSVGElement} node */
  constructor(node) {
    this.node = node;
    new ResizeObserver(() => this.#apply()).observe(node);
  }

  /** A board of another size is shown whole. @param {number} rows @param {number} cols */
  cover(rows, cols) {
    if (this.#sides[0] === 2 * cols && this.#sides[1] === 2 * rows) return;
    this.#sides = [2 * cols, 2 * rows];
    this.node.classList.toggle("zoomable", this.#mostPower > 1);
    this.fit();
  }

  get zoomed() {
    return this.#power > 1;
  }

  fit() {
    this.#power = 1;
    this.#apply();
  }

  /** @param {number} across @param {number} down pixels */
  pan(across, down) {
    this.#shift([-across, -down], 1 / this.#scale);
  }

  /** About a point, in pixels from the middle. @param {number} factor */
  zoom(factor, x = 0, y = 0) {
    const before = this.#scale;
    this.#power = clamp(this.#power * factor, 1, this.#mostPower);
    this.#shift([x, y], 1 / before - 1 / this.#scale);
  }

  /** Pan no more than it takes to show the cell around a point. @param {number[]} point */
  reveal(point) {
    const reach = this.#halfView.map((half) => half - 1 - MARGIN);
    this.#centre = point.map((at, axis) => clamp(this.#centre[axis], at - reach[axis], at + reach[axis]));
    this.#apply();
  }

  get #mostPower() {
    return Math.max(1, Math.max(...this.#sides) / (2 * FEWEST_CELLS));
  }

  /** A hidden board has no size, but must not divide by zero. */
  get #pixels() {
    return [this.node.clientWidth || 1, this.node.clientHeight || 1];
  }

  get #scale() {
    return this.#power * Math.min(...this.#pixels.map((room, axis) => room / (this.#sides[axis] + 2 * MARGIN)));
  }

  get #halfView() {
    return this.#pixels.map((room) => room / this.#scale / 2);
  }

  /** @param {number[]} way @param {number} times */
  #shift(way, times) {
    this.#centre = this.#centre.map((at, axis) => at + way[axis] * times);
    this.#apply();
  }

  #apply() {
    this.#centre = this.#halfView.map((half, axis) => {
      const middle = this.#sides[axis] / 2;
      const slack = Math.max(0, middle + MARGIN - half);
      return clamp(this.#centre[axis], middle - slack, middle + slack);
    });
    const size = this.#sides.map((side) => (side + 2 * MARGIN) / this.#power);
    this.node.setAttribute("viewBox", [...this.#centre.map((at, axis) => at - size[axis] / 2), ...size].join(" "));
    this.node.classList.toggle("zoomed", this.zoomed);
  }
}

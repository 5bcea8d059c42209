// Paints a board and its wires with the marks of the saved pictures.
import { cssColour } from "../dom.js";
import { mix, SHADES } from "../editor/colours.js";
import { WALL } from "./board.js";

/**
 * @typedef {object} Shown
 * @property {import("./board.js").Wires} wires Their corners are enough.
 * @property {number[]} contested
 * @property {boolean} marksUnrouted
 * @property {number | null} chosen The net that stands out.
 */
/** @typedef {{layout: import("./layout.js").Layout, camera: import("../editor/camera.js").Camera,
 *   colours: import("../editor/colours.js").Colours}} Stage */

export const RULED = 10; // CSS pixels a cell, from which cells are outlined
const LEAST_TEXT = 7;
const FEW = 30; // unrouted nets; more get small rings, or those would hide the board
const UP = 1;
const DOWN = 2;
/** Corners, in cells from the centre. @type {Record<number, number[][]>} */
const VIAS = {
  [UP]: [[0, -0.4], [0.38, 0.27], [-0.38, 0.27]],
  [DOWN]: [[0, 0.4], [0.38, -0.27], [-0.38, -0.27]],
  [UP | DOWN]: [[0, -0.42], [0.38, 0], [0, 0.42], [-0.38, 0]],
};

/** Pixel by pixel, so that a board of millions of cells costs no more than a small one. @param {Stage} stage */
export function groundOf({ layout, camera, colours }) {
  const { prices, cheapest, dearest } = layout.board;
  const { width, height, cell, left, top, ratio } = camera;
  const image = new ImageData(width, height);
  const pixels = new Int32Array(image.data.buffer);
  const [ruled, shade] = [cell >= RULED * ratio, (SHADES - 1) / (dearest - cheapest || 1)];
  const colParts = Float64Array.from({ length: width }, (_, x) => layout.colPart(Math.floor((x - left) / cell)));
  for (let y = 0; y < height; y++) {
    const rowPart = layout.rowPart(Math.floor((y - top) / cell));
    for (let x = 0; x < width; x++) {
      const at = rowPart + colParts[x];
      if (!(at < prices.length)) continue;
      const colour = prices[at] === WALL ? colours.wall : colours.terrain[Math.round((prices[at] - cheapest) * shade)];
      const onRule = ruled && ((x - left) % cell === 0 || (y - top) % cell === 0);
      pixels[y * width + x] = onRule ? mix(colour, colours.wall, 0.14) : colour;
    }
  }
  return image;
}

export class Painter {
  /** @param {CanvasRenderingContext2D} pen @param {Stage} stage */
  constructor(pen, { layout, camera, colours }) {
    this.pen = pen;
    this.layout = layout;
    this.board = layout.board;
    this.camera = camera;
    this.css = colours.css;
    this.ink = cssColour("--ink");
  }

  /** @param {Shown} shown @param {number | null} cursor */
  paint({ wires, contested, marksUnrouted, chosen }, cursor) {
    const { pen, board } = this;
    const { cell, ratio } = this.camera;
    pen.lineCap = pen.lineJoin = "round";
    this.#levels();
    wires.forEach((wire, net) => {
      pen.globalAlpha = chosen === null || chosen === net ? 1 : 0.25;
      if (board.isPuzzle && board.joins(wire)) this.#tint(wire, net);
      this.#wire(wire, net, Math.max(0.4 * cell, (chosen === net ? 3 : 1) * ratio));
    });
    wires.forEach((wire, net) => {
      pen.globalAlpha = chosen === null || chosen === net ? 1 : 0.25;
      for (const pin of board.nets[net].pins) this.#pin(pin, net);
      if (cell >= 2 || chosen === net) this.#vias(wire);
    });
    pen.globalAlpha = 1;
    pen.strokeStyle = cssColour("--clash");
    pen.lineWidth = Math.max(2 * ratio, cell / 8);
    const mark = Math.max(cell, 5 * ratio);
    for (const at of contested) this.#square(at, mark);
    const unrouted = marksUnrouted ? board.nets.filter((_, net) => !wires[net].length) : [];
    const least = (unrouted.length > FEW ? 1 : 2) * ratio;
    pen.lineWidth = Math.max(least, cell / 14);
    for (const pin of unrouted.flatMap(({ pins }) => pins)) pen.stroke(this.#circle(pin, Math.max(0.5 * cell, 3 * least)));
    pen.strokeStyle = this.css.accent;
    if (cursor !== null) this.#square(cursor, mark);
  }

  /** In pixels. @param {number} at @returns {[number, number]} */
  #centre(at) {
    const [[row, col], { left, top, cell }] = [this.layout.spotOf(at), this.camera];
    return [left + (col + 0.5) * cell, top + (row + 0.5) * cell];
  }

  /** @param {number} at @param {number} radius */
  #circle(at, radius) {
    const path = new Path2D();
    path.arc(...this.#centre(at), radius, 0, 2 * Math.PI);
    return path;
  }

  /** @param {number} at @param {number} side */
  #square(at, side) {
    const [x, y] = this.#centre(at);
    this.pen.strokeRect(x - side / 2, y - side / 2, side, side);
  }

  #levels() {
    const { pen, board, layout } = this;
    const { cell, ratio } = this.camera;
    const named = layout.gap * cell >= 14 * ratio && board.cols * cell >= 30 * ratio;
    Object.assign(pen, { strokeStyle: this.css.muted, fillStyle: this.css.muted, lineWidth: 1, textAlign: "left" });
    Object.assign(pen, { font: `600 ${12 * ratio}px system-ui, sans-serif`, textBaseline: "bottom" });
    for (let level = 0; level < board.levels; level++) {
      const [x, y] = this.#centre(board.cellAt([level, 0, 0])).map((middle) => Math.round(middle - cell / 2));
      pen.strokeRect(x - 0.5, y - 0.5, Math.round(board.cols * cell) + 1, Math.round(board.rows * cell) + 1);
      if (named) pen.fillText(`Level ${level}`, x, y - 2 * ratio);
    }
  }

  /** @param {number[]} wire @param {number} net */
  #tint(wire, net) {
    const { cell } = this.camera;
    this.pen.fillStyle = `${this.board.nets[net].colour}30`;
    for (const [x, y] of wire.map((at) => this.#centre(at))) this.pen.fillRect(x - cell / 2, y - cell / 2, cell, cell);
  }

  /** @param {number[]} wire @param {number} net @param {number} width */
  #wire(wire, net, width) {
    const { pen, board } = this;
    pen.beginPath();
    wire.forEach((at, step) => {
      if (at - wire[step - 1] === wire[step + 1] - at && Math.abs(at - wire[step - 1]) < board.rows * board.cols) return; // straight on
      if (board.levelOf(at) !== board.levelOf(wire[step - 1])) pen.moveTo(...this.#centre(at));
      pen.lineTo(...this.#centre(at));
    });
    pen.strokeStyle = board.nets[net].colour;
    pen.lineWidth = width;
    pen.stroke();
  }

  /** @param {number} at @param {number} net */
  #pin(at, net) {
    const { pen } = this;
    const { cell, ratio } = this.camera;
    const { name, colour, light } = this.board.nets[net];
    pen.fillStyle = colour;
    pen.fill(this.#circle(at, Math.max(0.42 * cell, 1.5 * ratio)));
    const size = cell * Math.min(0.5, 1.15 / name.length);
    if (size < LEAST_TEXT * ratio) return;
    Object.assign(pen, { font: `700 ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
    pen.fillStyle = light ? this.ink : "#fff";
    const [x, y] = this.#centre(at);
    pen.fillText(name, x, y + 0.05 * size);
  }

  /** @param {number[]} wire */
  #vias(wire) {
    const { pen, board } = this;
    const { cell, ratio } = this.camera;
    Object.assign(pen, { fillStyle: "#fff", strokeStyle: this.ink, lineWidth: Math.max(1, cell / 14) });
    wire.forEach((at, step) => {
      const rises = [wire[step - 1], wire[step + 1]].map((other) => board.levelOf(other) - board.levelOf(at));
      const corners = VIAS[(rises.includes(1) ? UP : 0) | (rises.includes(-1) ? DOWN : 0)];
      if (!corners) return;
      const [x, y] = this.#centre(at);
      // On a pin it goes in a corner, clear of the name.
      const [shift, size] = board.pins.has(at) ? [0.33 * cell, 0.6 * cell] : [0, Math.max(0.9 * cell, 4 * ratio)];
      pen.beginPath();
      for (const [across, down] of corners) pen.lineTo(x + shift + across * size, y - shift + down * size);
      pen.closePath();
      pen.fill();
      pen.stroke();
    });
  }
}

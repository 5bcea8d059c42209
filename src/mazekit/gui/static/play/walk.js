// One attempt at a maze. The server says which moves are legal; the page only looks them up.
import { fromBase64 } from "../api.js";

/**
 * @typedef {object} Course
 * @property {string} id The same whenever the maze is.
 * @property {(cell: number) => number[]} movesFrom
 * @property {import("../maze.js").Route | null} best
 */

/** @param {any} reply to the `play` call @returns {Course} */
export function courseFromWire({ id, moves, offsets, stride, best }) {
  const [bits, steps] = [new Uint32Array(fromBase64(moves)), new Int32Array(fromBase64(offsets))];
  const ways = [...Array(stride || steps.length).keys()];
  return {
    id,
    movesFrom: (cell) => ways.filter((way) => (bits[cell] >> way) & 1).map((way) => cell + steps[cell * stride + way]),
    best: best && { ...best, path: new Int32Array(fromBase64(best.path)) },
  };
}

export class Walk {
  #banked = 0; // milliseconds
  /** When the clock last started, if it is running. @type {number | null} */
  #since = null;

  /** @param {Course} course @param {number} start @param {number[]} goals */
  constructor(course, start, goals) {
    this.course = course;
    this.goals = new Set(goals);
    /** Every cell in turn. */
    this.cells = [start];
    /** The same, less the steps that were retraced. */
    this.trail = [start];
  }

  get cell() {
    return this.cells[this.moves];
  }

  get moves() {
    return this.cells.length - 1;
  }

  get arrived() {
    return this.goals.has(this.cell);
  }

  /** Whether it has gone by the very cells of the best route. */
  get tookBest() {
    const path = this.course.best?.path;
    return path?.length === this.cells.length && path.every((cell, at) => cell === this.cells[at]);
  }

  get choices() {
    return this.arrived ? [] : this.course.movesFrom(this.cell);
  }

  get seconds() {
    return (this.#banked + (this.#since === null ? 0 : performance.now() - this.#since)) / 1000;
  }

  /** @param {number} cell one of the choices */
  step(cell) {
    this.#since ??= performance.now();
    this.cells.push(cell);
    if (this.trail.at(-2) === cell) this.trail.pop();
    else this.trail.push(cell);
    if (!this.choices.length) this.pause();
  }

  /** The next step starts the clock again. */
  pause() {
    this.#banked = 1000 * this.seconds;
    this.#since = null;
  }
}

// The one way in for a new maze or board, so that a slow one cannot replace newer work.
import { call } from "../api.js";
import { notify } from "../dom.js";
import { attachBackdrop } from "../editor/backdrop.js";
import { number } from "./words.js";

/**
 * @typedef {object} About
 * @property {{name: string, summary: string}[]} algorithms
 * @property {{name: string, adjective: string, generators: string[], outlines: string[]}[]} tilings
 * @property {Record<string, string[] | undefined>} generator_options
 * @property {string[]} ends
 * @property {string[]} formats
 * @property {import("../mouse/settings.js").Choices} mouse
 * @property {Record<string, string>} colours
 * @property {{name: string, summary: string, kind: string}[]} examples
 * @property {{max_cells: number, max_tiled_cells: number, max_bytes: number, max_board_side: number}} limits
 */

export class Opener {
  /** @type {{name: string} | null} */
  #awaited = null;
  /** Whether text that is neither a maze nor sound nets should be explained as nets. */
  expectsNets = false;

  /** @param {About["limits"]} limits @param {(reply: any, name: string) => unknown} show */
  constructor(limits, show) {
    this.limits = limits;
    this.show = show;
  }

  /**
   * @param {"read" | "generate" | "mouse/generate"} route
   * @param {object} body
   * @param {string} name what the page calls it
   * @param {AbortSignal} [signal]
   */
  async open(route, body, name, signal) {
    const request = (this.#awaited = { name });
    let reply;
    try {
      reply = await call(route, route === "read" && this.expectsNets ? { ...body, nets: true } : body, { signal });
      if (reply.image) await attachBackdrop(reply.maze.picture, reply.image);
      if (this.#awaited !== request || signal?.aborted) return null;
    } finally {
      if (this.#awaited === request) this.#awaited = null;
    }
    await this.show(reply, route === "read" ? name : `${name} ${reply.seed}`);
    return reply;
  }

  /** The maze was edited, which outranks whatever is still on its way. */
  cancel() {
    if (this.#awaited) notify(`${this.#awaited.name} was not opened, because you changed the maze meanwhile.`);
    this.#awaited = null;
  }

  /** @param {number[]} shape */
  refuseTooLarge(shape) {
    const cells = shape.reduce((product, side) => product * side);
    if (cells <= this.limits.max_cells) return;
    throw new Error(
      `That is ${number(cells)} cells, and this page holds at most ${number(this.limits.max_cells)}. ` +
        "The mazekit command takes larger mazes.",
    );
  }
}

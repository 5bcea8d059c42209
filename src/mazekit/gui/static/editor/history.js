/** @typedef {import("../maze.js").Maze} Maze */

const MOST_STEPS = 500;
const MOST_BYTES = 128 * 2 ** 20;

const bytesOf = (/** @type {Maze} */ { blocked, exits, costs, moveCosts }) =>
  [blocked, exits, costs, moveCosts].reduce((sum, array) => sum + (array?.byteLength ?? 0), 0);

/** Whole mazes, to go back and forward through. The oldest are forgotten when memory runs short. */
export class History {
  /** @type {Maze[]} */ past = [];
  /** @type {Maze[]} */ future = [];

  /** @param {Maze} before */
  record(before) {
    this.future = [];
    this.past.push(before);
    let bytes = this.past.reduce((sum, maze) => sum + bytesOf(maze), 0);
    while (this.past.length > MOST_STEPS || (bytes > MOST_BYTES && this.past.length > 1)) {
      bytes -= bytesOf(this.past.splice(0, 1)[0]);
    }
  }

  /** @param {"undo" | "redo"} way @param {Maze} current */
  travel(way, current) {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const maze = from.pop();
    if (maze) to.push(current);
    return maze;
  }
}

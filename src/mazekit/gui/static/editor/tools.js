// What each tool does with a press, a drag and a tap. Points are in cells: x across, y down.
import { hasExit, indexOf, isSolid, placeOf } from "../maze.js";
import { DOWNWARD, UPWARD, hasWall, isEnd, isPriced, neighbour } from "./edits.js";
import { setCost, setExit, setPassage, unblock } from "./edits.js";

/** @typedef {import("../maze.js").Maze} Maze */
/** @typedef {{x: number, y: number}} Point */

export const TOOLS = [
  { name: "block", label: "Block", key: "b", hint: "Drag to draw blocks; begin on a block to remove them." },
  { name: "wall", label: "Wall", key: "w", hint: "Drag along the grid lines, or click a cell's side." },
  { name: "erase", label: "Erase", key: "e", hint: "Click one thing, or drag through blocks, walls and costs." },
  { name: "start", label: "Start", key: "s", hint: "Click or drag to place the start." },
  { name: "goal", label: "Goal", key: "g", hint: "Click or drag to move the goal. Add goal makes another." },
  { name: "addgoal", label: "Add goal", key: "a", hint: "Click to add another goal, or to remove one." },
  { name: "up", label: "Trampoline", key: "t", hint: "Click to add or remove a way up." },
  { name: "down", label: "Trapdoor", key: "d", hint: "Click to add or remove a way down." },
  { name: "oneway", label: "One way", key: "o", hint: "Drag from cell to cell in the direction allowed." },
  { name: "cost", label: "Cost", key: "c", hint: "Drag to set the cost of entering cells." },
  { name: "pan", label: "Pan", key: "p", hint: "Drag to move the view; scroll or pinch to zoom." },
];

export const END_TOOLS = ["start", "goal", "addgoal"];

/** Why a tool cannot be used on this level, if so. @param {string} tool @param {Maze} maze @param {number} level */
export function objection(tool, maze, level) {
  if (tool === "up" && level === maze.levels - 1) return "A trampoline needs a level above. Add one first.";
  if (tool === "down" && level === 0) return "A trapdoor needs a level below. Put it on a higher level.";
  return null;
}

/** Every lattice step from one point to another, each sharing a side with the last, so that a line has no gaps.
 * @param {Point} from @param {Point} to @returns {Generator<Point & {direction: number}>} */
function* line(from, to) {
  const [width, height] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  let { x, y } = from;
  for (let across = 0, down = 0; across < width || down < height; ) {
    if ((2 * across + 1) * height < (2 * down + 1) * width) {
      across++;
      x += Math.sign(to.x - from.x);
      yield { x, y, direction: to.x < from.x ? 2 : 3 };
    } else {
      down++;
      y += Math.sign(to.y - from.y);
      yield { x, y, direction: to.y < from.y ? 0 : 1 };
    }
  }
}

/** The side of its cell that a point is nearest to. @param {Point} point */
export function nearestSide({ x, y }) {
  const [across, down] = [x - Math.floor(x), y - Math.floor(y)];
  const gaps = [down, 1 - down, across, 1 - across];
  const gap = Math.min(...gaps);
  return { direction: gaps.indexOf(gap), gap };
}

/** @param {Maze} maze @param {number} level @param {Point} point */
export function cellAt(maze, level, { x, y }) {
  const inside = x >= 0 && y >= 0 && x < maze.cols && y < maze.rows;
  return inside ? indexOf(maze, [level, Math.floor(y), Math.floor(x)]) : null;
}

/** Whether a point is on a wall or a one-way move, as Erase sees it.
 * @param {Maze} maze @param {number} cell @param {Point} point */
function onBarrier(maze, cell, point) {
  const { direction, gap } = nearestSide(point);
  const other = neighbour(maze, cell, direction);
  if (gap >= 0.22 || other === null || isSolid(maze, cell) || isSolid(maze, other)) return false;
  return !hasExit(maze, cell, direction) || !hasExit(maze, other, direction ^ 1);
}

/** The closest goal, one on the same level first. @param {Maze} maze @param {number} cell */
function nearestGoal(maze, cell) {
  const from = placeOf(maze, cell);
  const distance = (/** @type {number} */ goal) => {
    const [levels, rows, cols] = placeOf(maze, goal).map((at, axis) => Math.abs(at - from[axis]));
    return levels * (maze.rows + maze.cols) + Math.hypot(rows, cols);
  };
  return maze.goals.reduce((best, goal) => (distance(goal) < distance(best) ? goal : best));
}

/** One use of a tool, from press to release. It changes the maze in place. */
export class Stroke {
  moved = false;
  /** @type {number | null} */ carried = null;
  /** The cells that it may have changed. @type {Set<number>} */ touched = new Set();

  /** @param {Maze} maze @param {number} level @param {string} tool @param {number} cost @param {Point} point
   * @param {boolean} [adding] Unless given, the first cell decides whether the stroke adds or removes. */
  constructor(maze, level, tool, cost, point, adding) {
    this.adding = adding;
    this.maze = maze;
    this.level = level;
    this.tool = tool;
    this.cost = cost;
    this.origin = point;
    this.last = this.#snap(point);
    this.first = cellAt(maze, level, point);
    this.beganOnGoal = this.first !== null && maze.goals.includes(this.first);
    this.beganOnBarrier = this.first !== null && onBarrier(maze, this.first, point);
    // What Erase takes depends on whether this turns out to be a click or a drag.
    if (this.first !== null && tool !== "erase") this.#enter(this.first);
  }

  /** Walls run between corners; all else goes from cell to cell. @param {Point} point */
  #snap({ x, y }) {
    const snap = this.tool === "wall" ? Math.round : Math.floor;
    return { x: snap(x), y: snap(y) };
  }

  /** @param {Point} point */
  extend(point) {
    // A click in the middle of a side must not become a drag through a tremor.
    const near = Math.hypot(point.x - this.origin.x, point.y - this.origin.y) < 0.3;
    if (near && !this.moved && this.tool === "wall") return;
    for (const step of line(this.last, this.#snap(point))) {
      if (!this.moved && this.tool === "erase" && this.first !== null) this.#enter(this.first);
      this.moved = true;
      if (this.tool === "wall") this.#wallAlong(this.last, step);
      else this.#cross(step, step.direction);
      this.last = step;
    }
  }

  /** @param {Point} from @param {Point} to */
  #wallAlong(from, to) {
    const cell = cellAt(this.maze, this.level, { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y) });
    if (cell === null) return;
    this.touched.add(cell);
    setPassage(this.maze, cell, from.y === to.y ? 0 : 2, false);
  }

  /** @param {Point} point @param {number} direction */
  #cross(point, direction) {
    const cell = cellAt(this.maze, this.level, point);
    if (cell === null) return;
    this.#enter(cell);
    if (this.tool === "erase") setPassage(this.maze, cell, direction ^ 1, true);
    if (this.tool === "oneway") setPassage(this.maze, cell, direction ^ 1, false, true);
  }

  /** @param {number} cell */
  #enter(cell) {
    const { maze, tool } = this;
    this.touched.add(cell);
    if (tool === "block") {
      this.adding ??= !isSolid(maze, cell);
      if (!this.adding) unblock(maze, cell);
      else if (!isEnd(maze, cell)) maze.blocked[cell] = 1;
    } else if (tool === "erase") {
      unblock(maze, cell);
      if (!this.beganOnBarrier) setCost(maze, cell, 1);
    } else if (tool === "cost") {
      if (!isSolid(maze, cell)) setCost(maze, cell, this.cost);
    } else if (END_TOOLS.includes(tool)) {
      this.#carry(cell);
    } else if (tool === "up" || tool === "down") {
      const direction = tool === "up" ? UPWARD : DOWNWARD;
      const landing = neighbour(maze, cell, direction);
      if (landing === null) return;
      this.touched.add(landing);
      this.adding ??= isSolid(maze, cell) || isSolid(maze, landing) || !hasExit(maze, cell, direction);
      if (this.adding) for (const end of [cell, landing]) unblock(maze, end);
      setExit(maze, cell, direction, this.adding);
    }
  }

  /** An end that is put on a block clears it, but one that is dragged passes over. @param {number} cell */
  #carry(cell) {
    const { maze } = this;
    if (this.moved && (isSolid(maze, cell) || isEnd(maze, cell))) return;
    unblock(maze, cell);
    if (this.tool === "goal" && maze.goals.length) this.carried ??= nearestGoal(maze, cell);
    if (this.tool === "start") maze.start = cell;
    else if (this.carried !== null) maze.goals[maze.goals.indexOf(this.carried)] = cell;
    else if (!maze.goals.includes(cell)) maze.goals.push(cell);
    this.carried = cell;
  }

  /** What only a tap does, so that a drag never takes away an end or a link in passing. */
  finish() {
    const { maze, tool, first: cell } = this;
    if (this.moved || cell === null) return;
    const { direction, gap } = nearestSide(this.origin);
    const dropGoal = () => (maze.goals = maze.goals.filter((goal) => goal !== cell));
    if (tool === "wall" && gap < 0.5) setPassage(maze, cell, direction, hasWall(maze, cell, direction));
    if (tool === "addgoal" && this.beganOnGoal) dropGoal();
    if (tool !== "erase") return;
    if (this.beganOnBarrier) setPassage(maze, cell, direction, true);
    else if (isSolid(maze, cell)) unblock(maze, cell);
    else if (maze.start === cell) maze.start = null;
    else if (this.beganOnGoal) dropGoal();
    else if (isPriced(maze, cell)) setCost(maze, cell, 1);
    else if (maze.exits && maze.levels > 1) {
      for (const way of [UPWARD, DOWNWARD]) setExit(maze, cell, way, false);
    }
  }
}

// What each tool does with a press, a drag and a tap. Points are in cells: x across, y down.
import { geometryOf } from "../geometry.js";
import { hasExit, isSolid } from "../maze.js";
import { between, distance } from "../tiles.js";
import { DOWNWARD, UPWARD, hasWall, isEnd, isPriced, neighbour } from "./edits.js";
import { sealsTunnel, setCost, setExit, setPassage, unblock } from "./edits.js";

/** @typedef {import("../maze.js").Maze} Maze */
/** @typedef {import("../geometry.js").Geometry} Geometry */
/** @typedef {import("../geometry.js").Point} Point */

const SWEEP = 0.08; // cells between the places at which a drag over a tiling is looked at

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

/** Only squares come in levels. @param {string} tool @param {Maze} maze */
export const suits = (tool, maze) => !maze.tiles || !["up", "down"].includes(tool);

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

/** Whether a point is on a wall or a one-way move, as Erase sees it.
 * @param {Maze} maze @param {ReturnType<Geometry["sideAt"]>} nearest */
function onBarrier(maze, nearest) {
  if (!nearest) return false;
  const { cell, side, gap } = nearest;
  const other = neighbour(maze, cell, side);
  if (gap >= 0.22 || other === null || isSolid(maze, cell) || isSolid(maze, other)) return false;
  return !hasExit(maze, cell, side) || !hasExit(maze, other, side ^ 1);
}

/** The closest goal, one on the same level first. @param {Maze} maze @param {number} cell */
function nearestGoal(maze, cell) {
  const geometry = geometryOf(maze);
  const remoteness = (/** @type {number} */ goal) =>
    Math.abs(geometry.levelOf(goal) - geometry.levelOf(cell)) * (maze.rows + maze.cols) +
    distance(geometry.centre(goal), geometry.centre(cell));
  return maze.goals.reduce((best, goal) => (remoteness(goal) < remoteness(best) ? goal : best));
}

/** One use of a tool, from press to release. It changes the maze in place. */
export class Stroke {
  moved = false;
  /** @type {number | null} */ carried = null;
  /** The cells that it may have changed. @type {Set<number>} */ touched = new Set();
  /** Why it did nothing, if that needs saying. @type {string | null} */ refusal = null;

  /** @param {Maze} maze @param {number} level @param {string} tool @param {number} cost @param {Point} point
   * @param {boolean} [adding] Unless given, the first cell decides whether the stroke adds or removes. */
  constructor(maze, level, tool, cost, point, adding) {
    this.adding = adding;
    this.maze = maze;
    this.level = level;
    this.tool = tool;
    this.cost = cost;
    this.origin = point;
    this.geometry = geometryOf(maze);
    this.last = maze.tiles ? point : this.#snap(point);
    this.first = this.geometry.cellAt(point, level);
    this.firstSide = this.geometry.sideAt(point, level);
    this.beganOnGoal = this.first !== null && maze.goals.includes(this.first);
    this.beganOnBarrier = onBarrier(maze, this.firstSide);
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
    if (this.maze.tiles) return this.#sweep(this.maze.tiles, point);
    for (const step of line(this.last, this.#snap(point))) {
      this.#beginDrag();
      if (this.tool === "wall") this.#wallAlong(this.last, step);
      else this.#cross(this.geometry.cellAt(step, this.level), step.direction ^ 1);
      this.last = step;
    }
  }

  #beginDrag() {
    if (!this.moved && this.tool === "erase" && this.first !== null) this.#enter(this.first);
    this.moved = true;
  }

  /** With no lattice to step along, look at many places on the way.
   * @param {import("../tiles.js").Tiles} tiles @param {Point} to */
  #sweep(tiles, to) {
    const [from, steps] = [this.last, Math.min(2000, Math.ceil(distance(this.last, to) / SWEEP))];
    for (let step = 1; step <= steps; step++) {
      const [before, point] = [this.last, (this.last = between(from, to, step / steps))];
      const [nearest, cell] = [tiles.sideAt(point), tiles.cellAt(point)];
      if (!nearest || cell === null) this.#beginDrag();
      else if (this.tool === "wall") {
        this.#beginDrag();
        this.touched.add(nearest.cell);
        // As on squares, a wall goes up where the nearest corner changes from one end of a side to the other.
        const [first, last] = [tiles.corner(nearest.cell, nearest.side, 0), tiles.corner(nearest.cell, nearest.side, 1)];
        const [was, is] = [before, point].map((at) => distance(at, first) < distance(at, last));
        if (was !== is) setPassage(this.maze, nearest.cell, nearest.side, false);
      } else if (cell !== tiles.cellAt(before)) {
        this.#beginDrag();
        const [behind, left] = [tiles.beyond(nearest.cell, nearest.side), tiles.cellAt(before)];
        // Past a corner, the nearest side need not be the one that was crossed.
        const crossed = behind !== null && left !== null && !distance(tiles.centre(behind), tiles.centre(left));
        if (crossed) this.#cross(nearest.cell, nearest.side);
        if (!crossed || nearest.cell !== cell) this.#enter(cell);
      }
    }
  }

  /** @param {Point} from @param {Point} to */
  #wallAlong(from, to) {
    const cell = this.geometry.cellAt({ x: Math.min(from.x, to.x), y: Math.min(from.y, to.y) }, this.level);
    if (cell === null) return;
    this.touched.add(cell);
    setPassage(this.maze, cell, from.y === to.y ? 0 : 2, false);
  }

  /** @param {number | null} cell @param {number} side by which it is entered */
  #cross(cell, side) {
    if (cell === null) return;
    if (!this.geometry.isCovered(cell)) this.#enter(cell);
    if (this.tool === "erase") setPassage(this.maze, cell, side, true);
    if (this.tool === "oneway") setPassage(this.maze, cell, side, false, true);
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

  /** @param {number} cell @param {number} side */
  #switchWall(cell, side) {
    const { maze } = this;
    const other = neighbour(maze, cell, side);
    const seals = other !== null && (sealsTunnel(maze, cell, side) || sealsTunnel(maze, other, side ^ 1));
    if (seals) this.refusal = "A tunnel keeps one of its ends open.";
    else setPassage(maze, cell, side, hasWall(maze, cell, side));
  }

  /** What only a tap does, so that a drag never takes away an end or a link in passing. */
  finish() {
    const { maze, tool, first: cell } = this;
    if (this.moved || cell === null || !this.firstSide) return;
    const { cell: walled, side, gap } = this.firstSide;
    const dropGoal = () => (maze.goals = maze.goals.filter((goal) => goal !== cell));
    // The very middle of a cell, where Space taps, names no side.
    if (tool === "wall" && gap < 0.499) this.#switchWall(walled, side);
    if (tool === "addgoal" && this.beganOnGoal) dropGoal();
    if (tool !== "erase") return;
    if (this.beganOnBarrier) setPassage(maze, walled, side, true);
    else if (isSolid(maze, cell)) unblock(maze, cell);
    else if (maze.start === cell) maze.start = null;
    else if (this.beganOnGoal) dropGoal();
    else if (isPriced(maze, cell)) setCost(maze, cell, 1);
    else if (maze.exits && this.geometry.levels > 1) {
      for (const way of [UPWARD, DOWNWARD]) setExit(maze, cell, way, false);
    }
  }
}

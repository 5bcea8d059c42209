// What a route must obey, beyond the maze's own rules. An option that does not apply is neither shown nor sent.
import { el } from "../dom.js";
import { onPixels } from "../editor/backdrop.js";
import { neighbour } from "../editor/edits.js";
import { EAST, NORTH, SOUTH, WEST, hasExit, isSolid, wallBetween } from "../maze.js";
import { check, field, row, valueOf } from "./forms.js";

/** @typedef {import("../maze.js").Maze} Maze */
/** @typedef {{radius?: number, turn_cost?: number, max_cost?: number, nearest?: true, any_angle?: true, flow?: true}} Chosen */

const STEERED = ["auto", "astar"];
const CHEAPEST = [...STEERED, "dijkstra", "jps"];
const FEWEST_MOVES = ["bfs", "lee", "bidirectional", "deadend"];
const ONE_WAY_AN_AXIS = [0, 2, 4]; // positions in DIRECTIONS

/** @param {string} placeholder @param {string} title */
const amount = (placeholder, title) => el("input", { type: "number", min: 0, step: "any", placeholder, title });
const tick = () => el("input", { type: "checkbox" });

/** @param {Maze} maze */
function hasOnePrice(maze) {
  const first = maze.costs?.find((_, index) => !isSolid(maze, index));
  return !maze.moveCosts && (maze.costs?.every((cost, index) => cost === first || isSolid(maze, index)) ?? true);
}

/** Whether any two open neighbours pass a test.
 * @param {Maze} maze @param {(maze: Maze, index: number, other: number, direction: number) => boolean} test */
function somePair(maze, test) {
  const passes = (/** @type {number} */ index, /** @type {number} */ direction) => {
    const other = neighbour(maze, index, direction);
    return other !== null && !isSolid(maze, other) && test(maze, index, other, direction);
  };
  return maze.blocked.some((_, index) => !isSolid(maze, index) && ONE_WAY_AN_AXIS.some((way) => passes(index, way)));
}

/** Whether two open cells have a wall, or a floor, between them. @param {Maze} maze */
const hasThinWalls = (maze) => Boolean(maze.exits) && somePair(maze, wallBetween);

/** @param {Maze} maze */
const hasOneWayMoves = (maze) =>
  Boolean(maze.exits ?? maze.moveCosts) &&
  somePair(maze, (_, index, other, way) => Boolean(hasExit(maze, index, way)) !== Boolean(hasExit(maze, other, way ^ 1)));

export class RouteOptions {
  /** Under their names in the API. */
  controls = {
    radius: amount("0", "Keep more than this many cells from the centre of every block"),
    turn_cost: amount("0", "What a quarter turn adds to the cost"),
    max_cost: amount("none", "The most that the route may cost"),
    any_angle: tick(),
    nearest: tick(),
    flow: tick(),
  };
  #fields = {
    radius: field("Radius", this.controls.radius),
    turn_cost: field("Turn cost", this.controls.turn_cost),
    max_cost: field("Budget", this.controls.max_cost),
    any_angle: check("Straight lines at any angle", this.controls.any_angle),
    nearest: check("Go as near as possible", this.controls.nearest),
    flow: check("Arrows to the goal from every cell", this.controls.flow),
  };
  amounts = row(this.#fields.radius, this.#fields.turn_cost, this.#fields.max_cost);
  switches = [this.#fields.any_angle, this.#fields.nearest, this.#fields.flow];
  #suits = { radius: true, turns: true, lines: true, prices: true, evenMoves: true };
  /** The algorithms that have no meaning in the maze. @type {string[]} */
  unsuited = [];

  /** @param {Maze} maze */
  suit(maze) {
    const flatBlocks = maze.shape.length === 2 && (maze.exits?.every((sides) => sides === NORTH + SOUTH + WEST + EAST) ?? true);
    const onePrice = hasOnePrice(maze);
    this.#suits = {
      radius: !maze.tiles && !hasThinWalls(maze),
      turns: !maze.tiles,
      lines: !maze.tiles && flatBlocks && onePrice,
      prices: !onPixels(maze), // there the line on show is not the one that is priced
      evenMoves: onePrice && !maze.diagonal && new Set(maze.spacing).size < 2,
    };
    const twoWay = !hasOneWayMoves(maze);
    const fits = {
      jps: this.#suits.lines && maze.diagonal && new Set(maze.spacing).size < 2,
      wall: twoWay && (Boolean(maze.tiles) || maze.levels === 1),
      tremaux: twoWay,
    };
    this.unsuited = Object.entries(fits).flatMap(([name, fit]) => (fit ? [] : [name]));
  }

  /** Show the options that suit the maze, these algorithms and each other. @param {string[]} algorithms */
  offer(algorithms) {
    const [fields, { any_angle, turn_cost }] = [this.#fields, this.controls];
    const steered = algorithms.every((name) => STEERED.includes(name));
    const cheapest = algorithms.every((name) => CHEAPEST.includes(name) || (FEWEST_MOVES.includes(name) && this.#suits.evenMoves));
    fields.max_cost.hidden = !cheapest || !this.#suits.prices;
    fields.nearest.hidden = algorithms.includes("wall");
    fields.radius.hidden = !this.#suits.radius;
    fields.any_angle.hidden = !steered || !this.#suits.lines;
    const straight = !fields.any_angle.hidden && any_angle.checked;
    fields.turn_cost.hidden = !steered || straight || !this.#suits.prices || !this.#suits.turns;
    // The arrows know nothing of headings, so they would contradict such a route.
    fields.flow.hidden = straight || (!fields.turn_cost.hidden && Boolean(valueOf(turn_cost)));
  }

  /** @returns {Chosen} */
  get chosen() {
    const shown = Object.entries(this.controls).filter(([, control]) => !control.closest(".field, .check")?.hasAttribute("hidden"));
    const values = shown.map(([name, control]) => [name, control.type === "checkbox" ? control.checked || null : valueOf(control)]);
    return Object.fromEntries(values.filter(([, value]) => value !== null));
  }
}

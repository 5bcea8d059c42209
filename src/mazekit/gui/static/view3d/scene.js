// Paints a maze from its lowest level up, with the route, ends and links of each.
import { CROSS, DISC, STAR, TRIANGLES } from "../editor/glyphs.js";
import { crosses } from "../editor/marks.js";
import { isFinished, levelChanges, overlayOf } from "../editor/overlay.js";
import { placeOf, routeOf } from "../maze.js";
import { WALL_HEIGHT } from "./camera.js";
import { themeColours } from "./colours.js";
import { drawBoxes, drawSlab, Textures } from "./levels.js";
import { drawArrows, drawBadges, drawWaypoints } from "./route.js";

/** @typedef {import("./camera.js").Projection} Projection */
/** @typedef {import("./model.js").Model} Model */
/** @typedef {{along: number[], rising: number[], goals: number[], links: import("./model.js").Link[]}} Contents */
/** @typedef {{context: CanvasRenderingContext2D, view: Projection, model: Model,
 *   colours: import("./colours.js").Colours, lift: number, step: number | null}} Frame */

const MOST_BOXED_CELLS = 12000;
const LEAST_BOXED_PIXELS = 6; // of a cell; smaller boxes only hide the floor
const FEW_LINKS = 12; // a level with more has their marks but no lines, which would bury the route
const MOST_GOALS = 2000;
const MARKS = { start: DISC, goal: STAR, up: TRIANGLES[0], down: TRIANGLES[1], remove: CROSS };
const NOWHERE = [0, 0, 0];

/** The middle of a cell, or half a step aside. @param {Frame} frame @param {number} cell */
function centre({ view, model, lift }, cell, aside = NOWHERE) {
  const [level, row, col] = placeOf(model.maze, cell);
  return view.at(row + 0.5 + aside[1] / 2, col + 0.5 + aside[2] / 2, (level + aside[0] / 2) * view.storey + lift);
}

/** @param {Frame} frame @param {number[]} moves pairs of cells @param {string} colour @param {number} width */
function stroke(frame, moves, colour, width) {
  const { context, view } = frame;
  let last = -1;
  context.beginPath();
  for (let i = 0; i < moves.length; i += 2) {
    const [[x, y], [toX, toY]] = [centre(frame, moves[i]), centre(frame, moves[i + 1])];
    const beside = Math.max(x, toX) < -width || Math.min(x, toX) > view.width + width;
    if (beside || Math.max(y, toY) < -width || Math.min(y, toY) > view.height + width) continue;
    if (moves[i] !== last) context.moveTo(x, y);
    context.lineTo(toX, toY);
    last = moves[i + 1];
  }
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}

/** @param {Frame} frame @param {keyof typeof MARKS} kind @param {number} cell @param {number} least pixels */
function mark(frame, kind, cell, least, aside = NOWHERE) {
  const { context, view, colours } = frame;
  const [x, y] = centre(frame, cell, aside);
  const link = kind === "up" || kind === "down";
  const size = Math.max(least, (link ? 0.25 : 0.3) * view.scale);
  const { start, goals } = frame.model.maze;
  // A link stands aside for the start or goal.
  const shift = link && (cell === start || goals.includes(cell)) ? Math.max(11, 0.55 * view.scale) : 0;
  context.save();
  context.transform(size, 0, 0, size, x + shift, y + (kind === "up" ? -0.4 : 0.4) * shift);
  context.strokeStyle = colours.rim;
  context.lineWidth = 0.3;
  context.stroke(MARKS[kind]);
  context.fillStyle = colours[kind];
  context.fill(MARKS[kind]);
  context.restore();
}

/** @param {Frame} frame @param {Contents} contents @param {number} width */
function drawLinks(frame, { links, rising }, width) {
  const { context, colours, model } = frame;
  context.setLineDash([width, 1.5 * width]);
  for (const { cell, up } of links.length > FEW_LINKS ? [] : links) {
    stroke(frame, [cell, cell + model.area], up ? colours.up : colours.down, width / 2.5);
  }
  context.setLineDash([]);
  stroke(frame, rising, colours.rim, width);
  stroke(frame, rising, colours.route, 0.65 * width);
  drawArrows(frame, (cell) => centre(frame, cell), rising);
}

export class Scene {
  /** @param {Model} model @param {import("../maze.js").Result | null} result */
  constructor(model, result) {
    this.model = model;
    this.colours = themeColours();
    this.overlay = result && overlayOf(result, model.maze.blocked.length);
    this.textures = new Textures(this.colours, this.overlay);
    this.crosses = crosses(model.maze, result?.remove ?? []);
    /** @returns {Contents} */
    const bare = () => ({ along: [], rising: [], goals: [], links: [] });
    this.levels = Array.from({ length: model.maze.levels }, bare);
    /** @param {number} cell */
    const contentsOf = (cell) => this.levels[Math.floor(cell / model.area)] ?? bare();
    const route = result && routeOf(result);
    this.waypoints = route?.waypoints ?? [];
    const path = !route || route.waypoints ? [] : route.path;
    this.changes = levelChanges(path, model.area);
    for (let i = 1; i < path.length; i++) {
      const [from, to] = [path[i - 1], path[i]];
      const contents = contentsOf(Math.min(from, to));
      const moves = contentsOf(from) === contentsOf(to) ? contents.along : contents.rising;
      const straightOn = moves === contents.along && moves.at(-1) === from && from - path[i - 2] === to - from;
      if (straightOn) moves[moves.length - 1] = to;
      else moves.push(from, to);
    }
    for (const goal of model.maze.goals.slice(0, MOST_GOALS)) contentsOf(goal).goals.push(goal);
    for (const link of model.links ?? []) contentsOf(link.cell).links.push(link);
  }

  /** Draw the lowest `count` levels, and return what had to be simplified.
   * @param {CanvasRenderingContext2D} context @param {Projection} view @param {number} count
   * @param {number | null} step how many of the search's visits are shown */
  draw(context, view, count, step) {
    const { model, colours, textures } = this;
    const finished = isFinished(this.overlay, step);
    const levels = this.levels.slice(0, count).map((contents) => (finished ? contents : { ...contents, along: [], rising: [] }));
    const windows = levels.map((_, level) => view.window(model.maze, level));
    const areas = windows.map(({ top, left, bottom, right }) => (bottom - top) * (right - left));
    const few = areas.reduce((a, b) => a + b) * (model.thin ? 2 : 1) <= MOST_BOXED_CELLS;
    const boxed = few && view.scale >= LEAST_BOXED_PIXELS;
    // As high as the tops of the walls, the route is never hidden by its own level.
    const frame = { context, view, model, colours, lift: boxed ? WALL_HEIGHT : 0, step };
    const width = Math.max(boxed ? 2.5 : 1, 0.17 * view.scale);
    context.lineCap = boxed ? "round" : "butt";
    context.lineJoin = boxed ? "round" : "bevel";
    levels.forEach((contents, level) => {
      if (areas[level]) {
        drawSlab(frame, level);
        textures.drawShading(frame, level);
        if (boxed) drawBoxes(frame, level, windows[level]);
        else textures.drawWalls(frame, level);
        if (boxed) stroke(frame, contents.along, colours.rim, 1.5 * width);
        stroke(frame, contents.along, colours.route, width);
        drawArrows(frame, (cell) => centre(frame, cell), contents.along);
        drawWaypoints(frame, this.waypoints, width);
      }
      if (level < count - 1) drawLinks(frame, contents, width);
      this.#drawMarks(frame, level);
    });
    // What the levels above hide of the route and its ends shows through them faintly.
    context.globalAlpha = 0.4;
    levels.slice(0, -1).forEach((contents, level) => {
      if (areas[level]) stroke(frame, contents.along, colours.route, width / 2);
      stroke(frame, contents.rising, colours.route, width / 2);
      this.#drawEnds(frame, level);
    });
    context.globalAlpha = 1;
    const changes = finished ? this.changes.filter(({ cell }) => cell < count * model.area) : [];
    const numbered = drawBadges(frame, (cell) => centre(frame, cell), changes);
    for (const { cell, step: aside } of finished ? this.crosses : []) {
      if (cell < count * model.area) mark(frame, "remove", cell, 6, aside);
    }
    if (this.levels.length > 1) this.#drawLabels(frame, count);
    return [
      boxed ? "" : "Walls are flat; zoom in for boxes.",
      numbered ? "" : "Zoom in for the numbered changes of level.",
      model.links ? "" : "Only the route's links are drawn.",
      model.maze.goals.length > MOST_GOALS ? `Only the first ${MOST_GOALS} goals are marked.` : "",
    ].filter(Boolean);
  }

  /** @param {Frame} frame @param {number} level */
  #drawMarks(frame, level) {
    for (const { cell, down } of this.levels[level - 1]?.links ?? []) {
      if (down) mark(frame, "down", cell + this.model.area, 3);
    }
    for (const { cell, up } of this.levels[level].links) if (up) mark(frame, "up", cell, 3);
    this.#drawEnds(frame, level);
  }

  /** @param {Frame} frame @param {number} level */
  #drawEnds(frame, level) {
    const { start, goals } = this.model.maze;
    for (const goal of this.levels[level].goals) mark(frame, "goal", goal, goals.length > 8 ? 2 : 7);
    if (start !== null && placeOf(this.model.maze, start)[0] === level) mark(frame, "start", start, 7);
  }

  /** @param {Frame} frame @param {number} count */
  #drawLabels({ context, view, model, colours }, count) {
    const [row, col] = [view.row.x < 0 ? model.maze.rows : 0, view.col.x < 0 ? model.maze.cols : 0];
    const every = Math.ceil(16 / (view.storey * view.rise));
    context.font = "600 12px system-ui, sans-serif";
    context.textAlign = "right";
    context.fillStyle = colours.label;
    for (let level = count - 1; level >= 0; level -= every) {
      const [x, y] = view.at(row, col, level * view.storey);
      context.fillText(`Level ${level}`, x - 10, y);
    }
  }
}

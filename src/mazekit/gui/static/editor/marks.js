// All that stands on the ground: grid, links, routes, numbers, ends and the cursor.
import { DIRECTIONS, hasExit, indexOf, isSolid } from "../maze.js";
import { corridorCells, onPixels } from "./backdrop.js";
import { DOWNWARD, FLAT, UPWARD } from "./edits.js";
import { CROSS, DISC, Pen, RING, STAR, TRIANGLES } from "./glyphs.js";
import { wallWidth } from "./ground.js";
import { LINE_FITS, ON_ROUTE, ON_WORST } from "./overlay.js";

/** @typedef {import("./overlay.js").Scene} Scene */

const MOST_SYMBOLS = 3000;

export const shortNumber = (/** @type {number} */ value) =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(value < 100 ? 3 : 6)));

/** @param {CanvasRenderingContext2D} context @param {Scene} scene */
export function drawMarks(context, scene) {
  const pen = new Pen(context, scene);
  const { css } = scene.colours;
  const result = scene.finished ? scene.overlay?.result : null;
  context.lineJoin = context.lineCap = "round";
  if (!scene.backdrop) grid(pen, scene);
  if (result?.worst) route(pen, result.worst.path, css.worst, 0.11, 0.2);
  const ink = scene.backdrop ? css["route-on-picture"] : css.route; // a picture does not change with the theme
  if (result?.trace) trace(pen, scene, result.trace, ink);
  else if (result) route(pen, result.path, ink, 0.22, 0);
  oneWayMoves(pen, scene);
  numbers(pen, scene);
  if (result?.worst) floorChanges(pen, result.worst.path, css.worst, 0.2);
  if (result) floorChanges(pen, result.path, css.route, 0);
  ends(pen, scene);
  links(pen, scene);
  for (const { cell, step } of crosses(scene.maze, result?.remove ?? [])) {
    pen.glyph(CROSS, cell, css.remove, 0.34, { across: step[2] / 2, down: step[1] / 2, least: 6 });
  }
  cursor(pen, scene);
}

/** Where the walls to remove are marked: half a step from a cell.
 * @param {Scene["maze"]} maze @param {NonNullable<import("../maze.js").Result["remove"]>} walls */
export const crosses = (maze, walls) =>
  spaced(walls, maze).map(({ cell, direction }) => ({
    cell: indexOf(maze, cell),
    step: DIRECTIONS.find(({ name }) => name === direction)?.step ?? [0, 0, 0],
  }));

/** A wall that is many pixels thick gets one cross, in its middle.
 * @template {{cell: number[]}} Wall @param {Wall[]} walls @param {Scene["maze"]} maze */
function spaced(walls, maze) {
  if (!onPixels(maze)) return walls;
  /** @type {Wall[][]} */
  const runs = [];
  walls.forEach((wall, at) => {
    if (!at || Math.hypot(...wall.cell.map((place, axis) => place - walls[at - 1].cell[axis])) > 2) runs.push([]);
    runs[runs.length - 1].push(wall);
  });
  return runs.map((run) => run[run.length >> 1]);
}

/** @param {Pen} pen @param {Scene} scene */
function grid({ context, size, cell, window }, { maze, camera: { left, top }, colours }) {
  const [width, height] = [Math.floor(maze.cols * cell), Math.floor(maze.rows * cell)];
  context.fillStyle = colours.css.wall;
  if (size >= 10) {
    context.globalAlpha = 0.09;
    for (let row = window.row0; row < window.row1; row++) context.fillRect(left, top + row * cell, width, 1);
    for (let col = window.col0; col < window.col1; col++) context.fillRect(left + col * cell, top, 1, height);
    context.globalAlpha = 1;
  }
  const rim = wallWidth(cell);
  const [x, y] = [left - (rim >> 1), top - (rim >> 1)];
  for (const offset of [0, height]) context.fillRect(x, y + offset, width + rim, rim);
  for (const offset of [0, width]) context.fillRect(x + offset, y, rim, height + rim);
}

/** @param {Pen} pen @param {Int32Array} path @param {string} colour @param {number} width
 * @param {number} aside How far off centre, so that two routes can share a corridor. */
function route(pen, path, colour, width, aside) {
  const { context, cell, area } = pen;
  // The ground shows the route in tiny cells, but a short one needs a line as well to be noticed.
  if (cell < LINE_FITS && (cell >= 3 || path.length > MOST_SYMBOLS)) return;
  const shift = aside * cell;
  context.beginPath();
  let joined = false;
  for (let step = 1; step < path.length; step++) {
    const [from, to] = [path[step - 1], path[step]];
    const level = Math.floor(from / area) === Math.floor(to / area);
    const seen = pen.sees(from) || pen.sees(to);
    if (seen && !joined) context.moveTo(pen.x(from) + shift, pen.y(from) + shift);
    if (seen) context.lineTo(pen.x(to) + shift, pen.y(to) + shift);
    joined = seen && level;
  }
  context.strokeStyle = colour;
  context.lineWidth = Math.max(width * cell, 10 * width * pen.camera.ratio);
  context.stroke();
}

/** A route on a picture's pixels. @param {Pen} pen @param {Scene} scene @param {number[][]} points
 * @param {string} colour */
function trace({ context, cell }, { maze: { picture }, camera: { left, top, ratio } }, points, colour) {
  context.beginPath();
  for (const [down, across] of points) context.lineTo(left + across * cell, top + down * cell);
  context.strokeStyle = colour;
  const corridor = cell * (picture ? corridorCells(picture) : 1);
  context.lineWidth = Math.max(2.5 * ratio, Math.min(0.3 * corridor, 6 * ratio));
  context.stroke();
}

/** Numbered as in the pictures: a disc where the route leaves the floor, a ring where it arrives.
 * @param {Pen} pen @param {Int32Array} path @param {string} colour @param {number} aside */
function floorChanges(pen, path, colour, aside) {
  const place = { across: aside, down: aside };
  const radius = aside ? 0.17 : 0.29;
  const legible = !aside && pen.size >= 18;
  pen.font(0.38, 700);
  for (let step = 1, count = 0; step < path.length; step++) {
    const [from, to] = [path[step - 1], path[step]];
    if (Math.floor(from / pen.area) === Math.floor(to / pen.area)) continue;
    count++;
    if (!pen.sees(from) && !pen.sees(to)) continue;
    const leaving = pen.sees(from);
    const index = leaving ? from : to;
    pen.glyph(DISC, index, colour, radius, { ...place, least: aside ? 2 : 4 });
    if (!leaving) pen.glyph(DISC, index, pen.paper, 0.82 * radius, { ...place, least: aside ? 1 : 2 });
    if (legible) pen.text(String(count), index, leaving ? pen.paper : colour, { room: 0.5 });
  }
}

/** @param {Pen} pen @param {Scene} scene */
function oneWayMoves(pen, { maze, colours }) {
  if (pen.size < 8 || !(maze.exits || maze.moveCosts)) return;
  const offsets = [-maze.cols, maze.cols, -1, 1];
  pen.eachCell((index) => {
    const col = index % maze.cols;
    for (const direction of FLAT) {
      const other = index + offsets[direction];
      if (!hasExit(maze, index, direction) || !pen.sees(other)) continue;
      if (hasExit(maze, other, direction ^ 1) || isSolid(maze, index) || isSolid(maze, other)) continue;
      const [, down, across] = DIRECTIONS[direction].step;
      if (col + across < 0 || col + across >= maze.cols) continue;
      const place = { across: across / 2, down: down / 2, least: 2 };
      pen.glyph(TRIANGLES[direction], index, colours.css.muted, 0.2, place);
    }
  });
}

/** @param {Pen} pen @param {Scene} scene */
function links(pen, { maze, level, colours: { css }, overlay, step }) {
  if (maze.levels === 1) return;
  const { area } = pen;
  const goals = new Set(maze.goals);
  /** @type {(() => void)[]} */
  const symbols = [];
  pen.eachCell((index) => {
    if (symbols.length > MOST_SYMBOLS || isSolid(maze, index)) return;
    const above = level + 1 < maze.levels && !isSolid(maze, index + area);
    const below = level > 0 && !isSolid(maze, index - area);
    const up = above && hasExit(maze, index, UPWARD);
    const down = below && hasExit(maze, index, DOWNWARD);
    const landing =
      (above && hasExit(maze, index + area, DOWNWARD)) || (below && hasExit(maze, index - area, UPWARD));
    if (!up && !down && !landing) return;
    // A symbol moves into a corner when it shares its cell.
    const taken = index === maze.start || goals.has(index) || step !== null || Boolean(maze.costs);
    const shared = (up && down) || taken || Boolean((overlay?.flags[index] ?? 0) & (ON_ROUTE | ON_WORST));
    const [radius, shift] = shared ? [0.15, 0.33] : [0.3, 0];
    symbols.push(() => {
      if (up) pen.glyph(TRIANGLES[0], index, css.up, radius, { across: -shift, down: 0.05 - shift });
      if (down) pen.glyph(TRIANGLES[1], index, css.down, radius, { across: shift, down: shift - 0.05 });
      if (!up && !down && !shared) pen.glyph(RING, index, css.muted, 0.15);
    });
  });
  // So many would be specks; they appear on zooming in.
  if (symbols.length <= MOST_SYMBOLS) for (const draw of symbols) draw();
}

/** Wave numbers during a search, and otherwise costs. @param {Pen} pen @param {Scene} scene */
function numbers(pen, { maze, overlay, step, finished, colours: { css } }) {
  const { waves } = overlay?.result ?? {};
  const order = overlay?.order;
  const halo = (/** @type {number} */ index) => finished && Boolean((overlay?.flags[index] ?? 0) & ON_ROUTE);
  if (step !== null && waves && order) {
    const digits = String(waves.at(-1)).length;
    if (pen.size < Math.max(17, 7 * digits)) return;
    pen.font(Math.min(0.46, 1.3 / digits));
    pen.eachCell((index) => {
      const visit = order[index];
      if (visit && visit <= step) pen.text(String(waves[visit - 1]), index, css.text, { halo: halo(index) });
    });
  } else if (maze.costs && pen.size >= 20) {
    const { costs } = maze;
    pen.font(0.4);
    pen.eachCell((index) => {
      if (costs[index] === 1 || isSolid(maze, index)) return;
      pen.text(shortNumber(costs[index]), index, css.text, { halo: halo(index) });
    });
  } else if (maze.moveCosts && pen.size >= 34) {
    const { moveCosts } = maze;
    const ways = 2 * maze.shape.length;
    pen.font(0.21);
    pen.eachCell((index) => {
      for (let direction = 0; direction < ways && !isSolid(maze, index); direction++) {
        const cost = moveCosts[index * ways + direction];
        if (cost === 1 || !hasExit(maze, index, direction)) continue;
        const [rise, down, across] = DIRECTIONS[direction].step;
        const place = { across: 0.29 * (across + rise), down: 0.31 * (down - rise), room: 0.34 };
        const colour = rise ? css[rise > 0 ? "up" : "down"] : css.text;
        pen.text(shortNumber(cost), index, colour, { ...place, halo: halo(index) });
      }
    });
  }
}

/** @param {Pen} pen @param {Scene} scene */
function ends(pen, { maze, colours: { css } }) {
  const least = maze.goals.length > 50 ? 0 : maze.picture ? 7 : 5;
  const shown = maze.goals.filter((goal) => pen.sees(goal));
  for (const goal of shown) pen.glyph(STAR, goal, css.goal, least ? 0.3 : 0.4, { least });
  if (maze.start !== null) pen.glyph(DISC, maze.start, css.start, maze.moveCosts ? 0.19 : 0.3, { least: least || 5 });
}

/** @param {Pen} pen @param {Scene} scene */
function cursor({ context, cell, paper }, { cursor: at, camera, colours }) {
  if (!at) return;
  const [x, y] = [camera.left + at.x * cell, camera.top + at.y * cell];
  const grow = at.strong ? Math.max(0, (10 * camera.ratio - cell) / 2) : 0;
  context.beginPath();
  if (at.side === null) context.rect(x - grow, y - grow, cell + 2 * grow, cell + 2 * grow);
  else if (at.side < 2) context.rect(x, y + at.side * cell, cell, 0);
  else context.rect(x + (at.side - 2) * cell, y, 0, cell);
  const width = (at.strong || at.side !== null ? 3 : 1.5) * camera.ratio;
  for (const [colour, rim] of /** @type {const} */ ([[paper, 2], [colours.css.accent, 0]])) {
    context.strokeStyle = colour;
    context.lineWidth = width + rim * camera.ratio;
    context.stroke();
  }
}

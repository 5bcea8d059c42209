// All that stands on the ground: grid, links, routes, numbers, ends and the cursor.
import { geometryOf } from "../geometry.js";
import { DIRECTIONS, hasExit, indexOf, isSolid, routeOf } from "../maze.js";
import { drawArrows } from "./arrows.js";
import { corridorCells, onPixels } from "./backdrop.js";
import { DOWNWARD, UPWARD } from "./edits.js";
import { CROSS, DISC, Pen, RING, STAR, TRIANGLES, TiledPen } from "./glyphs.js";
import { wallWidth } from "./ground.js";
import { drawLabels, showsCosts } from "./labels.js";
import { LINE_FITS, ON_ROUTE, ON_WORST, levelChanges } from "./overlay.js";
import { traceTiledRoute } from "./tiled_route.js";

/** @typedef {import("./overlay.js").Scene} Scene */

const MOST_SYMBOLS = 3000;

/** @param {CanvasRenderingContext2D} context @param {Scene} scene */
export function drawMarks(context, scene) {
  const { tiles } = scene.maze;
  const pen = tiles ? new TiledPen(context, scene, tiles) : new Pen(context, scene);
  const { css } = scene.colours;
  const result = scene.finished ? scene.overlay?.result : null;
  const priced = showsCosts(pen, scene);
  context.lineJoin = context.lineCap = "round";
  if (!scene.backdrop && !tiles) grid(pen, scene);
  drawArrows(pen, scene, priced);
  if (result?.worst) route(pen, result.worst.path, css.worst, 0.11, 0.2);
  if (result) found(pen, scene, result, priced ? 0.12 : 0.22);
  oneWayMoves(pen, scene);
  if (!priced) drawLabels(pen, scene);
  ends(pen, scene, priced);
  if (result?.worst) badges(pen, result.worst.path, css.worst, 0.17, 0.2);
  if (result) badges(pen, routeOf(result).path, css.route, priced ? 0.21 : 0.29, 0);
  links(pen, scene);
  if (priced) drawLabels(pen, scene);
  for (const { cell, step } of crosses(scene.maze, result?.remove ?? [])) {
    pen.glyph(CROSS, cell, css.remove, 0.34, { across: step[2] / 2, down: step[1] / 2, least: 6 });
  }
  cursor(pen, scene);
}

/** The ends again, over what another view has drawn on squares. @param {CanvasRenderingContext2D} context @param {Scene} scene */
export const drawEnds = (context, scene) => ends(new Pen(context, scene), scene, false);

/** The route of a search. One that stops short of the goal is dotted, and ends in a ring.
 * @param {Pen} pen @param {Scene} scene @param {import("../maze.js").Result} result @param {number} width */
function found(pen, scene, result, width) {
  const { css } = scene.colours;
  const ink = scene.backdrop ? css["route-on-picture"] : css.route; // a picture does not change with the theme
  const { path, waypoints } = routeOf(result);
  const dash = Math.max(width * pen.cell, 3 * pen.camera.ratio);
  pen.context.setLineDash(result.nearest ? [0.5 * dash, 1.7 * dash] : []);
  if (waypoints) line(pen, scene, waypoints.map((point) => point.slice(-2).map((place) => place + 0.5)), ink);
  else if (result.trace) line(pen, scene, result.trace, ink);
  else route(pen, path, ink, width, 0);
  pen.context.setLineDash([]);
  if (result.nearest) pen.glyph(RING, path[path.length - 1], ink, 0.32, { least: 6 });
}

/** Where the walls to remove are marked: half a step from a cell.
 * @param {Scene["maze"]} maze @param {NonNullable<import("../maze.js").Result["remove"]>} walls */
export const crosses = (maze, walls) =>
  spaced(walls, maze).map(({ cell, direction }) => ({
    cell: indexOf(maze, cell),
    step: stepAcross(maze, indexOf(maze, cell), direction),
  }));

/** Twice the way from a cell's centre to a side, as [level, down, across].
 * @param {Scene["maze"]} maze @param {number} cell @param {string | null} name of the side */
function stepAcross(maze, cell, name) {
  const geometry = geometryOf(maze);
  const side = geometry.sideNames.indexOf(name ?? "");
  if (!geometry.flatSides.includes(side)) return DIRECTIONS[side]?.step ?? [0, 0, 0];
  const [centre, door] = [geometry.centre(cell), geometry.door(cell, side)];
  return [0, 2 * (door.y - centre.y), 2 * (door.x - centre.x)];
}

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
  const { context, cell } = pen;
  // The ground shows the route in tiny cells, but a short one needs a line as well to be noticed.
  if (cell < LINE_FITS && (cell >= 3 || path.length > MOST_SYMBOLS)) return;
  const shift = aside * cell;
  context.beginPath();
  if (pen instanceof TiledPen) {
    context.setTransform(cell, 0, 0, cell, pen.camera.left + shift / 2, pen.camera.top + shift / 2);
    traceTiledRoute(pen, pen.tiles, path);
    context.resetTransform();
  } else traceSquareRoute(pen, path, shift);
  context.strokeStyle = colour;
  context.lineWidth = Math.max(width * cell, 10 * width * pen.camera.ratio);
  context.stroke();
}

/** @param {Pen} pen @param {Int32Array} path @param {number} shift in pixels */
function traceSquareRoute(pen, path, shift) {
  const { context, area } = pen;
  let joined = false;
  for (let step = 1; step < path.length; step++) {
    const [from, to] = [path[step - 1], path[step]];
    const level = Math.floor(from / area) === Math.floor(to / area);
    const seen = pen.sees(from) || pen.sees(to);
    if (seen && !joined) context.moveTo(pen.x(from) + shift, pen.y(from) + shift);
    if (seen) context.lineTo(pen.x(to) + shift, pen.y(to) + shift);
    joined = seen && level;
  }
}

/** A route that does not keep to cells' centres. @param {Pen} pen @param {Scene} scene
 * @param {number[][]} points [down, across] in cells, from the top left corner @param {string} colour */
function line({ context, cell }, { maze: { picture }, camera: { left, top, ratio } }, points, colour) {
  context.beginPath();
  for (const [down, across] of points) context.lineTo(left + across * cell, top + down * cell);
  context.strokeStyle = colour;
  const corridor = cell * (picture ? corridorCells(picture) : 1);
  context.lineWidth = Math.max(2.5 * ratio, Math.min(0.3 * corridor, 6 * ratio));
  context.stroke();
}

/** A disc where the route leaves the level, a ring where it arrives. The start and goal push theirs into a corner.
 * @param {Pen} pen @param {Int32Array} path @param {string} colour @param {number} largest @param {number} aside */
function badges(pen, path, colour, largest, aside) {
  for (const { cell, number, leaving, atEnd } of levelChanges(path, pen.area)) {
    if (!pen.sees(cell)) continue;
    const place = atEnd ? { across: -0.3, down: 0.3 } : { across: aside, down: aside };
    const radius = atEnd ? Math.min(largest, 0.2) : largest;
    pen.glyph(DISC, cell, colour, radius, { ...place, least: aside ? 2 : 4 });
    if (!leaving) pen.glyph(DISC, cell, pen.paper, 0.82 * radius, { ...place, least: aside ? 1 : 2 });
    if (aside || radius * pen.size < 5) continue;
    pen.font(1.35 * radius, 700);
    pen.text(String(number), cell, leaving ? pen.paper : colour, { ...place, room: 1.7 * radius });
  }
}

/** @param {Pen} pen @param {Scene} scene */
function oneWayMoves(pen, { maze, colours }) {
  if (pen.size < 8 || !(maze.exits || maze.moveCosts)) return;
  const geometry = geometryOf(maze);
  pen.eachCell((index) => {
    for (const side of geometry.flatSides) {
      const other = hasExit(maze, index, side) ? geometry.beyond(index, side) : null;
      if (other === null || hasExit(maze, other, side ^ 1) || isSolid(maze, index) || isSolid(maze, other)) continue;
      const [centre, door] = [geometry.centre(index), geometry.door(index, side)];
      const [across, down] = [door.x - centre.x, door.y - centre.y];
      pen.glyph(TRIANGLES[3], index, colours.css.muted, 0.2, { across, down, least: 2, angle: Math.atan2(down, across) });
    }
  });
}

/** @param {Pen} pen @param {Scene} scene */
function links(pen, { maze, level, colours: { css }, overlay, step }) {
  if (geometryOf(maze).levels === 1) return;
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
    const [radius, shift] = !shared ? [0.3, 0] : maze.moveCosts ? [0.11, 0.39] : [0.19, 0.3];
    const least = shared && pen.size >= 10 ? 3 : 0;
    symbols.push(() => {
      if (up) pen.glyph(TRIANGLES[0], index, css.up, radius, { across: -shift, down: 0.05 - shift, least });
      if (down) pen.glyph(TRIANGLES[1], index, css.down, radius, { across: shift, down: shift - 0.05, least });
      if (!up && !down && !shared) pen.glyph(RING, index, css.muted, 0.15);
    });
  });
  // So many would be specks; they appear on zooming in.
  if (symbols.length <= MOST_SYMBOLS) for (const draw of symbols) draw();
}

/** @param {Pen} pen @param {Scene} scene @param {boolean} priced whether to leave room for costs */
function ends(pen, { maze, colours: { css } }, priced) {
  const least = maze.goals.length > 50 ? 0 : maze.picture ? 7 : 5;
  const shown = maze.goals.filter((goal) => pen.sees(goal));
  const radius = priced ? 0.2 : maze.levels > 1 ? 0.25 : 0.3;
  for (const goal of shown) pen.glyph(STAR, goal, css.goal, least || priced ? radius : 0.4, { least });
  if (maze.start !== null) pen.glyph(DISC, maze.start, css.start, radius, { least: least || 5 });
}

/** @param {Pen} pen @param {Scene} scene */
function cursor({ context, cell, paper }, { maze, cursor: at, camera, colours }) {
  if (!at) return;
  context.beginPath();
  if (maze.tiles) {
    context.setTransform(cell, 0, 0, cell, camera.left, camera.top);
    if (at.side === null) maze.tiles.traceCell(context, at.cell);
    else maze.tiles.traceSide(context, at.cell, at.side);
    context.resetTransform();
  } else {
    const centre = geometryOf(maze).centre(at.cell);
    const [x, y] = [camera.left + (centre.x - 0.5) * cell, camera.top + (centre.y - 0.5) * cell];
    const grow = at.strong ? Math.max(0, (10 * camera.ratio - cell) / 2) : 0;
    if (at.side === null) context.rect(x - grow, y - grow, cell + 2 * grow, cell + 2 * grow);
    else if (at.side < 2) context.rect(x, y + at.side * cell, cell, 0);
    else context.rect(x + (at.side - 2) * cell, y, 0, cell);
  }
  const width = (at.strong || at.side !== null ? 3 : 1.5) * camera.ratio;
  for (const [colour, rim] of /** @type {const} */ ([[paper, 2], [colours.css.accent, 0]])) {
    context.strokeStyle = colour;
    context.lineWidth = width + rim * camera.ratio;
    context.stroke();
  }
}

// The floors and walls of a tiling other than squares.
import { hasExit, isSolid, wallBetween } from "../maze.js";
import { between, distance } from "../tiles.js";
import { cssOf, mix } from "./colours.js";
import { cellColours, wallWidth } from "./ground.js";

/** @typedef {import("./overlay.js").Scene} Scene */
/** @typedef {import("../tiles.js").Tiles} Tiles */
/** @typedef {import("../geometry.js").Point} Point */

/** The share of its cell that a weave's corridor takes. The rest shows which passage goes under. */
const CORRIDOR = 0.66;

const BATCH = 200; // shapes in one path; a canvas takes longer over one big path than over many small ones

/** @param {Scene} scene @param {Tiles} tiles @param {(cell: number) => void} visit */
function eachInSight({ camera }, tiles, visit) {
  tiles.eachCellIn(camera.point({ x: 0, y: 0 }), camera.point({ x: camera.width, y: camera.height }), visit);
}

/** Whether a cell draws a wall on a side. Of two neighbours, only the later does.
 * @param {Scene["maze"]} maze @param {Tiles} tiles @param {number} cell an open one @param {number} side */
function drawsWall(maze, tiles, cell, side) {
  if (!((tiles.sideBits(cell) >> side) & 1)) return false;
  const other = tiles.beyond(cell, side);
  return other === null || isSolid(maze, other) || (other < cell && wallBetween(maze, cell, other, side));
}

/** Cells too small for their shape to show, and too many for paths, written straight into pixels.
 * @param {Int32Array} pixels @param {Scene} scene @param {Tiles} tiles */
export function paintSpecks(pixels, scene, tiles) {
  const { maze, colours, camera: { width, height, cell: scale, left, top } } = scene;
  const colourOf = cellColours(scene, true);
  /** @param {Point} point @param {number} size in pixels @param {number} colour */
  const dab = (point, size, colour) => {
    const [x0, y0] = [Math.round(left + point.x * scale - size / 2), Math.round(top + point.y * scale - size / 2)];
    for (let y = Math.max(0, y0); y < Math.min(height, y0 + size); y++) {
      for (let x = Math.max(0, x0); x < Math.min(width, x0 + size); x++) pixels[y * width + x] = colour;
    }
  };
  const lines = scale >= 3;
  // Wide dabs leave no gaps between the cells, and then narrow ones give each its own middle.
  for (const size of new Set([Math.ceil(1.5 * scale), Math.ceil(0.8 * scale)])) {
    eachInSight(scene, tiles, (cell) => {
      let colour = colourOf(cell);
      if (!lines && colour !== colours.route && !isSolid(maze, cell)) {
        colour = mix(colour, colours.wall, 0.15 * tiles.flatSides.filter((side) => drawsWall(maze, tiles, cell, side)).length);
      }
      if (!tiles.isCovered(cell) || colour === colours.route) dab(tiles.centre(cell), size, colour);
    });
  }
  if (!lines) return;
  eachInSight(scene, tiles, (cell) => {
    for (const side of tiles.flatSides) {
      if (isSolid(maze, cell) || !drawsWall(maze, tiles, cell, side)) continue;
      const [from, to] = [tiles.corner(cell, side, 0), tiles.corner(cell, side, 1)];
      const steps = Math.ceil(distance(from, to) * scale);
      for (let step = 0; step <= steps; step++) dab(between(from, to, step / steps), 1, colours.wall);
    }
  });
}

/** @template Item @param {CanvasRenderingContext2D} context @param {Item[]} items
 * @param {(item: Item) => void} trace @param {() => void} paint */
function inBatches(context, items, trace, paint) {
  for (let first = 0; first < items.length; first += BATCH) {
    context.beginPath();
    items.slice(first, first + BATCH).forEach(trace);
    paint();
  }
}

/** @param {CanvasRenderingContext2D} context @param {Scene} scene @param {Tiles} tiles */
export function drawTiles(context, scene, tiles) {
  const { maze, colours, camera: { cell: scale, left, top, ratio } } = scene;
  const colourOf = cellColours(scene, false);
  /** @type {Map<number, number[]>} */ const floors = new Map();
  /** @type {number[]} */ const open = [];
  const blocks = mix(colours.floor, colours.wall, 0.22); // lighter than walls, so that an outline shows
  eachInSight(scene, tiles, (cell) => {
    const solid = isSolid(maze, cell);
    const colour = solid ? blocks : colourOf(cell);
    if (!solid) open.push(cell);
    if (!floors.get(colour)?.push(cell)) floors.set(colour, [cell]);
  });
  context.setTransform(scale, 0, 0, scale, left, top);
  context.lineJoin = context.lineCap = "round";
  if (tiles.woven) {
    context.fillStyle = cssOf(blocks);
    context.fillRect(0, 0, tiles.width, tiles.height);
  }
  context.lineWidth = 1 / scale;
  for (const [colour, cells] of floors) {
    context.fillStyle = cssOf(colour);
    // The stroke hides the seams between cells, or in large ones is the grid.
    context.strokeStyle = cssOf(scale >= 10 * ratio && !tiles.woven ? mix(colour, colours.wall, 0.09) : colour);
    const trace = (/** @type {number} */ cell) => (tiles.woven ? traceCorridor(context, maze, tiles, cell) : tiles.traceCell(context, cell));
    inBatches(context, cells, trace, () => (context.fill(), context.stroke()));
  }
  context.strokeStyle = colours.css.wall;
  context.lineWidth = wallWidth(tiles.woven ? 0.7 * scale : scale) / scale;
  const traceWalls = (/** @type {number} */ cell) => {
    if (tiles.woven) return traceBanks(context, maze, tiles, cell);
    for (const side of tiles.flatSides) if (drawsWall(maze, tiles, cell, side)) tiles.traceSide(context, cell, side);
  };
  inBatches(context, open, traceWalls, () => context.stroke());
  context.resetTransform();
}

/** For each side of a weave's cell, the corners of its narrowed floor, and if it is open where they meet the next cell.
 * @param {Scene["maze"]} maze @param {Tiles} tiles @param {number} cell */
function arms(maze, tiles, cell) {
  const centre = tiles.centre(cell);
  return tiles.sidesOf(cell).map((side) => {
    const [other, door] = [tiles.beyond(cell, side), tiles.door(cell, side)];
    const corners = [tiles.corner(cell, side, 0), tiles.corner(cell, side, 1)];
    const open = other !== null && !isSolid(maze, other) && (hasExit(maze, cell, side) || hasExit(maze, other, side ^ 1));
    return {
      inner: corners.map((corner) => between(centre, corner, CORRIDOR)),
      outer: open ? corners.map((corner) => between(door, corner, CORRIDOR)) : [],
    };
  });
}

/** @param {CanvasPath} path @param {Point[]} points */
const polyline = (path, points) => points.forEach(({ x, y }, at) => (at ? path.lineTo(x, y) : path.moveTo(x, y)));

/** Of a tunnel, only the mouths show.
 * @param {CanvasPath} path @param {Scene["maze"]} maze @param {Tiles} tiles @param {number} cell */
function traceCorridor(path, maze, tiles, cell) {
  const parts = arms(maze, tiles, cell).map(({ inner, outer }) => [inner[0], ...outer, inner[1]]);
  for (const part of tiles.isCovered(cell) ? parts : [parts.flat()]) polyline(path, part);
}

/** A tunnel draws the rails of its bridge.
 * @param {CanvasPath} path @param {Scene["maze"]} maze @param {Tiles} tiles @param {number} cell */
function traceBanks(path, maze, tiles, cell) {
  for (const { inner, outer } of arms(maze, tiles, cell)) {
    outer.forEach((end, at) => polyline(path, [inner[at], end]));
    if (!outer.length || tiles.isCovered(cell)) polyline(path, inner);
  }
}

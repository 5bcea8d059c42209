// Floors, blocks and thin walls, written straight into pixels. A canvas path of a quarter of a million
// walls takes far longer than a frame; here each row of cells is one scanline, copied down.
import { isSolid, wallBetween } from "../maze.js";
import { SHADES, mix } from "./colours.js";
import { costColours } from "./cost_scale.js";
import { LINE_FITS, ON_ROUTE, ON_WORST, REACHED } from "./overlay.js";

/** @typedef {import("./overlay.js").Scene} Scene */
/** @typedef {import("../maze.js").Maze} Maze */

/** The colour of each cell's floor: its cost, its place in the search, the margin, or whether the start reaches it.
 * @param {Pick<Scene, "maze" | "colours" | "overlay" | "guides" | "step" | "finished">} scene
 * @param {boolean} tiny whether the routes are coloured in too
 * @returns {(index: number) => number} */
export function cellColours({ maze, colours, overlay, guides: { margin }, step, finished }, tiny) {
  const order = step === null ? null : overlay?.order;
  const total = overlay?.result.visited?.length ?? 0;
  const shown = step ?? 0;
  const fresh = finished ? shown : shown - Math.ceil(total / 150);
  const flags = finished ? overlay?.flags : null;
  const costColour = costColours(maze, colours);
  return (index) => {
    if (isSolid(maze, index)) return colours.wall;
    const flag = flags ? flags[index] : 0;
    if (tiny && flag & ON_ROUTE) return colours.route;
    if (tiny && flag & ON_WORST) return colours.worst;
    const visit = order ? order[index] : 0;
    if (visit && visit <= shown) {
      return visit > fresh ? colours.frontier : colours.heat[Math.floor(((visit - 1) / total) * SHADES)];
    }
    if (margin?.[index]) return colours.margin;
    const colour = costColour(index);
    if (!(flag & REACHED)) return colour;
    return colour === colours.floor ? colours.reached : mix(colour, colours.reached, 0.6);
  };
}

/** @param {Maze} maze @param {number} index @param {number} other @param {number} direction */
function walled(maze, index, other, direction) {
  return wallBetween(maze, index, other, direction) && !isSolid(maze, index) && !isSolid(maze, other);
}

export const wallWidth = (/** @type {number} */ cell) => Math.max(1, Math.round(cell * 0.11));

/** @param {Int32Array} pixels @param {Scene} scene */
export function paintGround(pixels, scene) {
  const { maze, level, camera, colours } = scene;
  const { width, height, cell, left, top } = camera;
  const { row0, row1, col0, col1 } = camera.window;
  const colourOf = cellColours(scene, cell < LINE_FITS);
  const thin = Boolean(maze.exits || maze.moveCosts);
  const lines = thin && cell >= 2;
  const thickness = wallWidth(cell);
  const before = thickness >> 1;
  const ink = colours.wall;
  /** @param {number} y @param {number} from @param {number} to @param {number} colour */
  const span = (y, from, to, colour) => {
    const end = y * width + Math.min(to, width);
    for (let at = y * width + Math.max(from, 0); at < end; at++) pixels[at] = colour;
  };

  for (let row = row0; row < row1; row++) {
    const edge = top + Math.floor(row * cell);
    const [y0, y1] = [Math.max(0, edge), Math.min(height, top + Math.floor((row + 1) * cell))];
    const first = (level * maze.rows + row) * maze.cols;
    for (let col = col0; col < col1 && y0 < y1; col++) {
      const x = left + Math.floor(col * cell);
      const next = left + Math.floor((col + 1) * cell);
      if (x === next) continue;
      const index = first + col;
      let colour = colourOf(index);
      const west = thin && col > 0 && walled(maze, index, index - 1, 2);
      if (thin && !lines && colour !== colours.route) {
        // Too small for lines: a cell is darker for each of its walls.
        const count = Number(west) + Number(row > 0 && walled(maze, index, index - maze.cols, 0));
        if (count) colour = mix(colour, ink, 0.3 * count);
      }
      span(y0, x, next, colour);
      if (lines && west) span(y0, x - before, x - before + thickness, ink);
    }
    for (let y = y0 + 1; y < y1; y++) pixels.copyWithin(y * width, y0 * width, (y0 + 1) * width);
    if (!lines || row === 0) continue;
    const [band0, band1] = [Math.max(0, edge - before), Math.min(height, edge - before + thickness)];
    for (let col = col0; col < col1; col++) {
      if (!walled(maze, first + col, first + col - maze.cols, 0)) continue;
      const x = left + col * cell - before;
      for (let y = band0; y < band1; y++) span(y, x, x + cell + thickness, ink);
    }
  }
}

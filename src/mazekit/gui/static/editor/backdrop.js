// The picture that a maze was read from, lying under the cells.
import { fromBase64 } from "../api.js";
import { indexOf, isSolid, placeOf } from "../maze.js";

/** @typedef {import("../maze.js").Maze} Maze */
/** @typedef {import("../maze.js").Layout} Layout */
/** @typedef {{media_type: string, data: string}} ImageFile */
/** @typedef {{file: ImageFile, image: ImageBitmap | OffscreenCanvas}} Backdrop */

/** Copies of a maze share their layout, so they share its picture too. @type {WeakMap<Layout, Backdrop>} */
const backdrops = new WeakMap();

/** @param {Maze} maze */
export const backdropOf = ({ picture }) => (picture && backdrops.get(picture)) ?? null;

/** Whether the cells are only a picture's pixels. @param {Maze} maze */
export const onPixels = (maze) => maze.picture?.lattice === false;

/** The mean side of a cell, in the picture's pixels. @param {number[]} edges */
export const pitch = (edges) => (edges[edges.length - 1] - edges[0]) / (edges.length - 1);

/** @param {Layout} layout @param {ImageFile} file */
export async function attachBackdrop(layout, file) {
  const bitmap = await createImageBitmap(new Blob([fromBase64(file.data)], { type: file.media_type }));
  backdrops.set(layout, { file, image: evened(evened(bitmap, layout.row_edges, true), layout.col_edges, false) });
}

/** The editor's cells are all alike, so where the picture's are not, each strip is stretched to match.
 * @param {Backdrop["image"]} image @param {number[]} edges @param {boolean} rows */
function evened(image, edges, rows) {
  const step = pitch(edges);
  const even = edges.map((_, at) => edges[0] + at * step);
  if (even.every((edge, at) => Math.abs(edge - edges[at]) < 1)) return image;
  const { width, height } = image;
  const canvas = new OffscreenCanvas(width, height);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.drawImage(image, 0, 0);
  /** @param {number[]} cuts @param {number} at @returns {[number, number, number, number]} */
  const strip = (cuts, at) => {
    const [from, to] = [Math.round(cuts[at - 1]), Math.round(cuts[at])];
    return rows ? [0, from, width, to - from] : [from, 0, to - from, height];
  };
  context.imageSmoothingEnabled = false;
  for (let at = 1; at < edges.length; at++) context.drawImage(image, ...strip(edges, at), ...strip(even, at));
  return canvas;
}

/** Make the ground see-through: floors vanish, and the walls that were read become a wash of colour.
 * @param {Int32Array} pixels @param {import("./overlay.js").Scene} scene */
export function washGround(pixels, { maze, colours: { floor, wall, reading } }) {
  const ink = (reading & 0xffffff) | ((maze.exits ? 200 : 120) << 24);
  for (let at = 0; at < pixels.length; at++) {
    const colour = pixels[at];
    if (colour === floor) pixels[at] = 0;
    else if (colour) pixels[at] = colour === wall ? ink : (colour & 0xffffff) | (150 << 24);
  }
}

/** Beneath all that is on the canvas.
 * @param {CanvasRenderingContext2D} context @param {Backdrop} backdrop @param {import("./overlay.js").Scene} scene */
export function drawBackdrop(context, { image }, { maze: { picture }, camera: { cell, left, top } }) {
  if (!picture) return;
  const [across, down] = [cell / pitch(picture.col_edges), cell / pitch(picture.row_edges)];
  context.save();
  context.globalCompositeOperation = "destination-over";
  context.imageSmoothingEnabled = across < 3;
  context.imageSmoothingQuality = "medium";
  const [x, y] = [left - picture.col_edges[0] * across, top - picture.row_edges[0] * down];
  context.drawImage(image, x, y, image.width * across, image.height * down);
  context.restore();
}

/** A corridor's width, in cells. @param {Layout} layout */
export const corridorCells = ({ corridor, row_edges }) => corridor / pitch(row_edges);

/** Where a click on a picture means an end to go. One in the margin means the nearest cell; and since nobody
 * can hit one pixel, one near a mark means that mark, and one on a wall the floor beside it.
 * @param {Maze} maze @param {import("./tools.js").Point} point @param {number[]} marks
 * @returns {import("./tools.js").Point | null} null if there is no floor near */
export function aimEnd(maze, point, marks) {
  const x = Math.max(0, Math.min(maze.cols - 1, Math.floor(point.x)));
  const y = Math.max(0, Math.min(maze.rows - 1, Math.floor(point.y)));
  if (!maze.picture || maze.picture.lattice) return { x: x + 0.5, y: y + 0.5 };
  const corridor = corridorCells(maze.picture);
  for (const [, row, col] of marks.map((mark) => placeOf(maze, mark))) {
    if (Math.hypot(col - x, row - y) < corridor / 2) return { x: col + 0.5, y: row + 0.5 };
  }
  const reach = Math.ceil(Math.max(2 * corridor, maze.cols / 50));
  let [best, least] = [/** @type {import("./tools.js").Point | null} */ (null), reach];
  for (let row = Math.max(0, y - reach); row < Math.min(maze.rows, y + reach); row++) {
    for (let col = Math.max(0, x - reach); col < Math.min(maze.cols, x + reach); col++) {
      const distance = Math.hypot(col - x, row - y);
      if (distance >= least || isSolid(maze, indexOf(maze, [row, col]))) continue;
      [best, least] = [{ x: col + 0.5, y: row + 0.5 }, distance];
    }
  }
  return best;
}

// A flow field: from each cell, the first move of a cheapest route to a goal.
import { geometryOf } from "../geometry.js";
import { indexOf } from "../maze.js";
import { DISC, RING } from "./glyphs.js";

const LEAST_GAP = 16; // CSS pixels between arrows; with smaller cells, only some get one
const ARROW = new Path2D("M1 0L.1 .62V.16H-1V-.16H.1V-.62Z");

/** @param {import("./glyphs.js").Pen} pen @param {import("./overlay.js").Scene} scene
 * @param {boolean} priced whether to leave room for costs */
export function drawArrows(pen, { maze, level, guides: { steps, next }, colours: { css } }, priced) {
  if (!steps && !next) return;
  const { context, window: { row0, row1, col0, col1 } } = pen;
  const axes = maze.shape.length;
  const gap = Math.ceil(LEAST_GAP / pen.size);
  const radius = priced ? 0.14 : 0.3 * gap;
  const place = priced ? { across: -0.3, down: 0.3 } : {};
  /** @param {number} index @param {number} down @param {number} across */
  const arrow = (index, down, across) => pen.glyph(ARROW, index, css.muted, radius, { ...place, angle: Math.atan2(down, across) });
  // Counted from the maze's corner, so that the same cells keep their arrows during a pan.
  const first = (/** @type {number} */ from) => from + ((gap + (gap >> 1) - (from % gap)) % gap);
  context.globalAlpha = 0.75;
  if (next) {
    const squares = new Set();
    pen.eachCell((index) => {
      const { x, y } = geometryOf(maze).centre(index);
      const square = gap > 1 ? `${Math.floor(x / gap)} ${Math.floor(y / gap)}` : index;
      if (next[index] < 0 || squares.has(square)) return;
      squares.add(square);
      arrow(index, pen.y(next[index]) - pen.y(index), pen.x(next[index]) - pen.x(index));
    });
  }
  for (let row = first(row0); steps && row < row1; row += gap) {
    for (let col = first(col0); col < col1; col += gap) {
      const index = indexOf(maze, [level, row, col]);
      const [down, across] = steps.subarray((index + 1) * axes - 2);
      const climb = axes === 3 ? steps[index * axes] : 0;
      if (down || across) arrow(index, down, across);
      if (climb) pen.glyph(climb > 0 ? DISC : RING, index, climb > 0 ? css.up : css.down, 0.12 * gap, { across: -0.3, down: 0.3 });
    }
  }
  context.globalAlpha = 1;
}

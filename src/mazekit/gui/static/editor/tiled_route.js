// A route over a tiling other than squares.

/** A smooth line from door to door, which breaks off under a bridge.
 * @param {import("./glyphs.js").Pen} pen @param {import("../tiles.js").Tiles} tiles @param {ArrayLike<number>} path */
export function traceTiledRoute(pen, tiles, path) {
  const { context } = pen;
  let joined = false;
  for (let step = 0; step < path.length; step++) {
    const cell = path[step];
    const shown = pen.sees(cell) && !tiles.isCovered(cell);
    if (shown) {
      const centre = tiles.centre(cell);
      const [from, to] = [path[step - 1], path[step + 1]].map((other) => {
        const side = tiles.sideTowards(cell, other);
        return side < 0 ? centre : tiles.door(cell, side);
      });
      if (!joined) context.moveTo(from.x, from.y);
      context.quadraticCurveTo(centre.x, centre.y, to.x, to.y);
    }
    joined = shown;
  }
}

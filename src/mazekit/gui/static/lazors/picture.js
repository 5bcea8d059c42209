// A board as SVG, in half cells, in the look of the saved pictures.
import { KINDS, shapeOf } from "./game.js";
import { Lens } from "./lens.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {{clientX: number, clientY: number}} Spot */

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {string} name @param {number} x @param {number} y @param {number} half */
const square = (name, x, y, half) =>
  svg("rect", { class: name, x: x - half, y: y - half, width: 2 * half, height: 2 * half, rx: 0.1 });

/** A cell's shapes: those under the beams, and those over them.
 * @param {string} letter @param {boolean} fixed @param {number} x @param {number} y */
function cellShapes(letter, fixed, x, y) {
  if (letter === "o") return [[square("open", x, y, 0.94)], []];
  if (letter === "x") {
    const cross = svg("path", { class: "cross", d: `M${x - 0.2} ${y - 0.2}l.4 .4m0 -.4l-.4 .4` });
    return [[square("closed", x, y, 0.92), cross], []];
  }
  const block = square(`block kind-${letter} ${fixed ? "fixed" : "placed"}`, x, y, fixed ? 0.85 : 0.94);
  const disc = letter === "D" ? [svg("circle", { class: "kind-D", cx: x, cy: y, r: 0.4 })] : [];
  return [[block], [...disc, svg("text", { x, y: y + 0.25 }, letter)]];
}

/** @param {number[]} laser */
function laserShape([x, y, dx, dy]) {
  const transform = `translate(${x} ${y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
  return svg("path", { class: "laser", d: "M.56 0L-.28 .28L-.08 0L-.28 -.28Z", transform });
}

/** @param {number[]} target @param {boolean} lit */
function targetShape([cx, cy], lit) {
  const rings = Object.entries({ glow: 0.42, ring: 0.22, core: 0.125 });
  const circles = rings.map(([name, r]) => svg("circle", { class: name, cx, cy, r }));
  return svg("g", { class: lit ? "target lit" : "target" }, ...circles);
}

/** A small picture of a cell's letter, "laser" or "target". @param {string} what */
export function icon(what, fixed = false) {
  const mark = { laser: laserShape([0, 0, 1, -1]), target: targetShape([0, 0], true) }[what];
  const shapes = mark ? [mark] : cellShapes(what, fixed, 0, 0).flat();
  const viewBox = mark ? "-.5 -.5 1 1" : "-1 -1 2 2";
  return svg("svg", { class: "lazors-art icon", viewBox, "aria-hidden": "true" }, ...shapes);
}

export class Picture {
  #cells = svg("g");
  #beams = svg("path", { class: "beams" });
  #letters = svg("g");
  #points = svg("g");
  #flags = svg("g");
  #cursor = svg("g", { class: "cursor" });
  /** @type {Game | null} */
  #drawn = null;
  node = /** @type {SVGSVGElement} */ (
    svg("svg", { class: "lazors-art board", tabindex: 0, role: "application", "aria-label": "Lazors board" })
  );
  lens = new Lens(this.node);

  constructor() {
    this.node.append(this.#cells, this.#flags, this.#beams, this.#letters, this.#points, this.#cursor);
  }

  /** @param {Game} game @param {import("./game.js").Light | null} light */
  draw(game, light) {
    if (game !== this.#drawn) this.#drawCells(game);
    this.#drawn = game;
    const lit = new Set(light?.lit.map(String));
    const d = light?.segments.map(([x, y, toX, toY]) => `M${x} ${y}L${toX} ${toY}`).join("");
    this.#beams.setAttribute("d", d ?? "");
    this.#points.replaceChildren(
      ...game.board.lasers.map(laserShape),
      ...game.board.targets.map((target) => targetShape(target, lit.has(String(target)))),
    );
  }

  /** @param {Game} game */
  #drawCells(game) {
    const [rows, cols] = shapeOf(game);
    const shapes = game.grid.flatMap((line, row) =>
      [...line].map((letter, col) =>
        cellShapes(letter, KINDS.includes(game.board.grid[row][col]), 2 * col + 1, 2 * row + 1),
      ),
    );
    this.node.style.setProperty("--rows", String(rows));
    this.node.style.setProperty("--cols", String(cols));
    this.lens.cover(rows, cols);
    this.#cells.replaceChildren(...shapes.flatMap(([under]) => under));
    this.#letters.replaceChildren(...shapes.flatMap(([, over]) => over));
  }

  /** Outline the cells that a hint speaks of. @param {number[][]} cells @param {"hinted" | "wrong"} look */
  flag(cells, look = "hinted") {
    this.#flags.replaceChildren(...cells.map(([row, col]) => square(look, 2 * col + 1, 2 * row + 1, 0.94)));
  }

  /** @param {number[]} cell */
  reveal([row, col]) {
    this.lens.reveal([2 * col + 1, 2 * row + 1]);
  }

  /** Show the cursor on a cell's centre or the middle of a side. @param {number[]} point */
  point([x, y]) {
    this.#cursor.replaceChildren(square("", x, y, (x + y) % 2 ? 0.45 : 1));
  }

  /** Whether a pointer is over the picture, beyond which a zoomed board goes on unseen. @param {Spot} event */
  holds({ clientX, clientY }) {
    const { left, right, top, bottom } = this.node.getBoundingClientRect();
    return clientX >= left && clientX < right && clientY >= top && clientY < bottom;
  }

  /** Where a pointer is, in half cells. @param {Spot} event */
  locate({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.node.getScreenCTM()?.inverse());
  }
}

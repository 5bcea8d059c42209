// What the Routing tab says about a board and its wires.
import { el } from "../dom.js";
import { capital, counted, number } from "../shell/words.js";
import { WALL } from "./board.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./board.js").Wires} Wires */
/** @typedef {{status: string, cost: number, bound: number | null}} Result */
/** @typedef {{status: string, title: string, detail: string, rows: string[][]}} Summary */

/** @param {number} cost */
const costText = (cost) => number(Math.round(100 * cost) / 100);

/** @param {Board} board @param {number} cell @param {Wires} wires */
export function cellText(board, cell, wires) {
  const [[level, row, col], net, price] = [board.placeOf(cell), board.netIn(cell, wires), board.prices[cell]];
  const parts = [
    `${board.levels > 1 ? `level ${level}, ` : ""}row ${row}, column ${col}`,
    price === WALL ? "wall" : board.cheapest < board.dearest && `cost ${number(price)}`,
    net !== null && `${board.pins.has(cell) ? "pin of " : ""}net ${board.nets[net].name}`,
  ];
  return capital(parts.filter(Boolean).join("; "));
}

/** @param {Board} board @param {Wires} wires @param {Result | null} result @returns {Summary} */
export function summary(board, wires, result) {
  const [joined, nets] = [wires.filter((wire) => board.joins(wire)).length, board.nets.length];
  const status = result?.status ?? "open";
  const rows = [[board.isPuzzle ? "Pairs joined" : "Nets routed", `${number(joined)} of ${number(nets)}`]];
  if (board.isPuzzle) {
    const [filled, cells] = [new Set([...board.pins.keys(), ...wires.flat()]).size, board.prices.length - board.walls];
    rows.push(["Cells filled", `${number(filled)} of ${number(cells)}`]);
    if (status === "solved") return { status, title: "Solved", detail: "", rows };
    if (status === "unsolvable") return { status, title: "No solution", detail: "It is proved that no wires fill this board.", rows };
    const gaps = joined === nets && filled < cells;
    return { status, title: gaps ? `${counted(cells - filled, "cell")} still empty` : "Join the pairs", detail: "", rows };
  }
  if (!result) return { status, title: `${counted(nets, "net")} to route`, detail: "", rows: [] };
  rows.push(["Cost", costText(result.cost)]);
  if (status === "unsolvable") return { status, title: "No solution", detail: "It is proved that the nets cannot all be routed.", rows };
  if (status !== "solved") {
    return { status, title: `${counted(nets - joined, "net")} not routed`, detail: "No full routing was found, and none was ruled out.", rows };
  }
  if (result.bound !== null) rows.push(["Lower bound", costText(result.bound)]);
  return { status, title: "All nets routed", detail: result.cost === result.bound ? "No routing costs less." : "", rows };
}

/** The meaning of the marks that can be on show.
 * @param {Board} board @param {Omit<import("./painting.js").Shown, "chosen">} shown */
export function legendOf(board, { wires, contested, marksUnrouted }) {
  const vias = board.levels > 1 && wires.some((wire) => wire.length);
  const keys = /** @type {const} */ ([
    ["routing-key-wall", "■", "wall", board.walls > 0],
    ["editor-key-cost", "", `cost, from ${number(board.cheapest)} to ${number(board.dearest)}`, board.cheapest < board.dearest],
    ["", "△", "via up", vias],
    ["", "▽", "via down", vias],
    ["", "◇", "both", vias && board.levels > 2],
    ["routing-key-clash", "□", "contested cell", contested.length > 0],
    ["routing-key-clash", "○", "unrouted pin", marksUnrouted && wires.some((wire) => !wire.length)],
  ]);
  return keys
    .filter(([, , , shown]) => shown)
    .map(([kind, symbol, label]) => el("span", {}, el("span", { class: kind, "aria-hidden": "true" }, symbol), ` ${label}`));
}

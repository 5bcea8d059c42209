// What the Lazors tab says about a game.
import { counted } from "../shell/words.js";
import { blocksOf, KINDS, left, placedAt } from "./game.js";

/** @typedef {import("./game.js").Game} Game */

/** @param {Game} game @param {import("./game.js").Light} light */
export function progress(game, light) {
  const { grid, stock, lasers, targets } = game.board;
  const lacking = [lasers.length ? [] : "a laser", targets.length ? [] : "a target"].flat();
  if (lacking.length) return `The board needs ${lacking.join(" and ")}.`;
  if (light.solved) return "Solved! Every target is lit.";
  const [blocks, open] = [stock.reduce((sum, count) => sum + count), grid.join("").split("o").length - 1];
  if (blocks > open) return `The stock has ${counted(blocks, "block")} for ${counted(open, "open cell")}.`;
  const spare = KINDS.reduce((sum, kind) => sum + left(game, kind), 0);
  const lit = new Set(light.lit.map(String));
  const count = targets.filter((target) => lit.has(String(target))).length;
  return `${count} of ${counted(targets.length, "target")} lit, ${counted(spare, "block")} to place`;
}

/** What an edit of cells or stock took away, if anything. @param {Game} before @param {Game} after */
export function sideEffects(before, after) {
  if (before.board === after.board) return "";
  const within = blocksOf(before).filter(({ cell }) => after.grid[cell[0]]?.[cell[1]]);
  const gone = within.filter(({ cell, kind }) => after.grid[cell[0]][cell[1]] !== kind);
  const fixed = gone.filter(({ cell }) => !placedAt(before, cell)).length;
  const placed = within.filter(({ cell }) => placedAt(before, cell) && !placedAt(after, cell)).length;
  const losses = [fixed ? counted(fixed, "fixed block") : [], placed ? counted(placed, "placed block") : []].flat();
  return losses.length ? `That removed ${losses.join(" and ")}. Undo reverses it.` : "";
}

/** @param {import("./game.js").Block[]} blocks that a hint asked for */
export function stillToTakeBack(blocks) {
  return blocks.length ? `Hint: ${counted(blocks.length, "marked block")} still to take back.` : "";
}

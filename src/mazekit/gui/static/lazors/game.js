// A board with the blocks placed so far. Each change returns a new game, so undo is a list of them.
import { resizeFromOriginal } from "../resizing.js";
import { counted } from "../shell/words.js";

/** @typedef {{grid: string[], stock: number[], lasers: number[][], targets: number[][]}} Board */
/** @typedef {{board: Board, grid: string[]}} Game */
/** @typedef {[row: number, col: number]} Cell */
/** @typedef {{cell: Cell, kind: string}} Block */
/** @typedef {{segments: number[][], lit: number[][], solved: boolean}} Light */

export const KINDS = ["A", "B", "C", "D"];
/** @type {Record<string, string>} */
export const NAMES = { A: "reflect", B: "opaque", C: "refract", D: "crystal", o: "open", x: "closed" };

/** @param {Board} board @returns {Game} */
export const newGame = (board) => ({ board, grid: board.grid });

/** @param {number} rows @param {number} cols */
export const emptyGame = (rows, cols) =>
  newGame({ grid: Array(rows).fill("o".repeat(cols)), stock: [0, 0, 0, 0], lasers: [], targets: [] });

/** @param {Game} game @returns {[number, number]} */
export const shapeOf = ({ grid }) => [grid.length, grid[0].length];

/** @param {string[]} grid @param {Cell} cell @param {string} letter */
const written = (grid, [row, col], letter) =>
  grid.map((line, index) => (index === row ? line.slice(0, col) + letter + line.slice(col + 1) : line));

/** @param {Game} game @param {Cell} cell */
export const isOpen = ({ board }, [row, col]) => board.grid[row][col] === "o";

/** The kind of the movable block on a cell, if there is one. @param {Game} game @param {Cell} cell */
export function placedAt(game, cell) {
  const letter = game.grid[cell[0]][cell[1]];
  return isOpen(game, cell) && letter !== "o" ? letter : null;
}

/** The fixed and the placed blocks. @param {Game} game @returns {Block[]} */
export const blocksOf = ({ grid }) =>
  grid.flatMap((line, row) =>
    [...line].flatMap((kind, col) => (KINDS.includes(kind) ? { cell: /** @type {Cell} */ ([row, col]), kind } : [])),
  );

/** How many blocks of a kind are still in the stock. @param {Game} game @param {string} kind */
export function left({ board, grid }, kind) {
  const [now, fixed] = [grid, board.grid].map((rows) => rows.join("").split(kind).length);
  return board.stock[KINDS.indexOf(kind)] - now + fixed;
}

/** Put a block, or "o" for none, on a cell. @param {Game} game @param {Cell} cell @param {string} letter */
export const put = (game, cell, letter) => ({ ...game, grid: written(game.grid, cell, letter) });

/** Drop a block from the stock or a cell. Two blocks swap; one dropped off the board goes back to the stock.
 * @param {Game} game @param {string} kind @param {Cell | null} from @param {Cell | null} to @returns {Game} */
export function dropped(game, kind, from, to) {
  if (!to) return from ? put(game, from, "o") : game;
  if (!isOpen(game, to)) return game;
  if (from) return put(put(game, from, placedAt(game, to) ?? "o"), to, kind);
  return left(game, kind) > 0 ? put(game, to, kind) : game;
}

/** Change the board, keeping the placed blocks that still have a place.
 * @param {Game} game @param {Partial<Board>} change @returns {Game} */
export function edited(game, change) {
  const board = { ...game.board, ...change };
  const stock = [...board.stock];
  /** @param {string} letter @param {number} row @param {number} col */
  const kept = (letter, row, col) => {
    const kind = letter === "o" && game.grid[row]?.[col] ? placedAt(game, [row, col]) : null;
    return kind && stock[KINDS.indexOf(kind)]-- > 0 ? kind : letter;
  };
  const grid = board.grid.map((line, row) => [...line].map((letter, col) => kept(letter, row, col)).join(""));
  return { board, grid };
}

/** @param {Game} game @param {Cell[]} cells @param {string} letter */
export const withCells = (game, cells, letter) =>
  edited(game, { grid: cells.reduce((grid, cell) => written(grid, cell, letter), game.board.grid) });

/** @param {Game} game @param {number} rows @param {number} cols */
export const resized = (game, rows, cols) => resizeFromOriginal(game, (from) => withSize(from, rows, cols), losses);

/** What a smaller board lacks. @param {Game} game @param {Game} made */
function losses(game, made) {
  /** @param {string} noun @param {(game: Game) => number} count */
  const lost = (noun, count) => count(game) > count(made) && counted(count(game) - count(made), noun);
  return [
    lost("laser", ({ board }) => board.lasers.length),
    lost("target", ({ board }) => board.targets.length),
    lost("block", ({ grid }) => grid.join("").replace(/[ox]/g, "").length),
    lost("closed cell", ({ grid }) => grid.join("").split("x").length),
  ];
}

/** @param {Game} game @param {number} rows @param {number} cols */
function withSize(game, rows, cols) {
  const { grid, lasers, targets } = game.board;
  /** @param {number[]} point */
  const inside = ([x, y]) => x <= 2 * cols && y <= 2 * rows;
  return edited(game, {
    grid: Array.from({ length: rows }, (_, row) => (grid[row] ?? "").padEnd(cols, "o").slice(0, cols)),
    lasers: lasers.filter(inside),
    targets: targets.filter(inside),
  });
}

/** @param {number[]} point @returns {(other: number[]) => boolean} */
export const isAt = (point) => (other) => other[0] === point[0] && other[1] === point[1];

/** @param {Game} game @param {number[]} point */
export function withTargetToggled(game, point) {
  const others = game.board.targets.filter((target) => !isAt(point)(target));
  return edited(game, { targets: others.length < game.board.targets.length ? others : [...others, point] });
}

/** Add a laser, turn it to the next direction that points into the board, or after the last remove it.
 * @param {Game} game @param {number[]} point */
export function withLaserTurned(game, point) {
  const [x, y] = point;
  const [rows, cols] = shapeOf(game);
  const ways = [[1, 1], [-1, 1], [-1, -1], [1, -1]].filter( // prettier-ignore
    ([dx, dy]) => x + dx >= 0 && x + dx <= 2 * cols && y + dy >= 0 && y + dy <= 2 * rows,
  );
  const old = game.board.lasers.find(isAt(point));
  const next = ways[old ? ways.findIndex(isAt(old.slice(2))) + 1 : 0];
  const others = game.board.lasers.filter((laser) => laser !== old);
  return edited(game, { lasers: next ? [...others, [x, y, ...next]] : others });
}

/** Whether stored data has the form of a game. @param {any} game @returns {game is Game} */
export function isGame(game) {
  const { grid, stock, lasers, targets } = game?.board ?? {};
  /** @param {unknown} list @param {(item: any) => boolean} test */
  const all = (list, test) => Array.isArray(list) && list.every(test);
  /** @param {number} length @returns {(list: any) => boolean} */
  const numbers = (length) => (list) => all(list, Number.isInteger) && list.length === length;
  /** @param {any} row */
  const isRow = (row) => typeof row === "string" && /^[oxA-D]+$/.test(row) && row.length === grid[0].length;
  const grids = all(grid, isRow) && grid.length > 0 && all(game.grid, isRow) && game.grid.length === grid.length;
  return grids && numbers(4)(stock) && all(lasers, numbers(4)) && all(targets, numbers(2));
}

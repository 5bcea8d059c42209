import { geometryOf } from "../geometry.js";
import { DIRECTIONS } from "../maze.js";
import { between } from "../tiles.js";
import { TOOLS } from "./tools.js";

/** @typedef {import("./editor.js").Editor} Editor */
/** @typedef {import("../geometry.js").Point} Point */

const ARROWS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

export const KEYS_HELP =
  "Arrow keys move the cursor. Space uses the tool. Shift with an arrow draws, or switches the wall on " +
  "that side. Page Up and Page Down change level. Plus, minus and 0 zoom. Tools: " +
  `${TOOLS.map(({ key, label }) => `${key.toUpperCase()} ${label}`).join(", ")}.`;

/** @param {Editor} editor @param {number} direction @param {boolean} drawing */
function arrow(editor, direction, drawing) {
  const [, down, across] = DIRECTIONS[direction].step;
  if (editor.tool === "pan") return editor.pan(-60 * across, -60 * down);
  const [geometry, cell] = [geometryOf(editor.maze), editor.cursorCell];
  const { x, y } = geometry.centre(cell);
  const next = cellAlong(editor, { x, y }, across, down);
  if (drawing && editor.tool === "wall") return tap(editor, { x: x + 0.4 * across, y: y + 0.4 * down });
  if (drawing) {
    // Each key is a stroke of its own, and must not take away what the last one drew.
    editor.beginStroke({ x, y }, true);
    editor.extendStroke(next === cell ? { x: x + across, y: y + down } : geometry.centre(next));
    editor.endStroke();
  }
  editor.moveCursor(next);
}

/** The next cell in a direction on the screen, or at the rim the cursor's own.
 * @param {Editor} editor @param {Point} from @param {number} across @param {number} down */
function cellAlong({ maze, level, cursorCell }, from, across, down) {
  const geometry = geometryOf(maze);
  // A little to either side, since the straight line may run along a wall or through a corner.
  const lean = from.x < geometry.width / 2 ? 0.05 : -0.05;
  for (const reach of [0.8, 1.2]) {
    const cell = geometry.cellAt({ x: from.x + reach * across + lean, y: from.y + reach * down + 0.01 }, level);
    if (cell !== null && cell !== cursorCell) return cell;
  }
  return cursorCell;
}

/** @param {Editor} editor @param {Point} point */
function tap(editor, point) {
  editor.beginStroke(point);
  editor.endStroke();
  editor.moveCursor();
}

/** Four arrows cannot name every side of every tiling. @param {Editor} editor @param {number} place clockwise */
function switchWall(editor, place) {
  const { maze: { tiles }, cursorCell: cell } = editor;
  const side = tiles?.sidesOf(cell)[place];
  if (tiles && side !== undefined && editor.tool === "wall") tap(editor, between(tiles.centre(cell), tiles.door(cell, side), 0.9));
}

/** @param {HTMLCanvasElement} canvas @param {Editor} editor */
export function watchKeys(canvas, editor) {
  const use = () => tap(editor, geometryOf(editor.maze).centre(editor.cursorCell));
  /** @type {Record<string, (shift: boolean) => void>} */
  const actions = {
    " ": use,
    enter: use,
    pageup: () => editor.showLevel(editor.level + 1),
    pagedown: () => editor.showLevel(editor.level - 1),
    escape: () => editor.cancelStroke(),
  };
  ARROWS.forEach((key, way) => (actions[key.toLowerCase()] = (shift) => arrow(editor, way, shift)));
  for (let place = 0; place < 6; place++) actions[place + 1] = () => switchWall(editor, place);
  for (const { key, name } of TOOLS) actions[key] = () => editor.choose(name);

  canvas.addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(event.shiftKey);
  });
  canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && editor.moveCursor());
  canvas.addEventListener("blur", () => editor.hover(null));
}

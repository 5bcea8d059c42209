import { DIRECTIONS } from "../maze.js";
import { TOOLS } from "./tools.js";

/** @typedef {import("./editor.js").Editor} Editor */

const ARROWS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

export const KEYS_HELP =
  "Arrow keys move the cursor. Space uses the tool. Shift with an arrow draws, or switches the wall on " +
  "that side. Page Up and Page Down change level. Plus, minus and 0 zoom. Tools: " +
  `${TOOLS.map(({ key, label }) => `${key.toUpperCase()} ${label}`).join(", ")}.`;

/** @param {Editor} editor @param {number} direction @param {boolean} drawing */
function arrow(editor, direction, drawing) {
  const [, down, across] = DIRECTIONS[direction].step;
  const { x, y } = editor.cursor;
  if (editor.tool === "pan") return editor.pan(-60 * across, -60 * down);
  if (drawing && editor.tool === "wall") {
    editor.beginStroke({ x: x + 0.5 + 0.4 * across, y: y + 0.5 + 0.4 * down });
    editor.endStroke();
    return editor.moveCursor(0, 0);
  }
  if (drawing) {
    // Each key is a stroke of its own, and must not take away what the last one drew.
    editor.beginStroke({ x: x + 0.5, y: y + 0.5 }, true);
    editor.extendStroke({ x: x + 0.5 + across, y: y + 0.5 + down });
    editor.endStroke();
  }
  editor.moveCursor(across, down);
}

/** @param {HTMLCanvasElement} canvas @param {Editor} editor */
export function watchKeys(canvas, editor) {
  const use = () => {
    editor.beginStroke({ x: editor.cursor.x + 0.5, y: editor.cursor.y + 0.5 });
    editor.endStroke();
    editor.moveCursor(0, 0);
  };
  /** @type {Record<string, (shift: boolean) => void>} */
  const actions = {
    " ": use,
    enter: use,
    pageup: () => editor.showLevel(editor.level + 1),
    pagedown: () => editor.showLevel(editor.level - 1),
    escape: () => editor.cancelStroke(),
  };
  ARROWS.forEach((key, way) => (actions[key.toLowerCase()] = (shift) => arrow(editor, way, shift)));
  for (const { key, name } of TOOLS) actions[key] = () => editor.choose(name);

  canvas.addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(event.shiftKey);
  });
  canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && editor.moveCursor(0, 0));
  canvas.addEventListener("blur", () => editor.hover(null));
}

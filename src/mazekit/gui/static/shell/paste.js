// The dialog for pasted text, which is also where a file that could not be read is mended.
import { el } from "../dom.js";
import { field, row, select, Sheet, valueOf, whole } from "./forms.js";
import { sentence } from "./words.js";

/** @typedef {{name: string, data: string, text: string | null, error: unknown}} Refused */

/** The reading options that an error may ask for, as this dialog names them. @type {Record<string, string>} */
const OPTIONS = { wall: "Wall characters", start: "Start", goal: "Goal", format: "Format", shape: "Levels, Rows and Columns" };
const OPTION = /the (wall|start|goal|format|shape) option/gi;

/** @param {HTMLInputElement} input @param {string} name */
function cellIn(input, name) {
  if (!input.value.trim()) return undefined;
  const parts = input.value.split(/[\s,()[\]]+/).filter(Boolean);
  if (parts.length < 2 || parts.length > 3 || !parts.every((part) => /^\d+$/.test(part))) {
    throw new Error(`Write the ${name} as row, column or as level, row, column: for example 0, 1, 2.`);
  }
  return parts.map(Number);
}

/** Select a line and scroll to it. @param {HTMLTextAreaElement} box @param {number} line from 1 */
function pointAt(box, line) {
  const lines = box.value.split("\n");
  const from = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  const text = lines[line - 1] ?? "";
  box.focus();
  box.setSelectionRange(from, from + text.length);
  box.scrollTop = (line - 0.5) * parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 2;
  return el("samp", {}, `Line ${line}: ${text.slice(0, 200)}`);
}

/**
 * @param {import("./opener.js").About} about
 * @param {import("./opener.js").Opener} opener
 * @returns {(refused?: Refused) => void} shows the dialog
 */
export function pasteDialog(about, opener) {
  const placeholder = "#########\n#S..#...#\n###.#.#.#\n#.....#E#\n#########";
  const box = el("textarea", { rows: 11, wrap: "off", spellcheck: "false", autofocus: true, placeholder });
  const boxField = field("A maze or a Lazors board, in any format, or nets to route; a copied picture can be pasted too", box);
  const sides = [whole(1), whole(1), whole(1)];
  const [start, goal] = ["0, 1, 2", "optional"].map((hint) => el("input", { placeholder: hint }));
  const wall = el("input", { placeholder: "such as 1 or #" });
  const format = select([["", "Detect"], ...about.formats.map((name) => [name, name])]);
  const details = el(
    "details",
    {},
    el("summary", {}, "Size, start and walls, if the text does not say"),
    el(
      "div",
      { class: "stack" },
      row(...["Levels", "Rows", "Columns"].map((name, axis) => field(name, sides[axis]))),
      row(field("Start", start), field("Goal", goal)),
      row(field(OPTIONS.wall, wall), field("Format", format)),
      el("p", { class: "muted" }, "A cell is level, row, column, counted from 0. Leave out the level if there is only one."),
    ),
  );
  /** @type {Sheet} */
  const sheet = new Sheet("Paste or mend text", [boxField, details], {
    wide: true,
    action: "Open",
    onsubmit: () => sheet.attempt(read, explain),
  });
  /** @type {Refused | undefined} */
  let file;
  const optionFields = [...sides, start, goal, wall, format];
  /** Whether the options were given for the text in the box, as opposed to one still to come. */
  let optionsUsed = false;
  details.oninput = () => (optionsUsed = false);
  box.onbeforeinput = () => {
    const replacesAll = box.selectionEnd - box.selectionStart === box.value.length;
    if (replacesAll && optionsUsed) clearOptions();
  };

  /** One text's start or walls would quietly misread another. */
  function clearOptions() {
    for (const control of optionFields) control.value = "";
  }

  function shape() {
    const [levels, rows, cols] = sides.map(valueOf);
    if (rows && cols) return levels ? [levels, rows, cols] : [rows, cols];
    if (levels || rows || cols) throw new Error("Give both Rows and Columns, or leave the size empty.");
    return undefined;
  }

  /** @param {AbortSignal} signal */
  function read(signal) {
    const source = file?.text === null ? { name: file.name, data: file.data } : { text: box.value };
    if (source.text?.trim() === "") throw new Error("Paste a maze into the box first.");
    optionsUsed = true;
    const options = {
      shape: shape(),
      start: cellIn(start, "start"),
      goal: cellIn(goal, "goal"),
      wall: wall.value || undefined,
      format: format.value || undefined,
    };
    return opener.open("read", { ...source, ...options }, file?.name ?? "Pasted maze", signal);
  }

  /** @param {any} error */
  function explain(error) {
    if (error.picture) return sheet.problem.replaceChildren(`This map needs its picture, ${error.picture}. Choose both files with Open.`);
    const message = (file ? `${file.name}: ` : "") + sentence(error);
    const reworded = message.replace(OPTION, (_, option) => `“${OPTIONS[option.toLowerCase()]}”`);
    if (reworded !== message) details.open = true;
    sheet.problem.replaceChildren(reworded, error.line && !boxField.hidden ? pointAt(box, error.line) : "");
    sheet.dialog.scrollTop = sheet.dialog.scrollHeight;
  }

  return (refused) => {
    if (refused) box.value = refused.text ?? "";
    file = refused;
    boxField.hidden = refused?.text === null;
    clearOptions();
    details.open = false;
    sheet.show();
    if (refused) explain(refused.error);
    else box.select();
  };
}

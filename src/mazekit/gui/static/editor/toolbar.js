import { group, icon, iconButton } from "../buttons.js";
import { el } from "../dom.js";
import { zoomButtons } from "../gestures.js";
import { joinHistory, showNumber } from "../history.js";
import { TOOLS, suits } from "./tools.js";

/** @param {Record<string, string>} attributes */
const numberInput = (attributes) =>
  /** @type {HTMLInputElement} */ (el("input", { type: "number", required: "", ...attributes }));

/** The editor's controls. They hold no state of the maze: `refresh` reads it. */
export class Toolbar {
  cost = numberInput({ min: "0", step: "any", value: "5", "aria-label": "Cost to paint" });
  #rows = numberInput({ min: "1", "aria-label": "Rows", title: "Rows" });
  #cols = numberInput({ min: "1", "aria-label": "Columns", title: "Columns" });
  #level = /** @type {HTMLSelectElement} */ (el("select", { "aria-label": "Level shown" }));
  #shape = "";

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.tools = TOOLS.map(({ name, label, key }) => {
      const title = `${label} (${key.toUpperCase()})`;
      const attributes = { type: "button", title, "aria-label": label, onclick: () => editor.choose(name) };
      const button = el("button", attributes, el("span", {}, label));
      button.prepend(icon(name));
      return button;
    });
    this.undo = iconButton("undo", "Undo", () => editor.travel("undo"));
    this.redo = iconButton("redo", "Redo", () => editor.travel("redo"));
    this.remove = iconButton("minus", "Remove this level", () => editor.removeLevel());
    this.#level.onchange = () => editor.showLevel(this.#level.selectedIndex);
    [this.#rows, this.#cols].forEach(joinHistory);
    this.#rows.onchange = this.#cols.onchange = () => {
      editor.resize(this.#rows.valueAsNumber, this.#cols.valueAsNumber);
      this.#shape = "";
      this.refresh();
    };
    const times = el("span", { class: "muted", "aria-hidden": "true" }, "×");
    this.boxControls = [
      group("Size", el("span", { class: "muted" }, "Size"), this.#rows, times, this.#cols),
      group("Levels", this.#level, iconButton("plus", "Add a level", () => editor.addLevel()), this.remove),
    ];
    this.element = el(
      "div",
      { class: "editor-bar" },
      el("div", { class: "editor-tools", role: "group", "aria-label": "Tools" }, ...this.tools),
      group("History", this.undo, this.redo),
      ...this.boxControls,
      zoomButtons(editor),
    );
    this.costField = el("label", { class: "editor-cost" }, "Cost", this.cost);
  }

  refresh() {
    const { maze, level, tool, history } = this.editor;
    this.tools.forEach((button, at) => button.setAttribute("aria-pressed", String(TOOLS[at].name === tool)));
    this.tools.forEach((button, at) => (button.hidden = !suits(TOOLS[at].name, maze)));
    for (const controls of this.boxControls) controls.hidden = Boolean(maze.tiles);
    this.costField.hidden = tool !== "cost";
    this.undo.disabled = !history.past.length;
    this.redo.disabled = !history.future.length;
    this.remove.disabled = maze.levels === 1;
    if (this.#shape !== String(maze.shape)) {
      this.#shape = String(maze.shape);
      showNumber(this.#rows, maze.rows);
      showNumber(this.#cols, maze.cols);
      const levels = Array.from({ length: maze.levels }, (_, at) => el("option", {}, `Level ${at}`));
      this.#level.replaceChildren(...levels);
    }
    this.#level.selectedIndex = level;
  }
}

// The dialog that saves the maze as a file, or exports a picture of it.
import { call, download, toBase64 } from "../api.js";
import { el, notify } from "../dom.js";
import { backdropOf } from "../editor/backdrop.js";
import { toWire } from "../maze.js";
import { card, Sheet } from "./forms.js";
import { sentence } from "./words.js";

const PICTURES = { png: "For slides", svg: "For editing", pdf: "For printing" };

/** @type {Record<string, string>} */
const FORMATS = {
  json: "Holds any maze",
  ascii: "Drawn in characters",
  matrix: "A grid of digits",
  levels: "Floors with trampolines",
  cube: "Layers of 0 and 1",
  walls: "Thin walls, cell by cell",
  micromouse: "For contest simulators",
  hex42: "A hex digit a cell",
  pyamaze: "A sheet for pyamaze",
  costs: "A sheet of costs",
  movingai: "A benchmark map",
  npy: "A NumPy array",
};

/** @param {import("./maze_page.js").MazePage} page */
export async function showSaveDialog(page) {
  const maze = toWire(page.editor.maze);
  const stem = page.name.replace(/\.\w{1,5}$/, "").replace(/[^\p{L}\p{N}_]+/gu, "-").toLowerCase();
  const route = el("input", { type: "checkbox", checked: true });
  const isometric = el("input", { type: "checkbox" });
  const backdrop = backdropOf(page.editor.maze);
  const original = el("input", { type: "checkbox", checked: Boolean(page.editor.backdrop) });
  const originalField = el("label", { class: "check", hidden: !backdrop }, original, "Draw it on the original picture");
  route.onchange = isometric.onchange = () => (original.disabled = !route.checked || isometric.checked);
  const files = el("div", { class: "cards" });

  /** @param {string} name @param {object} body @param {AbortSignal} signal */
  async function fetchFile(name, body, signal) {
    const file = await call(name, { maze, ...body }, { signal });
    // An export must not be mistaken for the picture that was opened.
    file.name = file.name.replace(/^[^.]*/, backdrop && "path" in body && body.path ? `${stem}-solved` : stem);
    download(file);
    notify(`Saved ${file.name}`);
  }

  /** @param {string} kind @param {AbortSignal} signal */
  async function picture(kind, signal) {
    const found = route.checked ? (await page.solver.settled())[0]?.path : null;
    const path = found?.length ? toBase64(found) : null;
    const image = original.checked && !original.disabled ? backdrop?.file.data : null;
    await fetchFile("export", { kind, path, image, isometric: isometric.checked }, signal);
  }

  const pictures = Object.entries(PICTURES).map(([kind, use]) =>
    card(kind.toUpperCase(), use, () => sheet.attempt((signal) => picture(kind, signal))),
  );
  /** @type {Sheet} */
  const sheet = new Sheet("Save", [
    el("h3", {}, "As a picture"),
    el("label", { class: "check" }, route, "Show the route"),
    originalField,
    el("label", { class: "check" }, isometric, "Raised walls, seen from an angle"),
    el("div", { class: "cards narrow" }, ...pictures),
    el("h3", {}, "As a file to open again"),
    files,
    el("p", { class: "muted" }, "Only formats that hold all of this maze are offered."),
  ]);
  sheet.show();
  try {
    for (const format of (await call("formats", { maze })).formats) {
      const save = () => sheet.attempt((signal) => fetchFile("save", { format }, signal));
      files.append(card(format, FORMATS[format] ?? "", save));
    }
  } catch (error) {
    sheet.problem.replaceChildren(sentence(error));
  }
}

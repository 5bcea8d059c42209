// The dialog that saves the maze as a file, or exports a picture of it.
import { call, download, onConnection, toBase64 } from "../api.js";
import { el, notify } from "../dom.js";
import { backdropOf } from "../editor/backdrop.js";
import { routeOf, toWire } from "../maze.js";
import { card, check, Sheet } from "./forms.js";
import { fileStem, sentence } from "./words.js";

const PICTURES = { png: "For slides", svg: "For editing", pdf: "For printing" };

/** @type {Record<string, string>} */
const FORMATS = {
  json: "Holds any maze",
  ascii: "Drawn in characters",
  matrix: "A grid of digits",
  levels: "Levels with trampolines",
  cube: "Layers of 0 and 1",
  walls: "Thin walls, cell by cell",
  micromouse: "For contest simulators",
  hex42: "A hex digit a cell",
  pyamaze: "A sheet for pyamaze",
  costs: "A sheet of costs",
  movingai: "A benchmark map",
  asc: "A raster of costs",
  npy: "A NumPy array",
};

/** @type {Record<string, string>} */
const VARIANTS = { ".maz": "Micromouse, a byte a cell", ".num": "Micromouse, a line a cell" };

/** @param {import("./maze_page.js").MazePage} page */
export async function showSaveDialog(page) {
  const maze = toWire(page.editor.maze);
  const stem = fileStem(page.name);
  const route = el("input", { type: "checkbox", checked: true });
  const isometric = el("input", { type: "checkbox" });
  const backdrop = backdropOf(page.editor.maze);
  const original = el("input", { type: "checkbox", checked: Boolean(page.editor.backdrop) });
  const originalField = el("label", { class: "check", hidden: !backdrop }, original, "Draw it on the original picture");
  // Raised walls and arrows need a drawing of their own.
  const offerOriginal = () => (original.disabled = isometric.checked || Boolean(page.options.flow));
  isometric.onchange = offerOriginal;
  offerOriginal();
  const files = el("div", { class: "cards" });

  /** @param {string} name @param {object} body @param {AbortSignal} signal */
  async function fetchFile(name, body, signal) {
    const file = await call(name, { maze, ...body }, { signal });
    // An export must not be mistaken for the picture that was opened.
    file.name = file.name.replace(/^[^.]*/, backdrop && "path" in body ? `${stem}-${body.path ? "solved" : "copy"}` : stem);
    download(file);
    notify(`Saved ${file.name}`);
  }

  /** @param {string} kind @param {AbortSignal} signal */
  async function picture(kind, signal) {
    const [result] = route.checked ? await page.solver.settled() : [];
    const found = result && routeOf(result);
    if (route.checked && !found?.path.length) {
      const why = result?.status === "unsolvable" ? "This maze has no route" : "This maze has not been solved";
      throw new Error(`${why}, so nothing was saved. Untick “Show the route” to save the picture without one.`);
    }
    const shown = { path: found ? toBase64(found.path) : null, waypoints: found?.waypoints, ...page.options };
    const image = original.checked && !original.disabled ? backdrop?.file.data : null;
    await fetchFile("export", { kind, ...shown, image, isometric: isometric.checked }, signal);
  }

  const { drawing } = page.mouse;
  /** @type {typeof picture} */
  const mousePicture = (kind, signal) => fetchFile("mouse/export", { kind, ...drawing }, signal);
  const pictures = Object.entries(drawing ? { ...PICTURES, gif: "Moving" } : PICTURES).map(([kind, use]) =>
    card(kind.toUpperCase(), use, () => sheet.attempt((signal) => (drawing ? mousePicture : picture)(kind, signal))),
  );
  const raised = el("label", { class: "check", hidden: Boolean(page.editor.maze.tiles) }, isometric, "Raised walls, seen from an angle");
  /** @type {Sheet} */
  const sheet = new Sheet("Save", [
    el("h3", {}, drawing ? `As a picture of the ${drawing.explore ? "exploration" : "fastest run"}` : "As a picture"),
    ...(drawing ? [] : [check("Show the route", route), originalField, raised]),
    el("div", { class: "cards narrow" }, ...pictures),
    el("h3", {}, "As a file to open again"),
    files,
    el("p", { class: "muted" }, "Each of these holds all of this maze, unless it says what it loses."),
  ]);

  /** @param {string} title @param {string} about @param {object} body */
  const fileCard = (title, about, body) =>
    card(title, about, () => sheet.attempt((signal) => fetchFile("save", body, signal)));

  async function offerFiles() {
    try {
      /** @type {{formats: string[], variants: {format: string, suffix: string, loses: string[]}[]}} */
      const { formats, variants } = await call("formats", { maze });
      files.replaceChildren(
        ...formats.map((format) => fileCard(format, FORMATS[format] ?? "", { format })),
        ...variants.map(({ format, suffix, loses }) => {
          const loss = loses.length ? `. Loses your ${loses.join(" and ")}, for a contest's` : "";
          return fileCard(suffix, VARIANTS[suffix] + loss, { format, suffix, lossy: loses.length > 0 });
        }),
      );
    } catch (error) {
      sheet.problem.replaceChildren(sentence(error));
    }
  }

  sheet.show();
  sheet.dialog.addEventListener("close", onConnection((online) => online && void offerFiles()));
  await offerFiles();
}

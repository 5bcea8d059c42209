// The Mazes tab: after every edit it saves the work, solves again and shows the answer.
import { call, onConnection } from "../api.js";
import { Autosave } from "../autosave/autosave.js";
import { restorePicture } from "../autosave/pictures.js";
import { mazeRecord } from "../autosave/records.js";
import { Work } from "../autosave/work.js";
import { byId, el, notify } from "../dom.js";
import { backdropOf, onPixels } from "../editor/backdrop.js";
import { Editor } from "../editor/editor.js";
import { copyOf } from "../editor/edits.js";
import { watchUndoKeys } from "../history.js";
import { fromWire, toWire } from "../maze.js";
import { Mouse } from "../mouse/mouse.js";
import { Play } from "../play/play.js";
import { load, save } from "../storage.js";
import { View3D } from "../view3d/view3d.js";
import { AnalysisPanel } from "./analysis_panel.js";
import { SearchPanel } from "./search_panel.js";
import { Solver } from "./solver.js";
import { mazeSize, sentence } from "./words.js";

/** @typedef {{name: string, work: Work, lines: string[], warned: boolean, unclear?: string}} Origin */

const VIEWS = { plan: "show-plan", solid: "show-3d", play: "show-play", mouse: "show-mouse" }; // and their buttons

export class MazePage {
  onedit = () => {};
  editor = new Editor(byId("editor"));
  solver;
  #showPicture = /** @type {HTMLInputElement} */ (byId("show-picture"));
  #analysis;
  #search;
  /** @type {View3D | undefined} */
  #view3d;
  /** @type {Play | undefined} */
  #play;
  /** @type {Origin} */
  #origin = { name: "My maze", work: new Work(), lines: [], warned: false };
  /** So that undoing an opened file brings back the name of the maze before it. @type {WeakMap<object, Origin>} */
  #origins = new WeakMap();
  /** @type {HTMLElement | undefined} */
  #warning;
  #loaded = false;
  autosave = new Autosave("maze", byId("mazes"), async (maze, name, work) => {
    const whole = !maze.picture || (await restorePicture(maze.picture));
    const { geometry } = maze.tiling ? await call("geometry", { maze }) : {};
    this.load({ maze, geometry, notes: maze.notes }, name, work);
    if (!whole) notify("Your maze is back, but its picture was not kept. Open the file again to see it.");
  });

  /** @param {import("./opener.js").About} about */
  constructor(about) {
    const details = /** @type {HTMLDetailsElement} */ (byId("analysis"));
    const request = () => (this.#loaded && !details.hidden ? { maze: toWire(this.editor.maze), ...this.options } : null);
    this.#analysis = new AnalysisPanel(details, request);
    this.#search = new SearchPanel(byId("search"), about.algorithms);
    this.solver = new Solver(byId("result"), this.editor, this.#search);
    this.solver.onresults = () => this.#draw3d();
    this.#search.onchange = () => {
      void save("search", this.#search.settings);
      this.#refresh();
    };
    this.#search.diagonal.onchange = () => {
      this.editor.load({ ...copyOf(this.editor.maze), diagonal: this.#search.diagonal.checked });
    };
    this.editor.maxCells = about.limits.max_cells;
    this.editor.onchange = () => this.#edited();
    this.editor.onstep = () => this.#view3d?.showSearch(this.editor.playback.step);
    byId("stage").append(this.editor.playback.element); // it serves both views
    watchUndoKeys(byId("mazes"), (way) => this.editor.travel(way));
    this.mouse = new Mouse(byId("mouse"), byId("side"), about.mouse);
    for (const [view, button] of Object.entries(VIEWS)) byId(button).onclick = () => this.#showView(view);
    this.#showPicture.onchange = () => this.editor.showPicture(this.#showPicture.checked);
    onConnection((online) => {
      if (online && this.#loaded) this.#refresh();
    });
  }

  /** @param {{maze: object, geometry?: object, format?: string, notes?: string[], warnings?: string[], unclear?: string}} reply
   * @param {string} name */
  load({ maze, geometry, format, notes = [], warnings = [], unclear }, name, work = new Work()) {
    const opened = fromWire(maze, geometry);
    const lines = [...(format && !opened.picture ? [`Read in the ${format} format`] : []), ...warnings, ...notes];
    this.#origins.set(opened, { name, work, lines, warned: warnings.length > 0, unclear });
    this.#showPicture.checked = true;
    this.editor.showPicture(true);
    this.editor.load(opened);
    this.editor.askForEnds();
    if (warnings.length) this.#warning = notify(sentence(warnings[0]), "warning");
    if (opened.start === null || !opened.goals.length) this.#showView("plan"); // ends are placed in 2D
  }

  /** Bring back the last visit's work, and say whether there was any. */
  async restore() {
    const restored = await this.autosave.restore();
    await this.mouse.restore();
    const settings = await load("search");
    if (settings) this.#search.settings = settings;
    if (settings && this.#loaded) this.#refresh();
    if (this.autosave.unread) notify("Your last maze could not be restored. It may come from a newer mazekit.", "error");
    return restored;
  }

  get loaded() {
    return this.#loaded;
  }

  get options() {
    return this.#search.options;
  }

  get name() {
    return this.#origin.name;
  }

  #showOrigin() {
    const origin = this.#origins.get(this.editor.maze) ?? this.#origin;
    this.#origins.set(this.editor.maze, origin);
    if (origin === this.#origin) return;
    this.#origin = origin;
    this.#warning?.remove(); // it was about another maze
    byId("maze-name").textContent = origin.name;
    byId("note-list").replaceChildren(...origin.lines.map((line) => el("li", {}, sentence(line))));
    byId("notes").hidden = !origin.lines.length;
    byId("notes").toggleAttribute("open", origin.warned || Boolean(this.editor.maze.picture));
  }

  #keep() {
    const [{ maze }, { name, lines, work }] = [this.editor, this.#origin];
    this.autosave.keep(work, mazeRecord(maze, name, lines), backdropOf(maze)?.file);
  }

  #edited() {
    const { tiles } = this.editor.maze;
    this.#loaded = true;
    this.onedit();
    this.#showOrigin();
    this.#keep();
    byId("maze-size").textContent = mazeSize(this.editor.maze);
    byId("show-3d").toggleAttribute("disabled", Boolean(tiles));
    byId("show-3d").title = tiles ? "Only square cells are shown in 3D" : "";
    if (tiles && !byId("solid").hidden) this.#showView("plan");
    byId("analysis").hidden = onPixels(this.editor.maze); // its figures would count pixels
    byId("picture-switch").hidden = !backdropOf(this.editor.maze);
    this.#search.suit(this.editor.maze);
    this.#refresh();
    this.#draw3d();
    this.#drawOtherViews();
  }

  #refresh() {
    this.solver.refresh(this.#origin);
    this.#analysis.refresh();
  }

  /** @param {string} shown */
  #showView(shown) {
    for (const [view, button] of Object.entries(VIEWS)) {
      byId(view).hidden = view !== shown;
      byId(button).ariaPressed = String(view === shown);
    }
    if (shown !== "play") this.#play?.hide();
    if (shown !== "mouse") this.mouse.hide();
    this.#draw3d();
    this.#drawOtherViews();
    if (shown === "play") this.#play?.focus();
  }

  #drawOtherViews() {
    if (!byId("mouse").hidden) this.mouse.show(this.editor.maze);
    if (byId("play").hidden) return;
    this.#play ??= new Play(byId("play"), byId("side"));
    void this.#play.show(this.editor.maze, this.editor.backdrop);
  }

  #draw3d() {
    if (byId("solid").hidden) return;
    this.#view3d ??= new View3D(byId("view3d"));
    this.#view3d.show(this.editor.maze, this.solver.results[0] ?? null);
    this.#view3d.showSearch(this.editor.playback.step);
  }
}

// The Mouse view: after every edit or change of speed it asks for the fastest run, the rules and any exploration.
import { call, onConnection } from "../api.js";
import { el } from "../dom.js";
import { Playback } from "../editor/playback.js";
import { zoomButtons } from "../gestures.js";
import { toWire } from "../maze.js";
import { sentence } from "../shell/words.js";
import { load, save } from "../storage.js";
import { MousePanel } from "./panel.js";
import { MouseSettings } from "./settings.js";
import { MouseView } from "./view.js";

const TYPING_PAUSE = 200; // milliseconds
const PATIENCE = 1000; // milliseconds for which the last answer stays
const MODES = { run: "Fastest run", explore: "Exploration", commands: "Your commands" };

export class Mouse {
  onpractice = () => {};
  #mount;
  #view = new MouseView();
  /** @type {Playback} */
  #playback = new Playback(() => this.#view.seek(this.#playback.step), () => {}, "exploration");
  #settings;
  #panel;
  #buttons = Object.entries(MODES).map(([mode, label]) => el("button", { type: "button", value: mode, onclick: () => this.#choose(mode) }, label));
  #mode = "run";
  /** Null while another view is on show. @type {import("../maze.js").Maze | null} */ #maze = null;
  #current = new AbortController();
  #waiting = 0;

  /** @param {HTMLElement} stage @param {HTMLElement} side @param {import("./settings.js").Choices} choices */
  constructor(stage, side, choices) {
    this.#settings = new MouseSettings(choices, () => {
      void save("mouse", this.#settings.value);
      this.#refresh(TYPING_PAUSE);
    });
    this.#panel = new MousePanel(this.#settings.element, () => this.#refresh(TYPING_PAUSE));
    const modes = el("div", { class: "group", role: "group", "aria-label": "What to show" }, ...this.#buttons);
    const practice = el("button", { type: "button", id: "show-practice", onclick: () => this.onpractice() }, "Practice maze");
    this.#mount = () => {
      stage.append(el("div", { class: "toolbar" }, modes, practice, zoomButtons(this.#view)), this.#view.pane.element, this.#view.legend);
      side.prepend(this.#panel.element);
    };
    this.#playback.element.classList.add("mouse-playback");
    this.#choose("run");
    onConnection((online) => online && this.#refresh());
  }

  async restore() {
    const settings = await load("mouse");
    if (settings) this.#settings.value = settings;
  }

  /** What Save asks for a picture of, or null while another view is on show. */
  get drawing() {
    return this.#maze && { ...this.#settings.value, explore: this.#mode === "explore" };
  }

  /** @param {import("../maze.js").Maze} maze */
  show(maze) {
    if (maze === this.#maze) return;
    if (!this.#panel.element.isConnected) this.#mount();
    this.#maze = maze;
    this.#view.load(maze);
    this.#view.show({});
    this.#refresh();
  }

  hide() {
    this.#maze = null;
    this.#refresh();
  }

  /** @param {string} mode */
  #choose(mode) {
    this.#mode = mode;
    for (const button of this.#buttons) button.ariaPressed = String(button.value === mode);
    if (mode === "explore") this.#view.legend.after(this.#playback.element);
    else this.#playback.element.remove();
    this.#panel.takeCommands(mode === "commands");
    this.#view.show({});
    this.#refresh();
  }

  /** Abandon whatever was asked before, so that its answer is never shown. */
  #refresh(pause = 0) {
    clearTimeout(this.#waiting);
    this.#current.abort();
    this.#playback.offer([]);
    const [maze, { signal }] = [this.#maze, (this.#current = new AbortController())];
    this.#panel.element.ariaBusy = String(Boolean(maze));
    if (maze) this.#waiting = window.setTimeout(() => this.#ask(toWire(maze), signal), pause);
  }

  /** @param {object} maze @param {AbortSignal} signal */
  async #ask(maze, signal) {
    const [mode, { commands }] = [this.#mode, this.#panel];
    const route = { run: "mouse/run", explore: "mouse/explore" }[mode] ?? "mouse/play";
    this.#waiting = window.setTimeout(() => this.#panel.say("working", "Working…", "A large maze takes a while."), PATIENCE);
    const [answer, rules] = await Promise.allSettled([
      call(route, { maze, commands, ...this.#settings.value }, { signal }),
      call("mouse/check", { maze }, { signal }),
    ]);
    if (signal.aborted) return;
    clearTimeout(this.#waiting);
    this.#panel.element.ariaBusy = "false";
    /** @type {import("./panel.js").Rule[]} */
    const checked = rules.status === "fulfilled" ? rules.value.rules : [];
    const faults = checked.flatMap(({ places }) => places);
    this.#panel.showRules(checked);
    if (answer.status === "rejected") {
      this.#panel.say("error", mode === "commands" ? "Not played" : "No run", sentence(answer.reason));
      this.#view.show({ faults });
    } else if (mode === "explore") this.#showExploration(answer.value);
    else if (mode === "commands") this.#showPlayed(answer.value);
    else {
      this.#panel.showRun(answer.value);
      this.#view.show({ drive: answer.value.drive, shortest: answer.value.shortest?.drive.trace, faults });
    }
  }

  /** @param {import("./panel.js").Played} played */
  #showPlayed(played) {
    this.#panel.showPlayed(played);
    this.#view.show({ drive: played.drive, faults: played.crash ? [played.crash.place] : [], crashed: true });
  }

  /** @param {import("./panel.js").Explored} exploration */
  #showExploration(exploration) {
    this.#panel.showExploration(exploration);
    this.#view.show({ exploration, drive: exploration.run.drive });
    this.#playback.offer([{ visited: exploration.walk, playable: true }]);
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.#playback.run();
  }
}

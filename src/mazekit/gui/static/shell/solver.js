// Asks the server to search the editor's maze, and keeps the result panel true while it waits.
import { call } from "../api.js";
import { dismissErrors } from "../dom.js";
import { resultFromWire, toWire } from "../maze.js";
import { fetchGuides } from "./guides.js";
import { withWayOpened } from "./no_route.js";
import { ResultPanel } from "./result_panel.js";
import { sentence, withTitles } from "./words.js";

/** @typedef {import("../maze.js").Result} Result */

const CELLS_PER_MILLISECOND = 2500; // a larger maze waits longer for a drag to pause
const LONGEST_PAUSE = 450; // milliseconds
const PATIENCE = 300; // milliseconds for which the last answer stays, so that drawing does not flicker

export class Solver {
  onresults = () => {};
  /** Empty from an edit until its answer. @type {Result[]} */
  results = [];
  #editor;
  #search;
  #panel;
  #current = new AbortController();
  #pending = Promise.resolve();
  #slow = 0;
  /** @type {{unclear?: string} | undefined} */
  #origin;

  /**
   * @param {HTMLElement} container
   * @param {import("../editor/editor.js").Editor} editor
   * @param {import("./search_panel.js").SearchPanel} search
   */
  constructor(container, editor, search) {
    this.#editor = editor;
    this.#search = search;
    this.#panel = new ResultPanel(container, (walls) => editor.load(withWayOpened(editor.maze, walls)));
    editor.onneedrecord = () => this.#start(true);
  }

  /** Abandon whatever was asked before, so that its answer is never shown.
   * @param {{unclear?: string}} origin one object for all the edits of an opened maze */
  refresh(origin) {
    const another = origin !== this.#origin;
    if (another && this.#origin) dismissErrors();
    this.#origin = origin;
    this.results = [];
    this.#start(false);
    if (another) this.#showProgress();
  }

  /** The results for the maze as it is now, once they have come. */
  async settled() {
    let awaited;
    while (awaited !== this.#pending) await (awaited = this.#pending);
    return this.results;
  }

  /** @param {boolean} record */
  #start(record) {
    this.#abandon();
    this.#panel.markStale();
    this.#slow = setTimeout(() => this.#showProgress(), PATIENCE);
    this.#pending = this.#solve(record, this.#current.signal);
  }

  #abandon() {
    clearTimeout(this.#slow);
    this.#current.abort();
    this.#current = new AbortController();
  }

  #showProgress() {
    clearTimeout(this.#slow);
    this.#panel.showProgress(() => {
      this.#abandon();
      this.#panel.showCancelled(() => this.#start(false));
      this.#show([]);
    });
    // While only a recording is awaited, the route on show is still this maze's.
    if (!this.results.length) this.#editor.showResults([]);
    this.onresults();
  }

  /** @param {boolean} record @param {AbortSignal} signal */
  async #solve(record, signal) {
    const pause = this.#editor.maze.blocked.length / CELLS_PER_MILLISECOND;
    await new Promise((resolve) => setTimeout(resolve, Math.min(LONGEST_PAUSE, pause)));
    if (signal.aborted) return;
    const maze = toWire(this.#editor.maze);
    const { options } = this.#search;
    const searches = maze.start && maze.goals ? this.#search.searches : [];
    const ask = (/** @type {object} */ search) => call("solve", { maze, record, replayable: true, ...search, ...options }, { signal });
    const [guides, answers] = await Promise.all([fetchGuides(maze, options, signal), Promise.allSettled(searches.map(ask))]);
    if (signal.aborted) return;
    const results = answers.flatMap((answer) => (answer.status === "fulfilled" ? [resultFromWire(answer.value)] : []));
    const [refusal] = answers.flatMap((answer) => (answer.status === "rejected" ? [withTitles(answer.reason)] : []));
    if (!searches.length) this.#askForEnds(maze);
    else if (results.length) this.#panel.show(results, this.#editor.maze);
    else this.#panel.say("error", "Not solved", refusal);
    if (refusal && results.length) this.#panel.addProblem(`No comparison. ${refusal}`);
    if (guides.refusal && (results.length || !refusal)) this.#panel.addProblem(`Not all is drawn. ${guides.refusal}`);
    this.#show(results, guides);
  }

  /** @param {{start: unknown, goals: unknown}} maze */
  #askForEnds({ start, goals }) {
    const unclear = this.#origin?.unclear;
    if (unclear) {
      const why = start || goals ? "" : `${sentence(unclear)} `;
      const text = `${why}Click where the route should ${start ? "end" : "begin"}.`;
      this.#panel.say("waiting", `Click the ${start ? "goal" : "start"}`, text);
    } else {
      const missing = [!start && "a start", !goals && "a goal"].filter(Boolean).join(" and ");
      this.#panel.say("waiting", `Place ${missing}`, "Pick its tool above the maze, then click a cell.");
    }
  }

  /** @param {Result[]} results @param {import("../editor/overlay.js").Guides} [guides] */
  #show(results, guides) {
    clearTimeout(this.#slow);
    this.results = results;
    this.#editor.showResults(results, guides);
    this.onresults();
  }
}

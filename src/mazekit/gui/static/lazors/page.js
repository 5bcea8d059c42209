// The Lazors tab: keeps the game and its history, and asks the server for beams, hints and solutions.
import { call, download, latest, onConnection } from "../api.js";
import { Autosave } from "../autosave/autosave.js";
import { boardRecord } from "../autosave/records.js";
import { Work } from "../autosave/work.js";
import { el, notify } from "../dom.js";
import { zoomButtons } from "../gestures.js";
import { History, watchUndoKeys } from "../history.js";
import { Job } from "../job.js";
import { sentence } from "../shell/words.js";
import { blocksOf, emptyGame, isAt, isGame, KINDS, left, NAMES, placedAt, put, shapeOf } from "./game.js";
import { Input } from "./input.js";
import { Panel } from "./panel.js";
import { Picture } from "./picture.js";
import { progress, sideEffects, stillToTakeBack } from "./words.js";

/** @typedef {import("./game.js").Board} Board */
/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./game.js").Light} Light */

const BLANK = emptyGame(4, 4);
const STALE_MS = 200; // the last beams and figures stay so long, or each move would flicker
const TRACING = "Tracing the beams…";

export class LazorsPage {
  #game = BLANK;
  /** @type {Game | null} What the game would be if the dragged block were dropped now. */
  #preview = null;
  /** @type {Light | null} */
  #light = null;
  /** @type {History<Game>} */
  #history = new History();
  #job = new Job((text) => {
    this.#say(text);
    this.#refresh();
  });
  /** @type {Promise<void> | null} */
  #started = null;
  #origin = { name: "My board", work: new Work() };
  /** So that undoing an opened board goes back to saving the one before it. @type {WeakMap<Game, {name: string, work: Work}>} */
  #origins = new WeakMap();
  /** @type {{board: string, blocks: import("./game.js").Block[]}} What the last hint said to take back. */
  #advice = { board: "", blocks: [] };
  #staleTimer = 0;
  #tool = "A";
  #editing = false;
  #ask = latest();
  #picture = new Picture();
  #status = el("p", { class: "lazors-status", role: "status" });
  #message = el("p", { class: "lazors-message", role: "status" });
  #foot = el("div", { class: "lazors-foot" }, this.#message, this.#job.bar, zoomButtons(this.#picture.lens));
  #stage = el("div", { class: "lazors-stage" }, this.#status, this.#picture.node, this.#foot);
  #input = new Input(this.#picture, {
    game: () => this.#game,
    tool: () => this.#tool,
    editing: () => this.#editing,
    say: (text) => this.#say(text),
    commit: (game) => this.#edit(game),
    preview: (game) => {
      if (game === this.#preview) return;
      this.#preview = game;
      void this.#trace();
    },
  });
  /** @type {import("./panel.js").Actions} */
  #actions = {
    game: () => this.#game,
    commit: (game) => this.#edit(game),
    empty: () => {
      this.load(emptyGame(...shapeOf(this.#game)).board, "My board");
      this.#say("An empty board. Undo brings back the last one.");
    },
    choose: (tool) => this.#choose(tool),
    drag: (event, kind) => this.#input.drag(event, kind, null),
    edit: (editing) => {
      this.#editing = editing;
      this.#choose(editing ? "x" : "A");
    },
    travel: (way) => this.#travel(way),
    hint: () => this.#hint(),
    solve: () => this.#solve(),
    cancel: () => this.#job.stop("Cancelled."),
    generate: (shape, seed) => this.#generate(shape, seed),
    save: (kind) =>
      call("lazors/save", { ...this.#game, kind }).then(download, (error) => notify(sentence(error), "error")),
  };
  #panel;

  /** @param {HTMLElement} container @param {number} longestSide of a board */
  constructor(container, longestSide) {
    this.#panel = new Panel(this.#actions, longestSide);
    const table = el("div", { class: "lazors-table" }, this.#panel.toolbar, this.#stage);
    const root = el("div", { class: "lazors" }, table, this.#panel.node);
    container.append(root);
    this.autosave = new Autosave("board", container, (game, name, work) => {
      if (!isGame(game)) throw new Error(`${name} could not be read.`);
      this.#open(game, name, work);
    });
    watchUndoKeys(root, (way) => this.#travel(way));
    onConnection((online) => {
      if (online && !this.#job.running) this.#say("");
      if (online && !this.#light && this.#game !== BLANK) void this.#trace();
    });
    this.#refresh();
  }

  /** Restore the last game, or open an example. Only the first call does anything. */
  start() {
    return (this.#started ??= this.#restore());
  }

  /** @param {Board} board @param {string} name @param {string[]} grid with any placed blocks */
  load(board, name, grid = board.grid) {
    this.#open({ board, grid }, name, new Work());
  }

  /** @param {Game} game @param {string} name @param {Work} work */
  #open(game, name, work) {
    this.#editing = !game.board.lasers.length || !game.board.targets.length;
    this.#tool = this.#editing ? "x" : "A";
    this.#light = null;
    this.#origins.set(game, { name, work });
    if (this.#game !== BLANK) this.#history.record(this.#game, true);
    this.#show(game);
  }

  async #restore() {
    if ((await this.autosave.restore()) || this.#game !== BLANK) return;
    this.#picture.draw(BLANK, null);
    await this.#job.run("read", { example: "mirrors" }, "", ({ board }) => this.load(board, "Mirrors"));
    if (this.autosave.unread) this.#say("The stored game could not be read, so this is an example.");
  }

  /** @param {Game} game */
  #commit(game) {
    if (JSON.stringify(game) === JSON.stringify(this.#game)) return;
    if (this.#game !== BLANK) this.#history.record(this.#game);
    this.#show(game);
  }

  /** A change made by hand. @param {Game} game */
  #edit(game) {
    const removed = sideEffects(this.#game, game);
    this.#commit(game);
    if (removed) this.#say(removed);
  }

  /** @param {import("../history.js").Way} way */
  #travel(way) {
    const game = this.#history.travel(way, this.#game);
    if (game) this.#show(game);
  }

  /** Every change passes here, and ends any job: its reply would be about an older game. @param {Game} game */
  #show(game) {
    this.#game = game;
    this.#preview = null;
    this.#panel.showNumbers(game);
    this.#job.stop(stillToTakeBack(this.#markAdvice()));
    this.#origin = this.#origins.get(game) ?? this.#origin;
    this.#origins.set(game, this.#origin);
    this.autosave.keep(this.#origin.work, boardRecord(game, this.#origin.name));
    void this.#trace();
  }

  async #trace() {
    const game = this.#preview ?? this.#game;
    this.#picture.draw(game, this.#light);
    if (this.#stage.classList.contains("won")) this.#status.textContent = TRACING;
    this.#stage.classList.remove("won");
    clearTimeout(this.#staleTimer);
    this.#staleTimer = setTimeout(() => {
      this.#status.textContent = TRACING;
      this.#picture.draw(game, null);
    }, STALE_MS);
    try {
      const light = /** @type {Light} */ (await this.#ask("lazors/trace", game));
      this.#light = light;
      const solved = light.solved && !this.#preview;
      this.#status.textContent = progress(game, { ...light, solved });
      this.#stage.classList.toggle("won", solved);
    } catch (error) {
      this.#light = null;
      this.#status.textContent = sentence(error);
    }
    clearTimeout(this.#staleTimer);
    this.#picture.draw(game, this.#light);
  }

  /** Mark the blocks that the last hint said to take back, for as long as they stay. */
  #markAdvice() {
    const game = this.#game;
    const blocks = this.#advice.board === JSON.stringify(game.board) ? this.#advice.blocks : [];
    const staying = blocks.filter(({ cell, kind }) => placedAt(game, cell) === kind);
    if (!staying.length) this.#advice.blocks = [];
    this.#picture.flag(staying.map(({ cell }) => cell), "wrong");
    return staying;
  }

  /** @param {string} tool */
  #choose(tool) {
    this.#tool = tool;
    this.#refresh();
  }

  #refresh() {
    const [game, editing] = [this.#game, this.#editing];
    if (!editing && left(game, this.#tool) <= 0) {
      this.#tool = KINDS.find((kind) => left(game, kind) > 0) ?? this.#tool;
    }
    const history = { past: this.#history.past.length, future: this.#history.future.length };
    this.#panel.update(game, { tool: this.#tool, editing, busy: this.#job.running, ...history });
    this.#picture.node.classList.toggle("editing", editing);
    this.#input.refresh();
  }

  /** @param {string} text */
  #say(text) {
    this.#message.textContent = text;
  }

  #hint() {
    void this.#job.run("lazors/hint", this.#game, "Looking for a hint…", ({ message, cell, kind, take_back }) => {
      const blocks = blocksOf(this.#game).filter((block) => take_back.some(isAt(block.cell)));
      this.#advice = { board: JSON.stringify(this.#game.board), blocks };
      if (cell) {
        this.#commit(put(this.#game, cell, kind));
        this.#picture.flag([cell]);
        this.#say(`Hint: one ${NAMES[kind]} block goes at row ${cell[0]}, column ${cell[1]}.`);
      } else {
        this.#markAdvice();
        this.#say(sentence(message));
      }
      const first = cell ?? take_back[0];
      if (first) this.#picture.reveal(first);
    });
  }

  #solve() {
    const { board } = this.#game;
    void this.#job.run("lazors/solve", { board }, "Solving…", ({ status, grid }) => {
      if (status === "solved") {
        this.#advice.blocks = [];
        this.#commit({ board, grid });
      } else if (status === "unsolvable") this.#say("This board has no solution.");
      else this.#say("No solution was found in time, and none was ruled out.");
    });
  }

  /** @param {number[]} shape @param {number | null} seed */
  #generate(shape, seed) {
    void this.#job.run("lazors/generate", { shape, seed }, "Making a puzzle…", (reply) => {
      this.load(reply.board, `Puzzle ${reply.seed}`);
      this.#say(`A new puzzle with one solution, from seed ${reply.seed}.`);
    });
  }
}

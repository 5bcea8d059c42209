// The Lazors tab: keeps the game and its history, and asks the server for beams, hints and solutions.
import { call, download, latest, onConnection } from "../api.js";
import { el, notify } from "../dom.js";
import { zoomButtons } from "../gestures.js";
import { History, watchUndoKeys } from "../history.js";
import { counted, sentence } from "../shell/words.js";
import { load, save } from "../storage.js";
import { isGame, KINDS, left, NAMES, newGame, put } from "./game.js";
import { Input } from "./input.js";
import { Panel } from "./panel.js";
import { Picture } from "./picture.js";

/** @typedef {import("./game.js").Board} Board */
/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./game.js").Light} Light */

const STORED_VERSION = 1;
const BLANK = newGame({ grid: Array(4).fill("oooo"), stock: [0, 0, 0, 0], lasers: [], targets: [] });

/** @param {Game} game @param {Light} light */
function progress(game, light) {
  const { lasers, targets } = game.board;
  if (!lasers.length || !targets.length) return "The board needs a laser and a target.";
  if (light.solved) return "Solved! Every target is lit.";
  const spare = KINDS.reduce((sum, kind) => sum + left(game, kind), 0);
  const lit = new Set(light.lit.map(String));
  const count = targets.filter((target) => lit.has(String(target))).length;
  return `${count} of ${counted(targets.length, "target")} lit, ${counted(spare, "block")} to place`;
}

export class LazorsPage {
  #game = BLANK;
  /** @type {Game | null} What the game would be if the dragged block were dropped now. */
  #preview = null;
  /** @type {Light | null} */
  #light = null;
  /** @type {History<Game>} */
  #history = new History();
  /** @type {AbortController | null} The hint, solution or new board that is on its way. */
  #job = null;
  /** @type {Promise<void> | null} */
  #started = null;
  #tool = "A";
  #editing = false;
  #ask = latest();
  #picture = new Picture();
  #status = el("p", { class: "lazors-status", role: "status" });
  #message = el("p", { class: "lazors-message", role: "status" });
  #foot = el("div", { class: "lazors-foot" }, this.#message, zoomButtons(this.#picture.lens));
  #stage = el("div", { class: "lazors-stage" }, this.#status, this.#picture.node, this.#foot);
  #input = new Input(this.#picture, {
    game: () => this.#game,
    tool: () => this.#tool,
    editing: () => this.#editing,
    say: (text) => this.#say(text),
    commit: (game) => this.#commit(game),
    preview: (game) => {
      if (game === this.#preview) return;
      this.#preview = game;
      void this.#trace();
    },
  });
  /** @type {import("./panel.js").Actions} */
  #actions = {
    game: () => this.#game,
    commit: (game) => this.#commit(game),
    choose: (tool) => this.#choose(tool),
    drag: (event, kind) => this.#input.drag(event, kind, null),
    edit: (editing) => {
      this.#editing = editing;
      this.#choose(editing ? "x" : "A");
    },
    travel: (way) => this.#travel(way),
    hint: () => this.#hint(),
    solve: () => this.#solve(),
    cancel: () => this.#stop("Cancelled."),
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
    watchUndoKeys(root, (way) => this.#travel(way));
    onConnection((online) => {
      if (online && !this.#light && this.#game !== BLANK) void this.#trace();
    });
    this.#refresh();
  }

  /** Restore the last game, or open an example. Only the first call does anything. */
  start() {
    return (this.#started ??= this.#restore());
  }

  /** @param {Board} board */
  load(board) {
    this.#editing = false;
    this.#tool = "A";
    this.#light = null;
    this.#commit(newGame(board));
    this.#refresh();
    if (!this.#light) void this.#trace();
  }

  async #restore() {
    const stored = await load("lazors");
    const game = stored?.version === STORED_VERSION ? stored.game : null;
    if (isGame(game)) {
      // A board opened meanwhile stays, and Undo leads back to the stored one.
      if (this.#game === BLANK) this.#show(game);
      else this.#history.past.unshift(game);
      this.#refresh();
    } else if (this.#game === BLANK) {
      this.#picture.draw(BLANK, null);
      await this.#run("read", { example: "mirrors" }, "", ({ board }) => this.load(board));
      if (stored) this.#say("The stored game could not be read, so this is an example.");
    }
  }

  /** @param {Game} game */
  #commit(game) {
    if (JSON.stringify(game) === JSON.stringify(this.#game)) return;
    if (this.#game !== BLANK) this.#history.record(this.#game);
    this.#show(game);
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
    this.#picture.flag([]);
    this.#panel.showNumbers(game);
    this.#stop("");
    void save("lazors", { version: STORED_VERSION, game });
    void this.#trace();
  }

  async #trace() {
    const game = this.#preview ?? this.#game;
    this.#picture.draw(game, this.#light);
    this.#stage.classList.remove("won");
    try {
      const light = /** @type {Light} */ (await this.#ask("lazors/trace", game));
      this.#light = light;
      if (!this.#preview) this.#status.textContent = progress(game, light);
      this.#stage.classList.toggle("won", light.solved && !this.#preview);
    } catch (error) {
      this.#light = null;
      this.#status.textContent = sentence(error);
    }
    this.#picture.draw(game, this.#light);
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
    this.#panel.update(game, { tool: this.#tool, editing, busy: this.#job !== null, ...history });
    this.#input.refresh();
  }

  /** @param {string} text */
  #say(text) {
    this.#message.textContent = text;
  }

  /** @param {string} text */
  #stop(text) {
    this.#job?.abort();
    this.#job = null;
    this.#say(text);
    this.#refresh();
  }

  /** @param {string} name @param {object} body @param {string} waiting @param {(reply: any) => void} use */
  async #run(name, body, waiting, use) {
    this.#stop(waiting);
    const job = (this.#job = new AbortController());
    this.#refresh();
    try {
      const reply = await call(name, body, { signal: job.signal });
      if (this.#job !== job) return;
      this.#stop("");
      use(reply);
    } catch (error) {
      if (this.#job === job) this.#stop(sentence(error));
    }
  }

  #hint() {
    void this.#run("lazors/hint", this.#game, "Looking for a hint…", ({ message, cell, kind, take_back }) => {
      if (cell) {
        this.#commit(put(this.#game, cell, kind));
        this.#picture.flag([cell]);
        this.#say(`Hint: one ${NAMES[kind]} block goes at row ${cell[0]}, column ${cell[1]}.`);
      } else {
        this.#picture.flag(take_back, "wrong");
        this.#say(sentence(message));
      }
    });
  }

  #solve() {
    const { board } = this.#game;
    void this.#run("lazors/solve", { board }, "Solving…", ({ status, grid }) => {
      if (status === "solved") this.#commit({ board, grid });
      else if (status === "unsolvable") this.#say("This board has no solution.");
      else this.#say("No solution was found in time, and none was ruled out.");
    });
  }

  /** @param {number[]} shape @param {number | null} seed */
  #generate(shape, seed) {
    void this.#run("lazors/generate", { shape, seed }, "Making a puzzle…", (reply) => {
      this.load(reply.board);
      this.#say(`A new puzzle with one solution, from seed ${reply.seed}.`);
    });
  }
}

// The Routing tab: keeps the board, its wires and their history, and asks the server to route, check and save.
import { call, download } from "../api.js";
import { Autosave } from "../autosave/autosave.js";
import { Work } from "../autosave/work.js";
import { el, notify } from "../dom.js";
import { Playback } from "../editor/playback.js";
import { zoomButtons } from "../gestures.js";
import { History, watchUndoKeys } from "../history.js";
import { Job } from "../job.js";
import { capital, counted, fileStem, number, sentence } from "../shell/words.js";
import { Board } from "./board.js";
import { Panel } from "./panel.js";
import { withWire } from "./stroke.js";
import { View } from "./view.js";
import { legendOf, summary } from "./words.js";

/** @typedef {import("./board.js").Wires} Wires */
/** @typedef {{wires: Wires, result: import("./words.js").Result | null}} State */
/** @typedef {{number: number, wires: Wires, contested: number[]}} Round */
/** @typedef {{board: Board, name: string, work: Work, history: History<State>, state: State, solution?: Wires}} Sitting */

export class RoutingPage {
  /** @type {Sitting | null} */
  #open = null;
  /** @type {Round[]} */
  #rounds = [];
  #job = new Job((text) => this.#panel.say(text));
  /** @type {Promise<void> | null} */
  #started = null;
  #name = el("h2", {});
  #size = el("span", { class: "muted" });
  #legend = el("span", { class: "editor-legend" });
  #round = el("strong", {});
  #view = new View((wires) => this.#lay(wires));
  #playback = new Playback(() => this.#draw(), () => {}, "negotiation");
  /** @type {Panel} */
  #panel = new Panel(this.#job.bar, {
    route: (settings) => this.#route(settings),
    solve: () => this.#withSolution((_, solution) => this.#lay(solution)),
    hint: () => this.#withSolution((open, solution) => this.#hint(open, solution)),
    cancel: () => this.#job.stop("Cancelled."),
    clear: () => this.#open && this.#commit({ wires: this.#open.board.noWires, result: null }),
    travel: (way) => this.#travel(way),
    save: (kind) => this.#save(kind),
  });

  /** @param {HTMLElement} tab @param {import("../shell/opener.js").About} about */
  constructor(tab, about) {
    this.example = about.examples.find(({ kind }) => kind === "nets")?.name ?? "";
    const heading = el("div", { class: "routing-heading" }, this.#name, this.#size, this.#panel.history, zoomButtons(this.#view));
    const status = el("div", { class: "routing-status" }, this.#round, this.#legend, this.#view.readout);
    tab.append(el("div", { class: "routing-stage" }, heading, this.#view.node, status, this.#playback.element), this.#panel.node);
    this.autosave = new Autosave("nets", tab, ({ board, paints, wires, result }, name, work) =>
      this.#begin(new Board(board, paints), name, work, { wires, result }),
    );
    watchUndoKeys(tab, (way) => this.#travel(way));
  }

  /** Restore the last board, or open an example. Only the first call does anything. */
  start() {
    return (this.#started ??= this.#restore());
  }

  /** A board is routed at once, and a puzzle is left to the player.
   * @param {{board: import("./board.js").Sent, paints: import("./board.js").Paint[]}} reply @param {string} name */
  load(reply, name) {
    const board = new Board(reply.board, reply.paints);
    this.#begin(board, name, new Work(), { wires: board.noWires, result: null });
    if (!board.isPuzzle) this.#panel.router.requestSubmit();
  }

  async #restore() {
    if (this.#open || (await this.autosave.restore()) || this.#open) return;
    await this.#job.run("read", { example: this.example }, "", (reply) => this.load(reply, capital(this.example)));
    if (this.autosave.unread) notify("The stored board could not be read, so this is an example.", "warning");
  }

  /** @param {Board} board @param {string} name @param {Work} work @param {State} state */
  #begin(board, name, work, state) {
    this.#open = { board, name, work, history: new History(), state };
    this.#name.textContent = name;
    this.#size.textContent = board.size;
    this.#playback.element.hidden = board.isPuzzle;
    this.#show(state);
  }

  /** @param {State} state @param {Round[]} [rounds] */
  #commit(state, rounds) {
    if (this.#open && JSON.stringify(state) !== JSON.stringify(this.#open.state)) this.#open.history.record(this.#open.state);
    this.#show(state, rounds);
  }

  /** @param {import("../history.js").Way} way */
  #travel(way) {
    const state = this.#open?.history.travel(way, this.#open.state);
    if (state) this.#show(state);
  }

  /** Every change passes here, and ends any job: its reply would be about older wires.
   * @param {State} state @param {Round[]} rounds */
  #show(state, rounds = []) {
    if (!this.#open) return;
    const { board, name, work, history } = Object.assign(this.#open, { state });
    const { wires, result } = state;
    this.#job.stop("");
    this.#rounds = rounds;
    this.#playback.offer(rounds.length ? [{ visited: [...rounds, result], playable: true }] : []); // which draws
    const steps = { past: history.past.length, future: history.future.length };
    this.#panel.update(summary(board, wires, result), { isPuzzle: board.isPuzzle, wired: wires.some((wire) => wire.length), ...steps });
    const content = { board: board.sent, paints: board.paints, ...state };
    this.autosave.keep(work, { label: { kind: "nets", name, size: board.size, picture: null }, content });
    if (result || !wires.every((wire) => board.joins(wire))) return;
    void this.#job.run("routing/check", { board: board.sent, wires: board.finished(wires) }, "", ({ solved, cost }) => {
      if (solved) this.#show({ wires, result: { status: "solved", cost, bound: null } });
    });
  }

  #draw() {
    if (!this.#open) return;
    const { board, state } = this.#open;
    const round = this.#rounds[(this.#playback.step ?? 0) - 1];
    const bare = this.#playback.step === 0;
    const { wires, contested } = round ?? { wires: bare ? board.noWires : state.wires, contested: [] };
    const shown = { wires, contested, marksUnrouted: !bare && !board.isPuzzle && state.result !== null };
    this.#round.textContent = round ? `Round ${number(round.number)}: ${counted(contested.length, "contested cell")}` : "";
    this.#legend.replaceChildren(...legendOf(board, shown));
    this.#view.show(board, state.wires, shown);
  }

  /** @param {object} settings */
  #route(settings) {
    if (!this.#open) return;
    const { board } = this.#open;
    void this.#job.run("routing/route", { board: board.sent, record: true, ...settings }, "Routing…", (reply) => {
      const { wires, status, cost, bound } = reply;
      const now = board.noWires;
      const rounds = reply.rounds.map((/** @type {any} */ { number, moved, contested }) => {
        for (const { net, corners } of moved) now[net] = corners;
        return { number, wires: [...now], contested };
      });
      this.#commit({ wires, result: { status, cost, bound } }, rounds);
    });
  }

  /** A puzzle's wires, changed by its player. @param {Wires} wires */
  #lay(wires) {
    if (JSON.stringify(wires) !== JSON.stringify(this.#open?.state.wires)) this.#commit({ wires, result: null });
  }

  /** @param {(open: Sitting, solution: Wires) => void} use */
  #withSolution(use) {
    const open = this.#open;
    if (!open || open.state.result?.status === "solved") return;
    if (open.solution) return use(open, open.solution);
    void this.#job.run("routing/route", { board: open.board.sent }, "Solving…", ({ status, wires }) => {
      if (status === "solved") use(open, (open.solution = wires));
      else if (status === "unsolvable") this.#show({ wires: open.state.wires, result: { status, cost: 0, bound: null } });
      else this.#job.stop("No solution was found in time, and none was ruled out.");
    });
  }

  /** Lay one wire of the solution. A missing one comes first, since a joined one may suit another solution.
   * @param {Sitting} open @param {Wires} solution */
  #hint({ board, state }, solution) {
    const laid = board.finished(state.wires);
    const differing = [...laid.keys()].filter((net) => String(laid[net]) !== String(solution[net]));
    const net = differing.find((each) => !laid[each].length) ?? differing.at(0);
    if (net === undefined) return;
    this.#lay(withWire(state.wires, net, solution[net]));
    this.#panel.say(`Hint: this is the wire of ${board.nets[net].name}.`);
  }

  /** @param {string} kind */
  #save(kind) {
    if (!this.#open) return;
    const { board, name, state } = this.#open;
    const found = { wires: board.finished(state.wires), bound: state.result?.bound, unsolvable: state.result?.status === "unsolvable" };
    call("routing/save", { board: board.sent, kind, ...found }).then(
      (file) => download({ ...file, name: `${fileStem(name)}-${file.name}` }),
      (error) => notify(sentence(error), "error"),
    );
  }
}

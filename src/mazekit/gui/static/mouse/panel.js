// Beside the maze: the run's figures and commands, the mouse's settings, and the contest's rules.
import { announce, el, notify } from "../dom.js";
import { check, field, figures } from "../shell/forms.js";
import { counted, number, sentence } from "../shell/words.js";

/** @typedef {import("./view.js").Drive} Drive */
/** @typedef {{name: string, kept: boolean, message: string, places: number[][]}} Rule */
/** @typedef {{seconds: number, metres: number, commands: string, named_commands: string, drive?: Drive}} Run */
/** @typedef {{seconds: number, arrived: boolean, message: string, drive?: Drive, crash: {place: number[]} | null}} Played */
/** @typedef {import("./view.js").Exploration & {run: Run, cells_visited: number, moves: number, moves_to_goal: number | null, moves_to_proof: number}} Explored */

const COMMANDS_HELP = "Fn and Dn go n half cells, straight or diagonally. L45, R45, L90 and R90 turn. The mouse starts facing up.";

const seconds = (/** @type {number} */ value) => `${value.toFixed(3)} s`;

export class MousePanel {
  #result = el("section", { id: "mouse-result", class: "stack", "aria-label": "The mouse's result" });
  #commands = el("code", { id: "mouse-commands", tabindex: 0 });
  #named = el("input", { type: "checkbox", onchange: () => this.#showCommands() });
  #found = el(
    "section",
    { class: "stack", "aria-label": "Commands", hidden: true },
    el("header", {}, el("h3", {}, "Commands"), el("button", { type: "button", onclick: () => this.#copy() }, "Copy")),
    this.#commands,
    check("Named turns, such as SD45R", this.#named),
  );
  #typed = el("textarea", { rows: 5, spellcheck: "false", autocapitalize: "characters", placeholder: "F3 R45 D2 L45 F1" });
  #own = el("section", { class: "stack" }, field("Commands to try", this.#typed), el("p", { class: "muted" }, COMMANDS_HELP));
  #rules = el("section", { id: "mouse-rules", class: "stack", "aria-label": "Contest rules", hidden: true });
  /** @type {Run | undefined} */ #run;

  /** @param {HTMLElement} settings @param {() => void} ontype */
  constructor(settings, ontype) {
    this.#typed.oninput = ontype;
    this.element = el("div", { id: "mouse-panel" }, this.#result, this.#own, settings, this.#found, this.#rules);
  }

  get commands() {
    return this.#typed.value;
  }

  /** An empty box starts with the run that was on show, as something to change. @param {boolean} taken */
  takeCommands(taken) {
    this.#own.hidden = !taken;
    if (taken) this.#typed.value ||= this.#run?.commands ?? "";
  }

  /** @param {string} status @param {string} heading @param {string} text @param {...HTMLElement} more */
  say(status, heading, text, ...more) {
    this.#result.dataset.status = status;
    this.#result.replaceChildren(el("h2", {}, heading), el("p", { class: "muted" }, text), ...more);
    this.#found.hidden = true;
    this.#run = undefined;
    announce(`${heading}. ${text}`);
  }

  /** @param {Run & {shortest: Run | null}} run */
  showRun(run) {
    if (!run.shortest) return this.say("unsolvable", "No run", "Walls shut off every goal from the start. The 2D view shows which to remove.");
    const both = [run, run.shortest];
    const rows = [
      ["Time", ...both.map((each) => seconds(each.seconds))],
      ["Length", ...both.map((each) => `${each.metres.toFixed(2)} m`)],
    ];
    this.say("solved", `Fastest run: ${seconds(run.seconds)}`, "", figures(rows, ["Fastest", "Shortest"]));
    this.#showCommands(run);
  }

  /** @param {Explored} explored */
  showExploration({ run, cells_visited, moves, moves_to_goal, moves_to_proof }) {
    const rows = [
      ["Moves to the goal", moves_to_goal === null ? "–" : number(moves_to_goal)],
      ["Moves to the proof", number(moves_to_proof)],
      ["Moves with the way home", number(moves)],
    ];
    const proved = run.drive ? `It proves that no run beats ${seconds(run.seconds)}.` : "It proves that no goal can be reached.";
    this.say(run.drive ? "solved" : "unsolvable", `${counted(cells_visited, "cell")} visited`, `The mouse knows only the walls that it has seen. ${proved}`, figures(rows));
    if (run.drive) this.#showCommands(run);
  }

  /** @param {Played} played */
  showPlayed({ arrived, crash, message, seconds: time }) {
    if (arrived) this.say("solved", `Your run: ${seconds(time)}`, sentence(message));
    else if (!this.commands.trim()) this.say("waiting", "Type some commands", "The mouse follows them as you type.");
    else this.say("unsolvable", crash ? "Crash" : "Not at a goal", sentence(message));
  }

  /** @param {Rule[]} rules */
  showRules(rules) {
    const broken = rules.filter(({ kept }) => !kept);
    const heading = broken.length ? `Breaks ${counted(broken.length, "contest rule")}` : "Keeps every contest rule";
    this.#rules.hidden = !rules.length;
    this.#rules.replaceChildren(el("h3", {}, heading));
    if (broken.length) this.#rules.append(el("ul", {}, ...broken.map(({ message }) => el("li", {}, sentence(message)))));
  }

  #showCommands(run = this.#run) {
    this.#run = run;
    this.#found.hidden = !run;
    this.#commands.textContent = (this.#named.checked ? run?.named_commands : run?.commands) ?? "";
  }

  async #copy() {
    try {
      await navigator.clipboard.writeText(this.#commands.textContent ?? "");
      notify("Copied the commands.");
    } catch {
      getSelection()?.selectAllChildren(this.#commands);
      notify("The browser would not copy the commands. They are selected, so press Ctrl-C.");
    }
  }
}

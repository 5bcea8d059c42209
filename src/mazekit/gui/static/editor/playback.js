import { iconButton, setIcon } from "../buttons.js";
import { announce, el } from "../dom.js";
import { capital } from "../shell/words.js";

const SPEEDS = [0.25, 1, 4, 16];

/** The bar that plays a recorded search, or an exploration. */
export class Playback {
  /** How many visits are shown, or null for the bare result. @type {number | null} */
  step = null;
  /** The length of the recording, or null if there is none. @type {number | null} */
  #total = null;
  /** What the user asked for before there was a recording. @type {(() => void) | null} */
  #waiting = null;
  #frame = 0;
  #play = iconButton("play", "Play", () => (this.#frame ? this.#pause() : this.run()));
  #stop = iconButton("stop", "Hide", () => this.reset());
  #count = el("span", { class: "playback-count muted" });
  #slider = /** @type {HTMLInputElement} */ (
    el("input", { type: "range", oninput: () => this.#scrub() })
  );
  #speed = /** @type {HTMLSelectElement} */ (
    el("select", { "aria-label": "Speed" }, ...SPEEDS.map((speed) => el("option", {}, `${speed}×`)))
  );
  element = /** @type {HTMLFieldSetElement} */ (
    el(
      "fieldset",
      { class: "playback", "aria-label": "Playback" },
      this.#play,
      iconButton("back", "Step back", () => this.#nudge(-1)),
      iconButton("forward", "Step forward", () => this.#nudge(1)),
      this.#stop,
      this.#slider,
      this.#count,
      this.#speed,
    )
  );

  /** @param {() => void} onstep @param {() => void} onneedrecord */
  constructor(onstep, onneedrecord, subject = "search") {
    this.subject = subject;
    setIcon(this.#play, "play", `Play the ${subject}`);
    setIcon(this.#stop, "stop", `Hide the ${subject}`);
    this.#slider.setAttribute("aria-label", `${capital(subject)} progress`);
    this.onstep = onstep;
    this.onneedrecord = onneedrecord;
    this.#speed.selectedIndex = SPEEDS.indexOf(1);
    this.element.disabled = true;
    this.#refresh();
  }

  /** @param {{visited: ArrayLike<unknown> | null, playable: boolean}[]} results */
  offer(results) {
    const recorded = results.length > 0 && results.every(({ visited }) => visited);
    const waiting = this.#waiting;
    this.element.disabled = !results.length || results.some(({ playable }) => !playable);
    this.#total = recorded ? Math.max(...results.map(({ visited }) => visited?.length ?? 0)) : null;
    this.reset();
    if (recorded) waiting?.();
  }

  /** The maze has changed, so the recording is of another one. */
  forget() {
    this.#total = null;
    this.reset();
  }

  reset() {
    this.#waiting = null;
    this.#pause();
    this.#show(null);
  }

  /** @param {(total: number) => void} action */
  #withRecording(action) {
    if (this.#total !== null) return action(this.#total);
    const asked = this.#waiting !== null;
    this.#waiting = () => action(this.#total ?? 0);
    if (!asked) this.onneedrecord();
  }

  run() {
    this.#withRecording((total) => {
      let position = this.step === null || this.step >= total ? 0 : this.step;
      let before = performance.now();
      const tick = () => {
        const now = performance.now();
        // About ten seconds for a whole search, but never a crawl for a short one.
        const rate = Math.max(12, total / 10) * SPEEDS[this.#speed.selectedIndex];
        position = Math.min(total, position + (rate * Math.min(now - before, 200)) / 1000);
        before = now;
        if (position < total) this.#frame = requestAnimationFrame(tick);
        else {
          this.#pause();
          announce(`The ${this.subject} has finished.`);
        }
        if (Math.floor(position) !== this.step) this.#show(Math.floor(position));
      };
      setIcon(this.#play, "pause", "Pause");
      tick();
    });
  }

  #pause() {
    if (!this.#frame) return;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    setIcon(this.#play, "play", `Play the ${this.subject}`);
  }

  /** @param {number} change */
  #nudge(change) {
    this.#withRecording((total) => {
      this.#pause();
      this.#show(Math.max(0, Math.min(total, (this.step ?? (change > 0 ? 0 : total)) + change)));
      announce(`Step ${this.step} of ${total}`);
    });
  }

  #scrub() {
    const share = this.#slider.valueAsNumber / Number(this.#slider.max);
    this.#withRecording((total) => {
      this.#pause();
      this.#show(Math.round(share * total));
    });
  }

  /** @param {number | null} step */
  #show(step) {
    this.step = step;
    this.#refresh();
    this.onstep();
  }

  #refresh() {
    const { step } = this;
    this.#slider.max = String(this.#total || 1000);
    this.#slider.value = String(step ?? 0);
    this.#stop.disabled = step === null;
    this.#count.textContent =
      step === null ? `Watch the ${this.subject}` : `${step.toLocaleString("en")} / ${this.#total?.toLocaleString("en")}`;
  }
}

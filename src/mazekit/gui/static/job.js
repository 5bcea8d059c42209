// The one long call that a tab waits for, and a bar that counts its seconds.
import { call } from "./api.js";
import { el } from "./dom.js";
import { sentence } from "./shell/words.js";

export class Job {
  /** @type {AbortController | null} */
  #current = null;
  #timer = 0;
  #seconds = el("span", { class: "muted" });
  #say;
  bar = el("div", { class: "job-bar", hidden: true }, el("progress", { "aria-label": "Working" }), this.#seconds);

  /** @param {(text: string) => void} say is called whenever a call starts or ends */
  constructor(say) {
    this.#say = say;
  }

  get running() {
    return this.#current !== null;
  }

  /** Any reply that is on its way is dropped. @param {string} text */
  stop(text) {
    this.#become(null, text);
  }

  /** It takes the place of any earlier call. With no `waiting` text, it shows no bar.
   * @param {string} name @param {object} body @param {string} waiting @param {(reply: any) => void} use */
  async run(name, body, waiting, use) {
    const own = new AbortController();
    this.#become(own, waiting);
    try {
      const reply = await call(name, body, { signal: own.signal });
      if (this.#current !== own) return;
      this.stop("");
      use(reply);
    } catch (error) {
      if (this.#current === own) this.stop(sentence(error));
    }
  }

  /** @param {AbortController | null} current @param {string} text */
  #become(current, text) {
    this.#current?.abort();
    this.#current = current;
    const began = performance.now();
    const tick = () => (this.#seconds.textContent = `${Math.round((performance.now() - began) / 1000)} s`);
    clearInterval(this.#timer);
    if (current) this.#timer = setInterval(tick, 1000);
    tick();
    this.bar.hidden = !current || !text;
    this.#say(text);
  }
}

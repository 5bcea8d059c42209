// The Mazes, Lazors and Routing tabs. The address remembers which is shown, so that a reload returns to it.
import { byId } from "../dom.js";

const NAMES = ["mazes", "lazors", "routing"];

export class Tabs {
  #first = location.hash.slice(2);

  /** @param {(name: string) => void} onshow */
  constructor(onshow) {
    this.onshow = onshow;
    NAMES.forEach((name, place) => {
      const tab = byId(`${name}-tab`);
      tab.onclick = () => this.show(name);
      tab.onkeydown = (event) => {
        if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
        const next = NAMES[(place + (event.key === "ArrowLeft" ? NAMES.length - 1 : 1)) % NAMES.length];
        this.show(next);
        byId(`${next}-tab`).focus();
      };
    });
  }

  /** @param {string} shown */
  show(shown) {
    for (const name of NAMES) {
      byId(name).hidden = name !== shown;
      byId(`${name}-tab`).setAttribute("aria-selected", String(name === shown));
      byId(`${name}-tab`).tabIndex = name === shown ? 0 : -1;
    }
    for (const button of document.querySelectorAll(".for-mazes")) {
      button.toggleAttribute("hidden", shown !== "mazes");
    }
    history.replaceState(null, "", shown === "mazes" ? location.pathname : `#/${shown}`);
    this.onshow(shown);
  }

  restore() {
    if (NAMES.includes(this.#first)) this.show(this.#first);
  }
}

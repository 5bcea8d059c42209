// Light or dark: the system's choice, until the button is pressed.
import { byId } from "../dom.js";

const KEY = "mazekit-theme";

export function startTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const button = byId("theme");
  /** @type {string | null} */
  let chosen = null;

  function apply() {
    const dark = chosen ? chosen === "dark" : system.matches;
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    button.setAttribute("aria-pressed", String(dark));
    window.dispatchEvent(new Event("themechange"));
  }

  button.onclick = () => {
    chosen = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    apply();
    localStorage.setItem(KEY, chosen);
  };
  system.onchange = apply;
  try {
    chosen = localStorage.getItem(KEY);
  } catch {
    // The browser forbids storage, so the system's choice stands.
  }
  apply();
}

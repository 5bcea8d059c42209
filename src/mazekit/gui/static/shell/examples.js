// The dialog that lists the mazes and boards that come with the package.
import { el } from "../dom.js";
import { card, Sheet } from "./forms.js";
import { capital, KIND_TITLES } from "./words.js";

/**
 * @param {import("./opener.js").About} about
 * @param {import("./opener.js").Opener} opener
 * @returns {() => void} shows the dialog
 */
export function examplesDialog({ examples }, opener) {
  /** @param {string} example */
  const open = (example) => sheet.attempt((signal) => opener.open("read", { example }, capital(example), signal));
  const groups = Object.entries(KIND_TITLES).flatMap(([kind, title]) => {
    const cards = examples
      .filter((example) => example.kind === kind)
      .map(({ name, summary }) => card(capital(name), capital(summary), () => open(name)));
    return [el("h3", {}, title), el("div", { class: "cards" }, ...cards)];
  });
  /** @type {Sheet} */
  const sheet = new Sheet("Examples", groups, { wide: true });
  return () => sheet.show();
}

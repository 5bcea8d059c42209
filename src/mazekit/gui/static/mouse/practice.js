// The dialog that makes a legal contest maze to practise on.
import { el } from "../dom.js";
import { field, row, select, Sheet, valueOf, whole } from "../shell/forms.js";

const SIZES = [
  ["classic", "Classic"],
  ["half-size", "Half size"],
];

/** @param {import("../shell/opener.js").Opener} opener */
export function practiceDialog(opener) {
  const size = select(SIZES);
  const seed = whole(0, { placeholder: "Any" });
  const about = "It keeps every contest rule, so a wall follower cannot solve it. The same seed gives the same maze again.";
  const create = (/** @type {AbortSignal} */ signal) =>
    opener.open("mouse/generate", { size: size.value, seed: valueOf(seed) }, `${size.selectedOptions[0].text} practice, seed`, signal);
  /** @type {Sheet} */
  const sheet = new Sheet("Practice maze", [row(field("Size", size), field("Seed", seed)), el("p", { class: "muted" }, about)], {
    action: "Create",
    onsubmit: () => sheet.attempt(create),
  });
  return () => sheet.show();
}

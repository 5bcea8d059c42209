// The dialog that lists the mazes and boards that this browser has kept.
import { entries, MOST_KEPT } from "../autosave/recent.js";
import { el } from "../dom.js";
import { card, Sheet } from "./forms.js";
import { KIND_TITLES } from "./words.js";

/** @typedef {import("../autosave/recent.js").Entry} Entry */

const ABOUT =
  `This browser keeps the last ${MOST_KEPT} mazes that you edited and the last ${MOST_KEPT} that you only opened, ` +
  "and as many boards of each kind. Save a file to keep one for good.";

/** @param {Entry} entry */
function describe({ size, picture, edited, time }) {
  const when = new Date(time).toLocaleString(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
  return `${size}${picture ? ", from a picture" : ""}\n${edited ? "Edited" : "Opened"} ${when}`;
}

/** @param {(entry: Entry) => Promise<unknown>} open */
export async function showRecentDialog(open) {
  const all = await entries();
  const groups = Object.entries(KIND_TITLES).flatMap(([kind, title]) => {
    const cards = all
      .filter((entry) => entry.kind === kind)
      .map((entry) => card(entry.name, describe(entry), () => sheet.attempt(() => open(entry))));
    return cards.length ? [el("h3", {}, title), el("div", { class: "cards recent" }, ...cards)] : [];
  });
  /** @type {Sheet} */
  const sheet = new Sheet("Recent", [...groups, el("p", { class: "muted" }, ABOUT)], { wide: true });
  sheet.show();
}

// The dialog for a file that has several pages or frames. The server's message tells that it has.
import { el } from "../dom.js";
import { field, Sheet, valueOf, whole } from "./forms.js";

const SEVERAL = /(page|frame) 1 of (\d+) was read/;

/**
 * Ask which page to open, if there is a choice.
 * @param {import("./opener.js").Opener} opener
 * @param {{name: string, data: string}} file
 * @param {string} said the warnings or the error from reading its first page
 * @returns {boolean} whether there is a choice
 */
export function offerPages(opener, file, said) {
  const [, noun, count] = SEVERAL.exec(said) ?? [];
  if (!noun) return false;
  const page = whole(1, { max: count, value: 1, required: true, autofocus: true });
  const about = el("p", {}, `${file.name} has ${count} ${noun}s.`);
  /** @type {Sheet} */
  const sheet = new Sheet(`Choose a ${noun}`, [about, field(noun === "page" ? "Page" : "Frame", page)], {
    action: "Open",
    onsubmit: () => sheet.attempt((signal) => opener.open("read", { ...file, page: valueOf(page) }, file.name, signal)),
  });
  sheet.show();
  page.select();
  return true;
}

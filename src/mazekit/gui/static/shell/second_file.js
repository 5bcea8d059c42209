// The dialogs that ask for a file's other half. The server opens none by name.
import { el } from "../dom.js";
import { field, Sheet } from "./forms.js";

/** @typedef {(file: File, signal: AbortSignal) => Promise<unknown>} Open */

/** @param {string} title @param {string} why @param {string} label @param {Open} open */
function ask(title, why, label, open) {
  const input = el("input", { type: "file", required: true, autofocus: true });
  const tip = el("p", { class: "muted" }, "You can also choose or drop both files at once.");
  const submit = () => sheet.attempt(async (signal) => input.files?.[0] && open(input.files[0], signal));
  /** @type {Sheet} */
  const sheet = new Sheet(title, [el("p", {}, why), field(label, input), tip], { action: "Open", onsubmit: submit });
  input.onchange = submit;
  sheet.show();
}

/** @param {string} map the name of a ROS map's own file @param {string} wanted what it calls its picture @param {Open} open */
export const askForPicture = (map, wanted, open) =>
  ask("Choose the map's picture", `${map} is a robot's map, whose cells are in the picture ${wanted}.`, "Picture file", open);

/** @param {string} name of a .grid or a .nl @param {Open} open */
export const askForPartner = (name, open) =>
  ask("Choose the board's other file", `${name} is half of a board: a .grid has the cells, and a .nl the nets.`, "Other file", open);

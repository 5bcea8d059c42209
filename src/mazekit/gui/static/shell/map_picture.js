// The dialog that asks for a ROS map's picture. The map names its file, but the server opens none by name.
import { el } from "../dom.js";
import { field, Sheet } from "./forms.js";

/**
 * @param {string} map the name of the map's own file
 * @param {string} wanted what the map calls its picture
 * @param {(picture: File, signal: AbortSignal) => Promise<unknown>} open
 */
export function askForPicture(map, wanted, open) {
  const input = el("input", { type: "file", required: true, autofocus: true });
  const about = el("p", {}, `${map} is a robot's map, whose cells are in the picture ${wanted}.`);
  const tip = el("p", { class: "muted" }, "You can also choose or drop both files at once.");
  const submit = () => sheet.attempt(async (signal) => input.files?.[0] && open(input.files[0], signal));
  /** @type {Sheet} */
  const sheet = new Sheet("Choose the map's picture", [about, field("Picture file", input), tip], { action: "Open", onsubmit: submit });
  input.onchange = submit;
  sheet.show();
}

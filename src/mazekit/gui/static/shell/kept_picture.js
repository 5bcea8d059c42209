// The autosave of a maze's picture. It has a record of its own, written once and not after every edit,
// so a picture that is too big to keep does not take the maze with it.
import { notify } from "../dom.js";
import { attachBackdrop, backdropOf } from "../editor/backdrop.js";
import { load, save } from "../storage.js";

const KEY = "maze-picture";
const VERSION = 1;

/** @type {string | null | undefined} */
let keptId;

/** @param {import("../maze.js").Maze} maze */
export function keepPicture(maze) {
  const file = backdropOf(maze)?.file;
  const id = (file && maze.picture?.id) ?? null;
  if (id === keptId) return;
  keptId = id;
  const warning = "This browser has no room for the picture. The maze is kept without it.";
  save(KEY, id && { version: VERSION, id, file }, id ? warning : undefined);
}

/** @param {import("../maze.js").Layout} layout */
export async function restorePicture(layout) {
  const kept = await load(KEY);
  try {
    if (kept.version !== VERSION || kept.id !== layout.id) throw new Error("another picture");
    await attachBackdrop(layout, kept.file);
    keptId = layout.id;
  } catch {
    notify("Your maze is back, but its picture was not kept. Open the file again to see it.");
  }
}

// The pictures that mazes were read from. Each has a record of its own, written once and not after every edit,
// so a picture that is too big to keep does not take the maze with it.
import { notify } from "../dom.js";
import { attachBackdrop } from "../editor/backdrop.js";
import { keysUnder, load, write } from "../storage.js";

/** @type {Set<string>} */
const refused = new Set();

/** @param {string} id @param {import("../editor/backdrop.js").ImageFile} file */
export async function keepPicture(id, file) {
  const key = `picture/${id}`;
  if (refused.has(id) || (await keysUnder(key)).includes(key)) return;
  await write({ [key]: file }).catch(() => {
    refused.add(id);
    notify("This browser has no room for the picture. The maze is kept without it.", "error");
  });
}

/** @param {import("../maze.js").Layout} layout @returns {Promise<boolean>} whether it was kept */
export async function restorePicture(layout) {
  try {
    await attachBackdrop(layout, await load(`picture/${layout.id}`));
    return true;
  } catch {
    return false;
  }
}

// Resizing that can be taken back by resizing again, for mazes and boards alike.
import { notify } from "./dom.js";

/** What each resized maze or board was before its run of resizes. @type {WeakMap<object, any>} */
const originals = new WeakMap();

/** @type {HTMLElement | undefined} */
let notice;

/**
 * Resizes in a row all start from the same original, so a step down and up again loses nothing.
 * @template {object} State
 * @param {State} state
 * @param {(original: State) => State} resize
 * @param {(original: State, made: State) => (string | false)[]} losses names what the new size leaves out
 */
export function resizeFromOriginal(state, resize, losses) {
  const original = originals.get(state) ?? state;
  const made = resize(original);
  if (made !== original) originals.set(made, original);
  const lost = new Intl.ListFormat("en-GB").format(losses(original, made).filter((loss) => loss !== false));
  notice?.remove();
  // Once the edit is done, which clears the messages from before it.
  const say = () => (notice = notify(`This size leaves out ${lost}. Undo, or go back to the old size now, to lose nothing.`, "warning"));
  if (lost) queueMicrotask(say);
  return made;
}

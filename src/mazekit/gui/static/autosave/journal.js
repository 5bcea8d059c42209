// A browser abandons a large write to IndexedDB when its page goes. So a page that is leaving notes what is still
// unsaved in localStorage, which is small but immediate, and the next page completes the save.
import { changesBetween, withChanges } from "../changes.js";
import { contentOf, VERSION, writeRevision } from "./recent.js";

const PREFIX = "mazekit-journal/";

/** @typedef {{entry: import("./recent.js").Entry, content: any}} Revision */

/**
 * @param {string} key
 * @param {Revision} revision
 * @param {(Revision | null)[]} bases those that may prove to be the stored one, newest first; null for none
 * @returns {boolean} whether there was room
 */
export function noteUnsaved(key, { entry, content }, bases) {
  const ways = bases.map((base) => ({ parent: base?.entry.id, changes: changesBetween(base?.content ?? {}, content) }));
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify({ entry, ways }));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
export const forgetUnsaved = (key) => localStorage.removeItem(PREFIX + key);

export async function replayJournal() {
  for (const [key, text] of Object.entries(localStorage)) {
    if (!key.startsWith(PREFIX)) continue;
    const { entry, ways } = JSON.parse(text);
    if (entry.version !== VERSION) continue;
    for (const { parent, changes } of ways) {
      const base = parent ? await contentOf(parent) : {};
      if (!base) continue;
      await writeRevision(entry, withChanges(base, changes), parent);
      break;
    }
    localStorage.removeItem(key);
  }
}

// The autosave of one maze or board, from its opening through all its edits.
import { changesBetween } from "../changes.js";
import { warnUnkept } from "../storage.js";
import { forgetUnsaved, noteUnsaved } from "./journal.js";
import { keepPicture } from "./pictures.js";
import { entries, newId, prune, VERSION, writeRevision } from "./recent.js";

/** @typedef {import("./journal.js").Revision} Revision */
/** @typedef {Pick<import("./recent.js").Entry, "kind" | "name" | "size" | "picture">} Label */

const otherPages = new BroadcastChannel("mazekit-saved");

/** @param {() => void} listener called when another page may have saved */
export function onSavedElsewhere(listener) {
  otherPages.addEventListener("message", listener);
  document.addEventListener("visibilitychange", listener); // a sleeping page hears nothing
}

/** @type {Set<Work>} */
const unsaved = new Set();
const noteAll = () => [...unsaved].map((work) => work.noteUnsaved()).every(Boolean);
window.addEventListener("beforeunload", (event) => noteAll() || event.preventDefault());
window.addEventListener("pagehide", noteAll);

/** Writes one revision at a time, and of those that come meanwhile only the last. */
export class Work {
  /** @type {Revision | null} */ #stored;
  /** @type {Revision | null} */ #writing = null;
  /** @type {Revision | null} */ #latest;
  /** @type {import("../editor/backdrop.js").ImageFile | undefined} */ #picture;
  #noted = false;
  #key = newId();
  #behind = false;

  /** @param {Revision | null} [stored] */
  constructor(stored = null) {
    this.#stored = this.#latest = stored;
    this.id = stored?.entry.work ?? newId();
  }

  /**
   * @param {Label} label @param {object} content
   * @param {import("../editor/backdrop.js").ImageFile} [picture]
   * @returns {boolean} false if nothing has changed, and so nothing is saved
   */
  save(label, content, picture) {
    const last = this.#latest;
    if (last && !Object.keys(changesBetween(last.content, content)).length) return false;
    if (this.#behind) [this.id, this.#stored, this.#behind] = [newId(), null, false]; // it goes its own way
    const entry = { ...label, version: VERSION, id: newId(), work: this.id, edited: last !== null, time: Date.now() };
    this.#latest = { entry, content };
    this.#picture = picture;
    unsaved.add(this);
    if (!this.#writing) void this.#write();
    return true;
  }

  get storedId() {
    return this.#stored?.entry.id;
  }

  /** The revision that another page has made of this one, if any. */
  async newer() {
    const stored = this.#stored;
    const all = await entries();
    if (!stored || stored !== this.#stored || unsaved.has(this)) return undefined;
    if (all.some(({ id }) => id === stored.entry.id)) return undefined;
    this.#behind = true;
    return all.find(({ work }) => work === this.id);
  }

  /** @returns {boolean} whether the page may go without losing anything */
  noteUnsaved() {
    if (!this.#latest) return true;
    this.#noted = true;
    return noteUnsaved(this.#key, this.#latest, [...(this.#writing ? [this.#writing] : []), this.#stored]);
  }

  async #write() {
    try {
      while (this.#latest && this.#latest !== this.#stored) {
        const { entry, content } = (this.#writing = this.#latest);
        const [parent, picture] = [this.#stored?.entry, this.#picture];
        await writeRevision(entry, content, parent?.id);
        this.#stored = this.#writing;
        otherPages.postMessage(null);
        if (entry.picture && picture) await keepPicture(entry.picture, picture);
        if (parent?.edited !== entry.edited) await prune();
      }
      unsaved.delete(this);
      if (this.#noted) forgetUnsaved(this.#key);
    } catch {
      warnUnkept();
    }
    this.#writing = null;
  }
}

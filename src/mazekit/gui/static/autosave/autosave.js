// A tab's autosave: which work it shows, which to show after a reload, and whether another page has changed it since.
import { el } from "../dom.js";
import { warnUnkept } from "../storage.js";
import { replayJournal } from "./journal.js";
import { migrate } from "./migration.js";
import { contentOf, entries } from "./recent.js";
import { onSavedElsewhere, Work } from "./work.js";

/** @typedef {import("./recent.js").Entry} Entry */

const replayed = replayJournal().catch(warnUnkept);

export class Autosave {
  /** Whether something stored could not be read. */
  unread = false;
  /** @type {Work | undefined} */
  #work;
  #banner = el("p", { class: "behind", role: "alert", hidden: true });
  #kind;
  #key;
  #show;

  /**
   * @param {import("./recent.js").Kind} kind
   * @param {HTMLElement} tab
   * @param {(content: any, name: string, work: Work) => unknown} show throws if the content is damaged
   */
  constructor(kind, tab, show) {
    this.#kind = kind;
    this.#key = `mazekit-last-${kind}`;
    this.#show = show;
    document.querySelector("main")?.before(this.#banner);
    this.#banner.dataset.tab = tab.closest("[role=tabpanel]")?.id;
    onSavedElsewhere(() => this.#checkBehind());
  }

  /** Call it whenever what is shown may have changed. Only a change is written.
   * @param {Work} work @param {import("./records.js").Record} record
   * @param {import("../editor/backdrop.js").ImageFile} [picture] */
  keep(work, { label, content }, picture) {
    const changed = work.save(label, content, picture);
    if (!changed && work === this.#work) return;
    try {
      sessionStorage.setItem(this.#key, work.id); // for a reload of this page
      if (changed || this.#work) localStorage.setItem(this.#key, work.id); // for a new page
    } catch {
      warnUnkept();
    }
    this.#work = work;
    this.#banner.hidden = true;
    if (!changed) void this.#checkBehind();
  }

  /** Show the last visit's work, and say whether there was any. */
  async restore() {
    await replayed;
    try {
      const migrated = await migrate(this.#kind);
      if (migrated === "unread") throw new Error("unknown version");
      const all = (await entries()).filter(({ kind }) => kind === this.#kind);
      const last = (/** @type {Storage} */ storage) => all.find(({ work }) => work === storage.getItem(this.#key));
      const entry = migrated ?? (all.length ? (last(sessionStorage) ?? last(localStorage) ?? all[0]) : null);
      if (entry && !this.#work) await this.open(entry); // what was opened meanwhile stays
      return Boolean(entry);
    } catch {
      this.unread = true;
      return false;
    }
  }

  /** @param {Entry} listed */
  async open(listed) {
    const all = await entries(); // it may have been edited since it was listed
    const entry = all.find(({ id }) => id === listed.id) ?? all.find(({ work }) => work === listed.work);
    const content = entry && (await contentOf(entry.id));
    if (!entry || !content) throw new Error(`${listed.name} is no longer kept in this browser.`);
    if (entry.id === this.#work?.storedId) return; // it is on show
    await this.#show(content, entry.name, new Work({ entry, content }));
  }

  async #checkBehind() {
    const work = this.#work;
    const newer = await work?.newer();
    if (!newer || work !== this.#work) return;
    this.#banner.replaceChildren(
      el("strong", {}, `This ${this.#kind === "maze" ? "maze" : "board"} was changed in another page.`),
      " If you edit it here, Recent keeps both. ",
      el("button", { type: "button", onclick: () => this.open(newer) }, "Show the newer one"),
    );
    this.#banner.hidden = false;
  }
}

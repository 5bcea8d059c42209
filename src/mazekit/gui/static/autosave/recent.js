// The recent mazes and boards, as stored. A save never overwrites: it writes a revision under a new id and deletes the
// one that it was made from. So if two pages edit the same revision, both results stay.
import { keysUnder, load, loadUnder, write } from "../storage.js";

export const VERSION = 2; // 1 was a single maze and a single game
export const MOST_KEPT = 20; // of each kind, edited or not, so that browsing the examples pushes out no work

/**
 * @typedef {object} Entry What the list shows of a revision. Its content has a record of its own.
 * @property {number} version
 * @property {string} id
 * @property {string} work Shared by the revisions of one maze or board.
 * @property {Kind} kind
 * @property {string} name
 * @property {string} size
 * @property {string | null} picture The id of the picture that it was read from.
 * @property {boolean} edited
 * @property {number} time
 */
/** @typedef {"maze" | "board" | "nets"} Kind */

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** Newest first. @returns {Promise<Entry[]>} */
export async function entries() {
  const all = await loadUnder("entry/");
  return all.filter(({ version }) => version === VERSION).sort((first, second) => second.time - first.time);
}

/** @param {string} id */
export const contentOf = (id) => load(`content/${id}`);

/** @param {string} id */
const removal = (id) => ({ [`entry/${id}`]: undefined, [`content/${id}`]: undefined });

/** @param {Entry} entry @param {object} content @param {string} [parent] @param {object} [more] records to write with it */
export function writeRevision(entry, content, parent, more) {
  return write({ ...(parent && removal(parent)), [`entry/${entry.id}`]: entry, [`content/${entry.id}`]: content, ...more });
}

/** Drop the oldest entries, and the pictures that none needs. */
export async function prune() {
  const pictures = new Set(await keysUnder("picture/")); // first: a picture is written after its entry
  /** @type {Record<string, number>} */
  const counts = {};
  const records = {};
  for (const { id, kind, edited, picture } of await entries()) {
    const group = `${kind} ${edited}`;
    counts[group] = (counts[group] ?? 0) + 1;
    if (counts[group] > MOST_KEPT) Object.assign(records, removal(id));
    else pictures.delete(`picture/${picture}`);
  }
  await write({ ...records, ...Object.fromEntries([...pictures].map((key) => [key, undefined])) });
}

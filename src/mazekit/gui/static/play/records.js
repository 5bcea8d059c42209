// The quickest time on each maze, kept in this browser.
import { load, save } from "../storage.js";

const KEY = "best times";
const MOST_MAZES = 200;

/** @returns {Promise<[string, number][]>} oldest first */
const times = async () => (await load(KEY)) ?? [];

/** @param {string} id */
export const bestTime = async (id) => new Map(await times()).get(id);

/** @param {string} id @param {number} seconds */
export async function keepTime(id, seconds) {
  const kept = await times();
  const best = Math.min(seconds, new Map(kept).get(id) ?? Infinity);
  await save(KEY, [...kept.filter(([other]) => other !== id), [id, best]].slice(-MOST_MAZES));
}

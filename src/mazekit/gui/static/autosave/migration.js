// Version 1 of the autosave: one maze, its picture and one game, under fixed keys. They move into the recent list.
import { isGame } from "../lazors/game.js";
import { fromWire } from "../maze.js";
import { load, write } from "../storage.js";
import { boardRecord, mazeRecord } from "./records.js";
import { newId, VERSION, writeRevision } from "./recent.js";

/** @param {any} saved */
async function readMaze({ name, notes = [], maze, search }) {
  const picture = await load("maze-picture");
  const fits = picture?.version === 1 && picture.id === maze.picture?.id;
  const more = { search, "maze-picture": undefined, ...(fits && { [`picture/${picture.id}`]: picture.file }) };
  return { ...mazeRecord(fromWire(maze), name, notes), more };
}

/** @param {any} saved */
function readGame({ game }) {
  if (!isGame(game)) throw new Error("not a game");
  return { ...boardRecord(game, "Lazors board"), more: {} };
}

/** @param {import("./recent.js").Kind} kind
 * @returns {Promise<import("./recent.js").Entry | "unread" | undefined>} undefined if there was none */
export async function migrate(kind) {
  if (kind === "nets") return undefined;
  const key = kind === "maze" ? "maze" : "lazors";
  const saved = await load(key);
  if (!saved) return undefined;
  let read;
  try {
    if (saved.version !== 1) throw new Error("unknown version");
    read = kind === "maze" ? await readMaze(saved) : readGame(saved);
  } catch {
    await write({ [`${key}-unread`]: saved, [key]: undefined }); // set aside, so that the user is told only once
    return "unread";
  }
  const entry = { ...read.label, version: VERSION, id: newId(), work: newId(), edited: true, time: Date.now() };
  await writeRevision(entry, read.content, undefined, { ...read.more, [key]: undefined });
  return entry;
}

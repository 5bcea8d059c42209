// Autosave. IndexedDB is used because a large maze overflows localStorage.
import { notify } from "./dom.js";

const STORE = "work";

/** @type {Promise<IDBDatabase> | undefined} */
let database;
let warned = false;

function open() {
  database ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("mazekit", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  return database;
}

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} ask
 */
async function transact(mode, ask) {
  const transaction = (await open()).transaction(STORE, mode);
  const request = ask(transaction.objectStore(STORE));
  transaction.commit(); // at once, so that a reload straight after an edit does not lose it
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return request.result;
}

/** What was saved under a key, or undefined.
 * @param {string} key
 * @returns {Promise<any>} */
export function load(key) {
  return transact("readonly", (store) => store.get(key)).catch(() => undefined);
}

/** @param {string} key
 * @param {unknown} value
 * @param {string} [warning] what to say if it cannot be kept, in place of the usual words */
export async function save(key, value, warning) {
  try {
    await transact("readwrite", (store) => store.put(value, key));
  } catch {
    if (warning) return notify(warning, "error");
    if (!warned) notify("This browser cannot keep your work between visits. Save it to a file.", "error");
    warned = true;
  }
}

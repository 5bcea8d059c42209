// The browser's store. IndexedDB is used because a large maze overflows localStorage.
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
 * @param {(store: IDBObjectStore) => IDBRequest | void} ask
 */
async function transact(mode, ask) {
  const transaction = (await open()).transaction(STORE, mode);
  let request;
  try {
    request = ask(transaction.objectStore(STORE));
  } catch (error) {
    transaction.abort(); // or the requests before the refused one would stand
    throw error;
  }
  transaction.commit(); // at once, so that a reload does not undo it
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return request?.result;
}

/** @param {string} prefix */
const under = (prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

/** What was saved under a key, or undefined.
 * @param {string} key
 * @returns {Promise<any>} */
export const load = (key) => transact("readonly", (store) => store.get(key)).catch(() => undefined);

/** @param {string} prefix of the keys @returns {Promise<any[]>} */
export const loadUnder = (prefix) => transact("readonly", (store) => store.getAll(under(prefix))).catch(() => []);

/** @param {string} prefix @returns {Promise<string[]>} */
export const keysUnder = (prefix) => transact("readonly", (store) => store.getAllKeys(under(prefix))).catch(() => []);

/** Write all the records or none. One that is undefined is deleted. @param {Record<string, unknown>} records */
export function write(records) {
  return transact("readwrite", (store) => {
    for (const [key, value] of Object.entries(records)) {
      if (value === undefined) store.delete(key);
      else store.put(value, key);
    }
  });
}

export function warnUnkept() {
  if (!warned) notify("This browser cannot keep your work between visits. Save it to a file.", "error");
  warned = true;
}

/** @param {string} key @param {unknown} value */
export const save = (key, value) => write({ [key]: value }).catch(warnUnkept);

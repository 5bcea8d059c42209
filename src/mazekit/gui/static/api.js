// The page's only way to the server. docs/gui-api.md lists the calls.

export const NOT_RUNNING = "mazekit is not running";

const PING_MS = { online: 5000, offline: 1000 };
const CHUNK = 0x2000; // bytes; a function takes only so many arguments

export class ApiError extends Error {
  /** What a map calls the picture that must be sent with it. @type {string | undefined} */
  picture;
  /** Whether this is one of a board's two files. @type {boolean | undefined} */
  partner;
  /** Which of the request's two files is at fault. @type {string | undefined} */
  field;

  /**
   * @param {string} message
   * @param {number | null} [line] of the text that could not be read, from 1
   * @param {boolean} [offline] the server did not answer at all
   */
  constructor(message, line = null, offline = false) {
    super(message);
    this.name = "ApiError";
    this.line = line;
    this.offline = offline;
  }
}

/** @type {Set<(online: boolean) => void>} */
const listeners = new Set();
let online = true;
let nextPing = setTimeout(ping, PING_MS.online);

/** @param {boolean} answered */
function noteConnection(answered) {
  clearTimeout(nextPing);
  nextPing = setTimeout(ping, answered ? PING_MS.online : PING_MS.offline);
  if (answered === online) return;
  online = answered;
  for (const listener of listeners) listener(online);
}

/** Also tells a server without a console that its page is still open. */
async function ping() {
  const response = await fetch("/api/ping").catch(() => null);
  noteConnection(response?.ok ?? false);
}

/** @param {(online: boolean) => void} listener called when the server goes, and when it is back
 * @returns {() => void} stops listening */
export function onConnection(listener) {
  listeners.add(listener);
  if (!online) listener(online);
  return () => listeners.delete(listener);
}

/**
 * Rejects with an ApiError, or with the signal's reason. Aborting ends the server's work too.
 * @param {string} name
 * @param {object} [body]
 * @param {{signal?: AbortSignal}} [options]
 * @returns {Promise<any>}
 */
export async function call(name, body = {}, { signal } = {}) {
  const headers = { "Content-Type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(body), signal };
  let response, reply;
  try {
    response = await fetch(`/api/${name}`, request);
    reply = await response.json();
  } catch {
    signal?.throwIfAborted();
    noteConnection(false);
    throw new ApiError(`${NOT_RUNNING}; start it again to go on`, null, true);
  }
  noteConnection(true);
  if (response.ok) return reply;
  const { message, line, ...more } = reply.error;
  throw Object.assign(new ApiError(message, line), more);
}

/**
 * A `call` that aborts its previous request, whose promise then never settles.
 * @returns {typeof call}
 */
export function latest() {
  let newest = new AbortController();
  return (name, body, options = {}) => {
    newest.abort();
    const own = (newest = new AbortController());
    const signal = options.signal ? AbortSignal.any([own.signal, options.signal]) : own.signal;
    return new Promise((resolve, reject) => {
      call(name, body, { signal }).then(
        (reply) => own === newest && resolve(reply),
        (error) => own === newest && reject(error),
      );
    });
  };
}

/**
 * @param {ArrayBufferView | ArrayBuffer} array
 * @returns {string}
 */
export function toBase64(array) {
  const bytes = ArrayBuffer.isView(array)
    ? new Uint8Array(array.buffer, array.byteOffset, array.byteLength)
    : new Uint8Array(array);
  if ("toBase64" in bytes && typeof bytes.toBase64 === "function") return bytes.toBase64();
  let text = "";
  for (let at = 0; at < bytes.length; at += CHUNK) {
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + CHUNK));
  }
  return btoa(text);
}

/**
 * @param {string} text
 * @returns {ArrayBuffer}
 */
export function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes.buffer;
}

/** @param {{name: string, media_type: string, data: string}} file */
export function download(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([fromBase64(file.data)], { type: file.media_type }));
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

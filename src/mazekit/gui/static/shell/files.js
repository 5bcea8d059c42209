// Files that are chosen, dropped or pasted. Only their contents go to the server, which tells the format.
import { ApiError, toBase64 } from "../api.js";
import { byId, notify } from "../dom.js";
import { offerPages } from "./pages.js";
import { askForPartner, askForPicture } from "./second_file.js";
import { number, sentence } from "./words.js";

const MAP = /\.ya?ml$/i;
const GRID = /\.grid$/i;
const NETLIST = /\.nl$/i;
const LONGEST_TO_MEND = 500_000; // bytes; a text box crawls beyond this

/** The file as text that a person could mend, or null. @param {Uint8Array} bytes */
function textOf(bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  if (bytes.length > LONGEST_TO_MEND || (!encoding && bytes.includes(0))) return null;
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * @param {import("./opener.js").Opener} opener
 * @param {(refused: import("./paste.js").Refused) => void} mend shows a file that could not be read
 */
export function acceptFiles(opener, mend) {
  /** @param {File} file */
  async function bytesOf(file) {
    if (file.size <= opener.limits.max_bytes) return new Uint8Array(await file.arrayBuffer());
    const megabytes = number(Math.floor(opener.limits.max_bytes / 1e6));
    throw new Error(`${file.name}: this page opens files of up to ${megabytes} MB. The mazekit command takes larger ones.`);
  }

  /** @param {{name: string, data: string}} map @param {string} wanted what it calls its picture
   * @param {File[]} others that came with it */
  async function openMap(map, wanted, others) {
    /** @param {File} picture @param {AbortSignal} [signal] */
    async function openWith(picture, signal) {
      const reply = await opener.open("read", { ...map, picture: toBase64(await bytesOf(picture)) }, map.name, signal);
      if (reply && !isNamed(picture)) notify(`${map.name} names ${wanted} as its picture, but ${picture.name} was used.`, "warning");
    }
    const isNamed = (/** @type {File} */ { name }) => name === wanted.split(/[\\/]/).at(-1);
    const picture = others.find(isNamed) ?? (others.length === 1 ? others[0] : null);
    if (picture) await openWith(picture);
    else askForPicture(map.name, wanted, openWith);
  }

  /** A .grid and its .nl, in either order. @param {{name: string, data: string}} first @param {File} second
   * @param {AbortSignal} [signal] */
  async function openPair(first, second, signal) {
    try {
      await opener.open("read", { ...first, partner: toBase64(await bytesOf(second)) }, first.name, signal);
    } catch (error) {
      if (!(error instanceof ApiError && error.field)) throw error;
      const { name } = error.field === "data" ? first : second;
      throw new Error(`${name}${error.line ? `, line ${error.line}` : ""}: ${error.message}`);
    }
  }

  /** @param {File} file @param {File[]} others that came with it */
  async function open(file, others) {
    const { name } = file;
    const bytes = await bytesOf(file);
    const data = toBase64(bytes);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const picture = file.type.startsWith("image/") || /\.(pdf|svg|tiff?|p[bgp]m)$/i.test(name);
    const netlists = GRID.test(name) ? others.filter((other) => NETLIST.test(other.name)) : [];
    const netlist = netlists.find((other) => other.name.replace(NETLIST, "") === name.replace(GRID, "")) ?? netlists.at(0);
    if (netlist) return await openPair({ name, data }, netlist);
    const alone = others.length && !MAP.test(name) ? notify(`One file opens at a time: this is ${name}.`) : null;
    const waiting = picture ? notify(`Reading ${name}…`, "lasting") : null;
    try {
      const reply = await opener.open("read", { name, data }, name);
      offerPages(opener, { name, data }, reply?.warnings?.join() ?? "");
    } catch (error) {
      if (error instanceof ApiError && error.picture) return await openMap({ name, data }, error.picture, others);
      if (error instanceof ApiError && error.partner) {
        alone?.remove();
        if (others.length === 1) return await openPair({ name, data }, others[0]);
        return askForPartner(name, (second, signal) => openPair({ name, data }, second, signal));
      }
      if (offerPages(opener, { name, data }, String(error))) return;
      if (picture) notify(`${name}: ${sentence(error)}`, "error"); // no text or option could mend it
      else mend({ name, data, text: textOf(bytes), error });
    } finally {
      waiting?.remove();
    }
  }

  /** Of several files, a map or a grid comes first, since another may belong to it. @param {FileList | File[] | null} given */
  function openFirst(given) {
    const files = [...(given ?? [])];
    const first = files.find(({ name }) => MAP.test(name) || GRID.test(name)) ?? files.at(0);
    if (first) open(first, files.filter((file) => file !== first)).catch((error) => notify(sentence(error), "error"));
  }

  const input = /** @type {HTMLInputElement} */ (byId("file"));
  byId("choose-file").onclick = () => input.click();
  function openChosen() {
    openFirst(input.files);
    input.value = ""; // so that the same file can be chosen again
  }
  input.onchange = openChosen;
  openChosen(); // one may have been chosen while the page was starting

  window.addEventListener("paste", ({ clipboardData, target }) => {
    const text = clipboardData?.getData("text/plain") ?? "";
    if (text && target instanceof Element && target.matches(":read-write")) return;
    // A spreadsheet copies its cells as a picture too, and the text is exact. A copied file's text is its name.
    const files = [...(clipboardData?.files ?? [])];
    const isText = !files.length || (text.trim().includes("\n") && !files.some(({ name }) => text.includes(name)));
    if (!isText) openFirst(files);
    else if (text.trim() && !document.querySelector("dialog[open]")) openFirst([new File([text], "Pasted maze")]);
  });

  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    window.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      byId("drop").hidden = type !== "dragover";
      if (type === "drop") openFirst(event.dataTransfer.files);
    });
  }
}

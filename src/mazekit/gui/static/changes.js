// The difference between two states, for undo and for the autosave's journal. Neither state is altered.

const BLOCK = 64; // items; a long array or string is compared, and its changes kept, in blocks
const OVERHEAD = 100; // bytes; roughly what a small object takes

/** @typedef {Record<string, {value: any} | {blocks: [start: number, items: any][]}>} Changes */

/** @param {any} value @returns {boolean} */
const isSequence = (value) => typeof value === "string" || ArrayBuffer.isView(value);

/** @param {any} from @param {any} to a typed array or string, as long as `from` */
function changedBlocks(from, to) {
  /** @type {[number, any][]} */
  const blocks = [];
  for (let start = 0; start < to.length; start += BLOCK) {
    const end = Math.min(start + BLOCK, to.length);
    let at = start;
    if (typeof to !== "string") while (at < end && from[at] === to[at]) at++;
    else if (from.slice(start, end) === to.slice(start, end)) at = end;
    if (at < end) blocks.push([start, to.slice(start, end)]);
  }
  return blocks;
}

/** What turns one state into the other. @param {any} from @param {any} to */
export function changesBetween(from, to) {
  /** @type {Changes} */
  const changes = {};
  for (const name of Object.keys({ ...from, ...to })) {
    const [old, value] = [from[name], to[name]];
    if (old === value) continue;
    if (isSequence(old) && isSequence(value) && old.length === value.length) {
      const blocks = changedBlocks(old, value);
      if (blocks.length) changes[name] = { blocks };
    } else if (isSequence(old) || isSequence(value) || JSON.stringify(old) !== JSON.stringify(value)) {
      changes[name] = { value };
    }
  }
  return changes;
}

/** @param {any} sequence @param {[number, any][]} blocks */
function withBlocks(sequence, blocks) {
  if (typeof sequence !== "string") {
    const copy = sequence.slice();
    for (const [start, items] of blocks) copy.set(items, start);
    return copy;
  }
  let text = "";
  for (const [start, items] of blocks) text += sequence.slice(text.length, start) + items;
  return text + sequence.slice(text.length);
}

/** @param {any} state @param {Changes} changes */
export function withChanges(state, changes) {
  const changed = { ...state };
  for (const [name, change] of Object.entries(changes)) {
    changed[name] = "blocks" in change ? withBlocks(state[name], change.blocks) : change.value;
  }
  return changed;
}

/** Roughly the memory that a state, or a set of changes, takes. @param {any} value @returns {number} */
export function bytesOf(value) {
  if (ArrayBuffer.isView(value)) return OVERHEAD + value.byteLength;
  if (!value || typeof value !== "object") return value?.length ?? 8;
  return Object.values(value).reduce((sum, part) => sum + bytesOf(part), OVERHEAD);
}

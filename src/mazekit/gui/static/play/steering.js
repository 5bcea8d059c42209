// Which of the legal moves a key, a button or a pointer means. It goes by where the cells lie on the screen.

/** @typedef {import("../geometry.js").Point} Point */
/** @typedef {{cell: number, x: number, y: number, climb: number}} Move How far it goes across, down and in levels. */

/** Clockwise. A letter is named by its place on a QWERTY keyboard. */
export const COMPASS = [
  { name: "north", arrow: "↑", keys: ["ArrowUp", "KeyW", "Numpad8"] },
  { name: "north-east", arrow: "↗", keys: ["KeyE", "Numpad9"] },
  { name: "east", arrow: "→", keys: ["ArrowRight", "KeyD", "Numpad6"] },
  { name: "south-east", arrow: "↘", keys: ["KeyC", "Numpad3"] },
  { name: "south", arrow: "↓", keys: ["ArrowDown", "KeyS", "KeyX", "Numpad2"] },
  { name: "south-west", arrow: "↙", keys: ["KeyZ", "Numpad1"] },
  { name: "west", arrow: "←", keys: ["ArrowLeft", "KeyA", "Numpad4"] },
  { name: "north-west", arrow: "↖", keys: ["KeyQ", "Numpad7"] },
];

const EIGHTH = Math.PI / 4;
const KEY_SLACK = 1.2 * EIGHTH; // less than the 60 degrees to a hexagon's next side
const POINTER_SLACK = 1.45 * EIGHTH; // more than the 60 degrees between a triangle's side and its corner
const LEAST_GAIN = 0.1; // cells, so that a pointer on a border does not step to and fro

const bearing = (/** @type {Point} */ { x, y }) => Math.atan2(x, -y);
const angleTo = (/** @type {Point} */ move, /** @type {number} */ angle) => Math.acos(Math.cos(bearing(move) - angle));

/** @template Item @param {Item[]} items @param {(item: Item) => number} measure @returns {Item | undefined} */
const least = (items, measure) => items.toSorted((one, other) => measure(one) - measure(other))[0];

/** For each point of the compass, its move on this level. Every move gets a point of its own.
 * @param {Move[]} moves */
export function byCompass(moves) {
  /** @type {(Move | undefined)[]} */
  const placed = COMPASS.map(() => undefined);
  const pairs = moves.flatMap((move) => COMPASS.map((_, point) => ({ move, point, off: angleTo(move, point * EIGHTH) })));
  for (const { move, point } of pairs.sort((one, other) => one.off - other.off)) {
    if (!move.climb && !placed[point] && !placed.includes(move)) placed[point] = move;
  }
  return placed;
}

/** An arrow with no move of its own takes a slanting one, so that four keys serve on every tiling.
 * @param {Move[]} moves @param {number} point @param {number} lean which of two to take: west if negative */
export function moveByKey(moves, point, lean) {
  const own = byCompass(moves)[point];
  if (own || point % 2) return own;
  const near = moves.filter((move) => !move.climb && angleTo(move, point * EIGHTH) < KEY_SLACK);
  return least(near, (move) => angleTo(move, point * EIGHTH) - 0.001 * lean * move.x);
}

/** The move that heads for a point, if any does. It never looks for a way round a wall.
 * @param {Move[]} moves @param {Point} aim measured from the walker */
export function moveTowards(moves, aim) {
  const gain = (/** @type {Move} */ { x, y }) => Math.hypot(aim.x, aim.y) - Math.hypot(aim.x - x, aim.y - y);
  const near = moves.filter((move) => !move.climb && gain(move) > LEAST_GAIN && angleTo(move, bearing(aim)) < POINTER_SLACK);
  return least(near, (move) => angleTo(move, bearing(aim)));
}

/** @param {Move} move one that changes level */
export function climbName(move) {
  const slant = move.x || move.y ? ` to the ${COMPASS.at(Math.round(bearing(move) / EIGHTH))?.name}` : "";
  return (move.climb > 0 ? "up" : "down") + slant;
}

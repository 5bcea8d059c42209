// The theme's colours, as CSS text for shapes and as packed pixels for the ground.
import { cssColour } from "../dom.js";

export const SHADES = 64;

/** @param {string} colour */
export function pixel(colour) {
  const probe = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  probe.fillStyle = colour;
  probe.fillRect(0, 0, 1, 1);
  return new Uint32Array(probe.getImageData(0, 0, 1, 1).data.buffer)[0];
}

/** @param {number} packed as by `pixel` */
export const cssOf = (packed) => `rgb(${packed & 255} ${(packed >> 8) & 255} ${(packed >> 16) & 255})`;

/** @param {number} from @param {number} to @param {number} share */
export function mix(from, to, share) {
  // In whole numbers and two channels at once: this can run for every cell of a frame.
  const part = (share * 256) | 0;
  const outer = (Math.imul(from & 0xff00ff, 256 - part) + Math.imul(to & 0xff00ff, part)) >>> 8;
  const green = ((from & 0xff00) * (256 - part) + (to & 0xff00) * part) >>> 8;
  return (255 << 24) | (outer & 0xff00ff) | (green & 0xff00);
}

/** @param {number[]} stops */
export function ramp(stops) {
  return Int32Array.from({ length: SHADES }, (_, shade) => {
    const place = (shade / SHADES) * (stops.length - 1);
    return mix(stops[Math.floor(place)], stops[Math.ceil(place)], place % 1);
  });
}

/** @param {number} darkHeat how strong a search is in the dark theme, where light numbers may lie on it */
export function readColours(darkHeat = 0.42) {
  const names = "floor wall route route-on-picture worst start goal up down text muted accent remove".split(" ");
  /** @type {Record<string, string>} */
  const css = Object.fromEntries(names.map((name) => [name, cssColour(`--${name}`)]));
  const [floor, wall] = [pixel(css.floor) | 0, pixel(css.wall) | 0];
  const dark = (floor & 255) < 128;
  const toned = (/** @type {string} */ colour) => mix(floor, pixel(colour), dark ? darkHeat : 1);
  const costs = cssColour("--cost").split(" ").map(pixel);
  return {
    css,
    floor,
    wall,
    route: pixel(css.route) | 0,
    worst: pixel(css.worst) | 0,
    reached: pixel(cssColour("--reached")) | 0,
    margin: pixel(cssColour("--margin")) | 0,
    reading: pixel(cssColour("--reading")) | 0,
    frontier: mix(floor, pixel(cssColour("--wave")), dark ? Math.max(0.75, darkHeat) : 1),
    cheap: mix(floor, pixel(css.start), 0.15),
    heat: ramp(cssColour("--heat").split(" ").map(toned)),
    cost: ramp(costs),
    terrain: ramp([floor, ...costs]),
  };
}

/** @typedef {ReturnType<typeof readColours>} Colours */

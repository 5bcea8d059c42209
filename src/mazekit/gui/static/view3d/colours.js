// The theme's colours, with the shades that make boxes look solid.
import { cssColour } from "../dom.js";

/** @typedef {ReturnType<typeof themeColours>} Colours */

/** @param {number} width @param {number} height */
export function scratch(width, height) {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  return /** @type {OffscreenCanvasRenderingContext2D} */ (context);
}

/** Red, green, blue and alpha of `base` under a wash of `tint`. @param {string} base */
export function blend(base, tint = base, share = 0) {
  const context = scratch(1, 1);
  context.fillStyle = base;
  context.fillRect(0, 0, 1, 1);
  context.globalAlpha = share;
  context.fillStyle = tint;
  context.fillRect(0, 0, 1, 1);
  return context.getImageData(0, 0, 1, 1).data;
}

/** @param {string} base @param {string} tint @param {number} share */
const mix = (base, tint, share) => `rgb(${blend(base, tint, share).slice(0, 3).join(" ")})`;

export function themeColours() {
  const [floor, wall] = [cssColour("--floor"), cssColour("--wall")];
  const top = mix(wall, "#8794ab", 0.72);
  const ground = mix(floor, top, 0.07);
  return {
    ground,
    top,
    sides: [mix(top, "#000", 0.5), mix(top, "#000", 0.3)],
    slab: [mix(floor, top, 0.45), mix(floor, top, 0.3)],
    costly: mix(ground, "#bd935c", 0.8),
    reached: cssColour("--reached"),
    rim: floor,
    label: cssColour("--muted"),
    route: cssColour("--route"),
    start: cssColour("--start"),
    goal: cssColour("--goal"),
    up: cssColour("--up"),
    down: cssColour("--down"),
  };
}

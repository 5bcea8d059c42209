// The theme's colours, with the shades that make boxes look solid.
import { cssColour } from "../dom.js";

/** @typedef {ReturnType<typeof themeColours>} Colours */

/** @param {number} width @param {number} height */
export function scratch(width, height) {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  return /** @type {OffscreenCanvasRenderingContext2D} */ (context);
}

/** `base` under a wash of `tint`. @param {string} base @param {string} tint @param {number} share */
function mix(base, tint, share) {
  const context = scratch(1, 1);
  context.fillStyle = base;
  context.fillRect(0, 0, 1, 1);
  context.globalAlpha = share;
  context.fillStyle = tint;
  context.fillRect(0, 0, 1, 1);
  return `rgb(${context.getImageData(0, 0, 1, 1).data.slice(0, 3).join(" ")})`;
}

export function themeColours() {
  const [floor, wall] = [cssColour("--floor"), cssColour("--wall")];
  const top = mix(wall, "#8794ab", 0.72);
  return {
    ground: mix(floor, top, 0.07),
    top,
    sides: [mix(top, "#000", 0.5), mix(top, "#000", 0.3)],
    slab: [mix(floor, top, 0.45), mix(floor, top, 0.3)],
    rim: floor,
    label: cssColour("--muted"),
    route: cssColour("--route"),
    start: cssColour("--start"),
    goal: cssColour("--goal"),
    up: cssColour("--up"),
    down: cssColour("--down"),
    remove: cssColour("--remove"),
  };
}

// Buttons, with words or a picture for a label.
import { el } from "./dom.js";

/** Strokes on a square of 20. @type {Record<string, string>} */
const ICONS = {
  block: "M4 4h12v12H4z",
  wall: "M3 17V3h14v9M8 17V9h4M8 17h9",
  erase: "M8 16l-5-5 8-8 6 6-7 7zM7 7l6 6M8 16h9",
  start: "M15 10a5 5 0 1 1-10 0a5 5 0 1 1 10 0",
  goal: "M10 3l2 4.7 5 .4-3.8 3.3 1.1 5L10 13.8l-4.3 2.6 1.1-5L3 8.1l5-.4z",
  addgoal: "M8 6l1.7 4 4.3.4-3.2 2.8.9 4.3L8 15.2l-3.7 2.3.9-4.3L2 10.4l4.3-.4zM15.5 2v5M13 4.5h5",
  up: "M10 4l6 11H4z",
  down: "M10 16l6-11H4z",
  oneway: "M3 10h13M11 5l5 5-5 5",
  cost: "M6 8h8l2 9H4zM12 5.5a2 2 0 1 1-4 0a2 2 0 1 1 4 0",
  pan: "M10 2v16M2 10h16M8 4l2-2 2 2M8 16l2 2 2-2M4 8l-2 2 2 2M16 8l2 2-2 2",
  undo: "M7 4L3 8l4 4M3 8h9a4 4 0 0 1 0 8H9",
  redo: "M13 4l4 4-4 4M17 8H8a4 4 0 0 0 0 8h3",
  clockwise: "M16.5 10a6.5 6.5 0 1 1-2-4.7L16.5 7M16.5 3v4h-4",
  anticlockwise: "M3.5 10a6.5 6.5 0 1 0 2-4.7L3.5 7M3.5 3v4h4",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  closer: "M15 8.5a6.5 6.5 0 1 1-13 0a6.5 6.5 0 1 1 13 0M13.5 13.5L18 18M6 8.5h5M8.5 6v5",
  further: "M15 8.5a6.5 6.5 0 1 1-13 0a6.5 6.5 0 1 1 13 0M13.5 13.5L18 18M6 8.5h5",
  fit: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
  play: "M6 4l10 6-10 6z",
  pause: "M7 4v12M13 4v12",
  back: "M15 5l-7 5 7 5zM5 5v10",
  forward: "M5 5l7 5-7 5zM15 5v10",
  stop: "M5 5h10v10H5z",
};

/** @param {string} name */
export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("aria-hidden", "true");
  svg.setAttribute("class", `symbol symbol-${name}`);
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/** @param {HTMLElement} button @param {string} name @param {string} label */
export function setIcon(button, name, label) {
  button.replaceChildren(icon(name));
  button.title = label;
  button.setAttribute("aria-label", label);
}

/** @param {string} name @param {string} label @param {() => void} onclick */
export function iconButton(name, label, onclick) {
  const button = /** @type {HTMLButtonElement} */ (el("button", { type: "button", class: "square", onclick }));
  setIcon(button, name, label);
  return button;
}

/** @param {string} text @param {() => void} onclick */
export const textButton = (text, onclick, attributes = {}) => el("button", { type: "button", onclick, ...attributes }, text);

/** @param {string} label @param {...Node} children */
export const group = (label, ...children) =>
  el("div", { class: "group", role: "group", "aria-label": label }, ...children);

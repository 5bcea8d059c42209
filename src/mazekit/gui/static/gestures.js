// Moving and zooming a view by mouse, touch, keys and buttons, the same way in every view.
import { group, iconButton } from "./buttons.js";
import { clamp } from "./numbers.js";

/**
 * Lengths are CSS pixels, and a point is measured from the middle of the view.
 * @typedef {object} View
 * @property {(across: number, down: number) => void} pan
 * @property {(factor: number, x?: number, y?: number) => void} zoom The point stays where it is.
 * @property {() => void} fit
 */

const ZOOM_STEP = 1.5;

/** @param {View} view */
export const zoomButtons = (view, fitLabel = "Fit to view") =>
  group(
    "Zoom",
    iconButton("further", "Zoom out", () => view.zoom(1 / ZOOM_STEP)),
    iconButton("fit", fitLabel, () => view.fit()),
    iconButton("closer", "Zoom in", () => view.zoom(ZOOM_STEP)),
  );

/** Two fingers, the wheel and the keys + - 0 steer the view. What one pointer does is up to `drag`.
 * @param {GlobalEventHandlers & Pick<Element, "getBoundingClientRect" | "setPointerCapture">} node
 * @param {View} view
 * @param {(across: number, down: number, event: PointerEvent) => void} drag */
export function steer(node, view, drag) {
  /** @type {Map<number, {x: number, y: number}>} */
  const held = new Map();
  /** @param {MouseEvent} event */
  const fromMiddle = ({ clientX, clientY }) => {
    const box = node.getBoundingClientRect();
    return { x: clientX - box.x - box.width / 2, y: clientY - box.y - box.height / 2 };
  };

  node.addEventListener("pointerdown", (event) => {
    node.setPointerCapture(event.pointerId);
    held.set(event.pointerId, fromMiddle(event));
  });
  node.addEventListener("pointermove", (event) => {
    const [was, now] = [held.get(event.pointerId), fromMiddle(event)];
    if (!was) return;
    const other = [...held.values()].find((point) => point !== was);
    held.set(event.pointerId, now);
    if (!other) return drag(now.x - was.x, now.y - was.y, event);
    const [before, after] = [was, now].map(({ x, y }) => Math.hypot(x - other.x, y - other.y) || 1);
    view.zoom(after / before, (was.x + other.x) / 2, (was.y + other.y) / 2);
    view.pan((now.x - was.x) / 2, (now.y - was.y) / 2);
  });
  node.onpointerup = node.onpointercancel = (event) => held.delete(event.pointerId);
  node.addEventListener("contextmenu", (event) => event.preventDefault());
  node.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A touchpad's pinch arrives as small turns of the wheel with Ctrl held.
      const turn = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 0.01 : 0.002);
      const { x, y } = fromMiddle(event);
      view.zoom(Math.exp(-clamp(turn, -0.5, 0.5)), x, y);
    },
    { passive: false },
  );
  node.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "+" || event.key === "=") view.zoom(ZOOM_STEP);
    else if (event.key === "-") view.zoom(1 / ZOOM_STEP);
    else if (event.key === "0" || event.key === "Home") view.fit();
    else return;
    event.preventDefault();
  });
}

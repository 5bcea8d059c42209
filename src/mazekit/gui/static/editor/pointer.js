// Mouse, pen and touch. One pointer uses the tool; two fingers, or another button, move the view.
import { steer } from "../gestures.js";

/** @param {HTMLCanvasElement} canvas @param {import("./editor.js").Editor} editor */
export function watchPointers(canvas, editor) {
  const { camera } = editor;
  let panning = false;

  const point = (/** @type {MouseEvent} */ event) => {
    const box = canvas.getBoundingClientRect();
    return camera.point({ x: (event.clientX - box.left) * camera.ratio, y: (event.clientY - box.top) * camera.ratio });
  };

  canvas.addEventListener("pointerdown", (event) => {
    panning = !event.isPrimary || event.button !== 0 || editor.tool === "pan";
    // The first finger of a pinch was not meant to draw.
    if (panning) editor.cancelStroke();
    else editor.beginStroke(point(event));
  });
  canvas.addEventListener("pointermove", (event) => event.pointerType !== "touch" && editor.hover(point(event)));
  canvas.addEventListener("pointerup", () => editor.endStroke());
  canvas.addEventListener("pointercancel", () => editor.cancelStroke());
  canvas.addEventListener("pointerleave", () => editor.hover(null));
  steer(canvas, editor, (across, down, event) => {
    if (panning) return editor.pan(across, down);
    const missed = event.getCoalescedEvents?.() ?? [];
    for (const move of [...missed, event]) editor.extendStroke(point(move));
  });
}

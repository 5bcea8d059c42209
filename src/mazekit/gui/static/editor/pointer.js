// Mouse, pen and touch. One pointer uses the tool; two fingers, or another button, move the view.

/** @param {HTMLCanvasElement} canvas @param {import("./editor.js").Editor} editor */
export function watchPointers(canvas, editor) {
  const { camera } = editor;
  /** @type {Map<number, import("./tools.js").Point>} */
  const held = new Map();
  let panning = false;

  const pixel = (/** @type {MouseEvent} */ event) => {
    const box = canvas.getBoundingClientRect();
    return { x: (event.clientX - box.left) * camera.ratio, y: (event.clientY - box.top) * camera.ratio };
  };
  const grip = () => {
    const [first, second = first] = held.values();
    const spread = Math.hypot(first.x - second.x, first.y - second.y);
    return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, spread };
  };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pixel(event));
    panning = held.size > 1 || event.button !== 0 || editor.tool === "pan";
    // The first finger of a pinch was not meant to draw.
    if (panning) editor.cancelStroke();
    else editor.beginStroke(camera.point(pixel(event)));
  });

  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch") editor.hover(camera.point(pixel(event)));
    if (!held.has(event.pointerId)) return;
    const before = grip();
    held.set(event.pointerId, pixel(event));
    if (panning) {
      const after = grip();
      camera.pan(after.x - before.x, after.y - before.y);
      if (before.spread && after.spread) camera.zoom(after.spread / before.spread, after.x, after.y);
      editor.redraw();
    } else {
      const missed = event.getCoalescedEvents?.() ?? [];
      for (const move of [...missed, event]) editor.extendStroke(camera.point(pixel(move)));
    }
  });

  canvas.addEventListener("pointerup", (event) => held.delete(event.pointerId) && editor.endStroke());
  canvas.addEventListener("pointercancel", (event) => held.delete(event.pointerId) && editor.cancelStroke());
  canvas.addEventListener("pointerleave", () => editor.hover(null));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A touchpad's pinch arrives as small turns of the wheel with Ctrl held.
      const turn = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 0.01 : 0.002);
      const { x, y } = pixel(event);
      camera.zoom(Math.exp(-Math.max(-0.5, Math.min(0.5, turn))), x, y);
      editor.redraw();
    },
    { passive: false },
  );
}

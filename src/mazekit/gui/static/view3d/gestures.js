// Turns, moves and zooms a camera by mouse, touch and keyboard.

/** @typedef {import("./camera.js").Camera} Camera */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {HTMLCanvasElement} canvas @param {Camera} camera @param {() => void} moved */
export function steer(canvas, camera, moved) {
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  /** @param {MouseEvent} event */
  const fromMiddle = ({ clientX, clientY }) => {
    const box = canvas.getBoundingClientRect();
    return { x: clientX - box.x - box.width / 2, y: clientY - box.y - box.height / 2 };
  };
  /** @param {number} x @param {number} y @param {boolean} sliding */
  const drag = (x, y, sliding) => (sliding ? camera.pan(x, y) : camera.turn(-x / 120, y / 180));

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, fromMiddle(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    const [was, now] = [pointers.get(event.pointerId), fromMiddle(event)];
    if (!was) return;
    const other = [...pointers.values()].find((point) => point !== was);
    pointers.set(event.pointerId, now);
    if (other) {
      const [before, after] = [was, now].map(({ x, y }) => Math.hypot(x - other.x, y - other.y) || 1);
      camera.zoom(after / before, (was.x + other.x) / 2, (was.y + other.y) / 2);
      camera.pan((now.x - was.x) / 2, (now.y - was.y) / 2);
    } else drag(now.x - was.x, now.y - was.y, event.shiftKey || event.buttons > 1);
    moved();
  });
  canvas.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const { x, y } = fromMiddle(event);
      camera.zoom(Math.exp(-event.deltaY / (event.deltaMode ? 15 : 500)), x, y);
      moved();
    },
    { passive: false },
  );
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) drag(20 * arrow[0], 20 * arrow[1], event.shiftKey);
    else if (event.key === "+" || event.key === "=") camera.zoom(1.25);
    else if (event.key === "-") camera.zoom(0.8);
    else if (event.key === "0" || event.key === "Home") camera.reset();
    else return;
    event.preventDefault();
    event.stopPropagation();
    moved();
  });
}

// Turns keys, a finger or the mouse into a way to walk on the screen.

/** By the key's place on the keyboard, so that WASD works in every layout. @type {Record<string, number[]>} */
const keyWays = {
  ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0],
  KeyW: [0, -1], KeyS: [0, 1], KeyA: [-1, 0], KeyD: [1, 0],
};

/** @param {HTMLCanvasElement} canvas @param {Record<string, () => void>} actions By the letter of their key. */
export function newInput(canvas, actions) {
  /** @type {Set<string>} */
  const held = new Set();
  /** @type {PointerEvent | null} */
  let finger = null;

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target !== document.body) return;
    if (keyWays[event.code]) event.preventDefault();
    held.add(event.code);
    if (!event.repeat) actions[event.key.toLowerCase()]?.();
  });
  addEventListener("keyup", (event) => held.delete(event.code));
  addEventListener("blur", () => held.clear());
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    finger = event;
  });
  canvas.addEventListener("pointermove", (event) => (finger &&= event));
  canvas.addEventListener("lostpointercapture", () => (finger = null));
  canvas.addEventListener("pointerup", () => (finger = null));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  // A finger leads the player, who is in the middle. From further away it makes them run.
  return () => {
    if (finger) {
      const x = finger.clientX - innerWidth / 2;
      const y = finger.clientY - innerHeight / 2;
      const away = Math.hypot(x, y);
      return away < 12 ? { x: 0, y: 0, runs: false } : { x, y, runs: away > Math.min(innerWidth, innerHeight) / 3 };
    }
    const way = { x: 0, y: 0, runs: held.has("ShiftLeft") || held.has("ShiftRight") };
    for (const code of held) {
      way.x += keyWays[code]?.[0] ?? 0;
      way.y += keyWays[code]?.[1] ?? 0;
    }
    return way;
  };
}

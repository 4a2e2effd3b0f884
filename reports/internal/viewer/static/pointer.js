// The mouse, a pen or fingers on the map.
import { asker } from "./api.js";
import { level, pan, pixelAt, size, tileAt, zoomStep, zoomTo } from "./camera.js";
import { part } from "./dom.js";
import { creatureAt } from "./life.js";
import { marks } from "./overlay.js";
import { announce, on, select, shown, view } from "./view.js";

/**
 * @typedef {import("./view.js").Point} Point
 * @typedef {import("./overlay.js").Picked} Picked
 */

const surface = part("overlay");
/** @type {Map<number, Point>} */
const pressed = new Map();
/** How far the pointers have moved since they were pressed. A hand shakes a little in a click. */
let travelled = 0;
const dragFrom = 4;

/** @param {MouseEvent} event */
function pointOf({ clientX, clientY }) {
  const { left, top } = surface.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/**
 * The question of whose sprite is at a point, or null if the ground is meant.
 * @param {Point} at
 * @param {boolean} ground
 */
function pickAt(at, ground) {
  const { x, y } = pixelAt(at);
  const scale = 2 ** -level();
  return ground || level() >= (shown()?.spriteLevels ?? 0) ? null : { level: level(), x: Math.floor(x * scale), y: Math.floor(y * scale) };
}

/** @type {(question: ReturnType<typeof pickAt>) => Promise<Picked | null | undefined>} */
const askHovered = asker("pick");
/** @type {typeof askHovered} */
const askClicked = asker("pick");
let hoverTimer = 0;

/**
 * @param {Point | null} pointer
 * @param {typeof marks.picked} picked
 */
function point(pointer, picked, what = picked ? `${picked.prop} at ${picked.tiles[0]},${picked.tiles[1]}, by ${picked.rule}` : "") {
  Object.assign(marks, { pointer, picked });
  part("pointer").textContent = [pointer && `${pointer.x},${pointer.y}`, what].filter(Boolean).join(" · ");
  announce("marks");
}

/** @param {PointerEvent} event */
function hover(event) {
  const { creature, pose } = (!event.altKey && creatureAt(pointOf(event))) || {};
  if (creature && pose) {
    leave();
    return point(null, null, `${creature.name || creature.props[0]}: ${pose.activity}, by ${creature.rule}`);
  }
  const question = pickAt(pointOf(event), event.altKey);
  point(tileAt(pointOf(event)), question && marks.picked);
  clearTimeout(hoverTimer);
  hoverTimer = setTimeout(async () => {
    const picked = await askHovered(question);
    if (question && picked !== undefined) point(marks.pointer, picked && { ...picked, level: question.level });
  }, 15);
}

function leave() {
  clearTimeout(hoverTimer);
  askHovered(null);
  point(null, null);
}

/** @param {PointerEvent} event */
function move(event) {
  const [from, to] = [pressed.get(event.pointerId), pointOf(event)];
  if (!from) return hover(event);
  const [other] = [...pressed].filter(([id]) => id !== event.pointerId).map(([, at]) => at);
  pressed.set(event.pointerId, to);
  travelled += Math.hypot(to.x - from.x, to.y - from.y);
  part("map").classList.toggle("dragging", travelled > dragFrom);
  if (other) zoomTo((view.zoom * Math.hypot(to.x - other.x, to.y - other.y)) / Math.max(Math.hypot(from.x - other.x, from.y - other.y), 1), other);
  else pan({ x: from.x - to.x, y: from.y - to.y });
}

/**
 * Selects the creature, the sprite or the tile at a point of the screen.
 * @param {Point} at
 * @param {boolean} ground Whether the tile behind any sprite is meant.
 */
export async function selectAt(at, ground) {
  const tile = tileAt(at);
  const figure = !ground && creatureAt(at);
  const question = figure ? null : pickAt(at, ground);
  const picked = await askClicked(question);
  if (figure) select(null, figure.creature.rule, figure.creature.id);
  else if (picked) select({ x: picked.tiles[0], y: picked.tiles[1] }, picked.rule);
  else if (picked === null || !question) select(tile);
}

/** The longest pause within a double click, in milliseconds. */
const doubleClick = 500;
let openingTimer = 0;

/** @param {PointerEvent} event */
async function release(event) {
  const clicked = pressed.delete(event.pointerId) && event.type === "pointerup" && event.button === 0 && travelled <= dragFrom;
  part("map").classList.remove("dragging");
  if (!clicked) return;
  const at = pointOf(event);
  const inspector = part("inspector");
  // The inspector may open over what was clicked. It lets a second click through, and then the map moves out from under it.
  if (inspector.hidden) inspector.classList.add("opening");
  await selectAt(at, event.altKey);
  clearTimeout(openingTimer);
  const covered = inspector.hidden ? 0 : at.x - (size.x - inspector.offsetWidth);
  const settle = () => {
    inspector.classList.remove("opening");
    if (covered > 0 && !inspector.hidden) pan({ x: covered + 80, y: 0 });
  };
  if (covered > 0) openingTimer = setTimeout(settle, doubleClick);
  else settle();
}

surface.addEventListener("pointerdown", (event) => {
  if (event.button === 2) return;
  if (pressed.size === 0) travelled = 0;
  pressed.set(event.pointerId, pointOf(event));
  surface.setPointerCapture(event.pointerId);
});
surface.addEventListener("pointermove", move);
surface.addEventListener("pointerup", release);
surface.addEventListener("pointercancel", release);
surface.addEventListener("pointerleave", leave);
surface.addEventListener("dblclick", (event) => zoomStep(event.shiftKey ? -1 : 1, pointOf(event)));
surface.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    // A pinch on a trackpad comes as small steps with the control key.
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33) * (event.ctrlKey ? 4 : 1);
    zoomTo(view.zoom * 2 ** (-Math.min(Math.max(pixels, -240), 240) / 240), pointOf(event));
  },
  { passive: false },
);
on(["state", "look"], leave);

// The large view's canvas: its zoom, its clock and its pointer. It keeps its size, whatever it shows.
import { byId, element } from "./dom.js";
import { changes, isLoaded, partsOf } from "./data.js";
import { around, boxOf, canvasBox, drawLabel, sizeOf } from "./paint.js";
import { sceneOf } from "./scenes.js";

/**
 * @typedef {import("./scenes.js").Cell} Cell
 * @typedef {Pick<import("./scenes.js").Look, "prop" | "mode" | "other" | "marks">} Subject
 * @typedef {{cell: Cell, x: number, y: number, room: import("./paint.js").Box}} Placed
 */

const stage = element("stage", HTMLCanvasElement);
const zoomSlider = element("zoom", HTMLInputElement);
const guidesBox = element("guides", HTMLInputElement);
const swipeSlider = element("swipe", HTMLInputElement);
const blinkMillis = 500;
// An animation that plays once rests this long before it is shown again.
const restMillis = 700;

/** @type {Subject | null} */
let subject = null;
/** @type {Placed[]} */
let placed = [];
// A zoom of 0 fits the scene. The pan is in pixels of the screen.
const camera = { zoom: 0, panX: 0, panY: 0, wholeCanvas: false, scale: 1, x: 0, y: 0 };
// The clock is at a frame while it is paused, and else runs from its start.
const clock = { start: 0, paused: -1 };
let drawRequest = 0;

/** @param {import("./data.js").Part} part */
function frameIndex({ frames, once }) {
  if (clock.paused >= 0) return Math.min(clock.paused, frames.length - 1);
  const lengths = frames.map(({ ms }) => ms ?? 100);
  let left = (performance.now() - clock.start) % lengths.reduce((sum, ms) => sum + ms, once ? restMillis : 0);
  const index = lengths.findIndex((ms) => (left -= ms) < 0);
  return index < 0 ? frames.length - 1 : index;
}

/**
 * Sets cells in rows, with the anchors of a row on one line.
 * @param {Cell[]} cells
 * @param {number} columns
 */
function inRows(cells, columns) {
  const gap = 0.12 * Math.max(...cells.flatMap(({ box }) => sizeOf(box)));
  const labelRoom = cells.length > columns ? gap : 0;
  /** @type {Placed[]} */
  const result = [];
  let y = 0;
  for (let first = 0; first < cells.length; first += columns) {
    const row = cells.slice(first, first + columns);
    const { top, bottom } = around(row.map(({ box }) => box));
    let x = 0;
    for (const cell of row) {
      const [width] = sizeOf(cell.box);
      const room = boxOf(cell.box.left - gap / 2, top - gap / 2, width + gap, bottom - top + gap);
      result.push({ cell, x: Math.round(x - cell.box.left), y: Math.round(y - top), room });
      x += width + gap;
    }
    y += bottom - top + gap + labelRoom;
  }
  return result;
}

/** @param {Placed[]} list */
function extentOf(list) {
  return around(list.map(({ x, y, room }) => boxOf(room.left + x, room.top + y, room.right - room.left, room.bottom - room.top)));
}

/** @param {Placed[]} list */
function fittingScale(list) {
  const forLabels = 56;
  const [width, height] = sizeOf(extentOf(list));
  return Math.min((stage.clientWidth - forLabels / 2) / width, (stage.clientHeight - forLabels) / height);
}

/**
 * Takes one row, unless more would show the art much larger.
 * @param {import("./scenes.js").Scene} scene
 */
function layOut({ cells, columns }) {
  let best = inRows(cells, columns ?? cells.length);
  for (let rows = 2; !columns && rows < Math.min(cells.length, 12); rows++) {
    const tried = inRows(cells, Math.ceil(cells.length / rows));
    if (fittingScale(tried) > 1.3 * fittingScale(best)) best = tried;
  }
  return best;
}

function aimCamera() {
  const fitting = Math.min(fittingScale(placed), 12);
  // A whole number keeps pixel art even.
  camera.scale = camera.zoom || (fitting >= 3 ? Math.floor(fitting) : fitting);
  const { left, top, right, bottom } = extentOf(placed);
  camera.x = Math.round(stage.clientWidth / 2 - ((left + right) / 2) * camera.scale + camera.panX);
  camera.y = Math.round(stage.clientHeight / 2 - ((top + bottom) / 2) * camera.scale + camera.panY);
  if (!camera.zoom) zoomSlider.valueAsNumber = Math.log2(camera.scale);
  byId("scale").textContent = `${Math.round(100 * camera.scale)}%`;
}

/** @param {CanvasRenderingContext2D} pen */
function drawCells(pen) {
  const density = devicePixelRatio;
  for (const { cell, x, y, room } of placed) {
    pen.setTransform(camera.scale * density, 0, 0, camera.scale * density, camera.x * density, camera.y * density);
    pen.translate(x, y);
    pen.save();
    if (placed.filter((other) => other.cell.label).length > 2 || subject?.mode === "side") {
      pen.beginPath();
      pen.rect(room.left, room.top, room.right - room.left, room.bottom - room.top);
      pen.clip();
    }
    cell.draw(pen);
    pen.restore();
    if (cell.label) drawLabel(pen, cell.label, [(room.left + room.right) / 2, room.bottom + 4 / camera.scale], cell.own ? "#2f5f94" : undefined);
  }
}

function drawStage() {
  drawRequest = 0;
  const pen = stage.getContext("2d");
  if (!subject || !pen) return;
  const parts = partsOf(subject.prop);
  const scene = sceneOf({
    ...subject,
    guides: guidesBox.checked,
    wholeCanvas: camera.wholeCanvas,
    swipe: swipeSlider.valueAsNumber,
    blinked: Math.floor(performance.now() / blinkMillis) % 2 === 1,
    frameOf: (part) => part.frames[frameIndex(part)],
  });
  stage.width = stage.clientWidth * devicePixelRatio;
  stage.height = stage.clientHeight * devicePixelRatio;
  placed = scene.cells.length ? layOut(scene) : [];
  if (placed.length) {
    aimCamera();
    drawCells(pen);
  }
  const moving = subject.mode === "frames" ? undefined : parts.find(({ frames }) => frames.length > 1);
  byId("caption").textContent = scene.caption + (moving ? ` · frame ${frameIndex(moving) + 1} of ${moving.frames.length}` : "");
  byId("play").textContent = clock.paused < 0 ? "Pause (Space)" : "Play (Space)";
  stage.ariaLabel = `${subject.prop.id}. ${scene.caption}`;
  stage.dataset.drawn = isLoaded(parts) && scene.ready !== false ? subject.prop.hash || "blockout" : "";
  if ((moving && clock.paused < 0) || subject.mode === "blink") redraw();
}

export function redraw() {
  drawRequest ||= requestAnimationFrame(drawStage);
}

/** @param {boolean} wholeCanvas */
export function fitStage(wholeCanvas) {
  Object.assign(camera, { zoom: 0, panX: 0, panY: 0, wholeCanvas });
  redraw();
}

/** @param {Subject | null} next */
export function setSubject(next) {
  const isOther = next?.prop.id !== subject?.prop.id;
  if (isOther) Object.assign(clock, { start: performance.now(), paused: -1 });
  if (isOther || next?.mode !== subject?.mode) fitStage(camera.wholeCanvas);
  subject = next;
  cancelAnimationFrame(drawRequest);
  drawStage();
}

/**
 * Reports whether the art with a hash is on the screen.
 * @param {string} hash
 */
export function isShown(hash) {
  return hash !== "" && stage.dataset.drawn === hash;
}

/**
 * Pauses the animation, some frames from where it is.
 * @param {number} steps
 */
export function stepFrames(steps) {
  const part = subject && partsOf(subject.prop)[0];
  if (part) clock.paused = (frameIndex(part) + steps + part.frames.length) % part.frames.length;
  redraw();
}

export function togglePlay() {
  if (clock.paused < 0) stepFrames(0);
  else clock.paused = -1;
  redraw();
}

/** @param {number} zoom */
function zoomTo(zoom) {
  const limited = Math.min(Math.max(zoom, 2 ** Number(zoomSlider.min)), 2 ** Number(zoomSlider.max));
  camera.panX *= limited / camera.scale;
  camera.panY *= limited / camera.scale;
  camera.zoom = limited;
  camera.scale = limited;
  redraw();
}

/**
 * Returns the cell under the pointer, and the point in it.
 * @param {MouseEvent} event
 */
function hitOf({ offsetX, offsetY }) {
  for (const { cell, x, y, room } of placed) {
    const point = [(offsetX - camera.x) / camera.scale - x, (offsetY - camera.y) / camera.scale - y];
    if (point[0] >= room.left && point[0] < room.right && point[1] >= room.top && point[1] < room.bottom) return { cell, point };
  }
  return null;
}

/**
 * Has a click on the prop's own canvas call a function.
 * @param {(mark: import("./data.js").Mark) => void} mark
 */
export function onMark(mark) {
  stage.classList.add("marking");
  stage.addEventListener("click", (event) => {
    const hit = dragged ? null : hitOf(event);
    if (!hit?.cell.frame) return;
    stepFrames(0);
    const frame = hit.cell.frame();
    const x = Math.floor(hit.point[0] - canvasBox(frame).left);
    const y = Math.floor(hit.point[1] - canvasBox(frame).top);
    if (x >= 0 && y >= 0 && x < frame.canvas[0] && y < frame.canvas[1]) mark({ sprite: frame.id, x, y, text: "" });
  });
}

let pressed = { x: 0, y: 0 };
let dragged = false;

/** @param {PointerEvent} event */
function drag(event) {
  dragged ||= Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) > 4;
  if (!dragged) return;
  const hit = hitOf(event);
  if (subject?.mode !== "swipe") {
    camera.panX += event.clientX - pressed.x;
    camera.panY += event.clientY - pressed.y;
  } else if (hit) {
    swipeSlider.valueAsNumber = (hit.point[0] - hit.cell.box.left) / sizeOf(hit.cell.box)[0];
  }
  pressed = { x: event.clientX, y: event.clientY };
  redraw();
}

stage.addEventListener("pointerdown", (event) => {
  pressed = { x: event.clientX, y: event.clientY };
  dragged = false;
});
stage.addEventListener("pointermove", (event) => event.buttons && drag(event));
stage.addEventListener("wheel", (event) => {
  event.preventDefault();
  // The point under the pointer stays there.
  const x = event.offsetX - stage.clientWidth / 2;
  const y = event.offsetY - stage.clientHeight / 2;
  const before = camera.scale;
  zoomTo(before * 2 ** (-Math.sign(event.deltaY) / 4));
  camera.panX += x * (1 - camera.scale / before);
  camera.panY += y * (1 - camera.scale / before);
  zoomSlider.valueAsNumber = Math.log2(camera.scale);
});
zoomSlider.addEventListener("input", () => zoomTo(2 ** zoomSlider.valueAsNumber));
guidesBox.addEventListener("input", redraw);
swipeSlider.addEventListener("input", redraw);
changes.addEventListener("loaded", redraw);
new ResizeObserver(redraw).observe(stage);

// What the page draws over the map: the grid, places, the selection and what the pointer is on.
import { address } from "./api.js";
import { eachFrame, fit, level, onScreen, pixelAt, pixelOnScreen, size, toPixels, toTile } from "./camera.js";
import { byId, contextOf } from "./dom.js";
import { isShown, on, shown, view } from "./view.js";

/**
 * @typedef {import("./view.js").Point} Point
 * @typedef {import("./view.js").Place} Place
 * @typedef {[number, number, number, number]} Box
 * @typedef {{prop: string, rule: string, tiles: Box, pixels: Box}} Picked
 */

export const marks = {
  /** @type {Point | null} */
  pointer: null,
  /** @type {(Picked & {level: number}) | null} */
  picked: null,
  /** @type {Point[]} What a search has found. */
  found: [],
};

const canvas = byId("overlay", HTMLCanvasElement);
const context = contextOf(canvas);
const regionSide = 64;
const yellow = "#ffe95a";

/** A tile's width on the screen. */
const tileWidth = () => (shown()?.tile[0] ?? 1) * view.zoom;

/** @param {Point[]} tiles */
function trace(tiles) {
  tiles.map(onScreen).forEach(({ x, y }, i) => (i === 0 ? context.moveTo(x, y) : context.lineTo(x, y)));
}

/**
 * Strokes the path over a dark edge, so that it shows on any ground.
 * @param {string} colour
 */
function strokeEdged(colour, width = 1.5) {
  Object.assign(context, { strokeStyle: "#000a", lineWidth: width + 2 }).stroke();
  Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke();
}

/**
 * @param {Box} tiles
 * @param {string} colour
 * @param {number} [width]
 */
function outline([x, y, w, h], colour, width) {
  context.beginPath();
  trace([{ x, y }, { x: x + w, y }, { x: x + w, y: y + h }, { x, y: y + h }]);
  context.closePath();
  strokeEdged(colour, width);
}

/**
 * Adds a circle on the ground to the path, at least some pixels across.
 * @param {Point} tile
 * @param {number} radius In tiles.
 * @param {number} least
 */
function circle(tile, radius, least) {
  const { x, y } = onScreen({ x: tile.x + 0.5, y: tile.y + 0.5 });
  const along = toPixels({ x: radius + 0.5, y: 0 });
  const across = toPixels({ x: 0, y: radius + 0.5 });
  const [wide, high] = [Math.hypot(along.x, across.x), Math.hypot(along.y, across.y)].map((n) => Math.max(n * view.zoom, least));
  if (x < -wide || y < -high || x > size.x + wide || y > size.y + high) return null;
  context.moveTo(x + wide, y);
  context.ellipse(x, y, wide, high, 0, 0, 2 * Math.PI);
  return { x, y: y + high };
}

/** @param {import("./view.js").Version} map */
function drawGrid({ width, height }) {
  const corners = [{ x: 0, y: 0 }, { x: size.x, y: 0 }, { x: 0, y: size.y }, size].map((corner) => toTile(pixelAt(corner)));
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [left, top] = [Math.max(Math.min(...xs), 0), Math.max(Math.min(...ys), 0)];
  const [right, bottom] = [Math.min(Math.max(...xs), width), Math.min(Math.max(...ys), height)];
  for (const [step, strokeStyle] of /** @type {const} */ ([[1, "#0004"], [regionSide, "#fffa"]])) {
    if (step * tileWidth() < 12) continue;
    context.beginPath();
    for (let x = Math.ceil(left / step) * step; x <= right; x += step) trace([{ x, y: top }, { x, y: bottom }]);
    for (let y = Math.ceil(top / step) * step; y <= bottom; y += step) trace([{ x: left, y }, { x: right, y }]);
    Object.assign(context, { strokeStyle, lineWidth: 1 }).stroke();
  }
}

/**
 * Names each place that has room, settlements first. Sites are left out until they are far enough apart to read.
 * @param {Place[]} places
 */
function drawPlaces(places) {
  /** @type {(Point & {half: number})[]} */
  const labels = [];
  Object.assign(context, { textAlign: "center", textBaseline: "top", lineJoin: "round" });
  for (const place of places) {
    const town = place.sort === "settlement";
    if ((!town && tileWidth() < 1.5) || (place.rule && !isShown(place.rule))) continue;
    context.beginPath();
    const foot = circle(place, place.radius, 2);
    if (!foot) continue;
    const colour = town ? "#ffffff" : place.rule ? yellow : "#ff9d7a";
    Object.assign(context, { strokeStyle: `${colour}90`, lineWidth: 1 }).stroke();
    const text = place.name || place.kind;
    context.font = `${town ? "600 13px" : "12px"} system-ui, sans-serif`;
    const label = { x: foot.x, y: foot.y + 3, half: context.measureText(text).width / 2 + 6 };
    if (labels.some(({ x, y, half }) => Math.abs(x - label.x) < half + label.half && Math.abs(y - label.y) < 20)) continue;
    labels.push(label);
    Object.assign(context, { strokeStyle: "#000c", lineWidth: 3.5 }).strokeText(text, label.x, label.y);
    Object.assign(context, { fillStyle: colour }).fillText(text, label.x, label.y);
  }
}

const sprite = new Image();

/** @param {Picked & {level: number}} picked */
function lightUp(picked) {
  const url = address("sprite", { prop: picked.prop });
  if (sprite.getAttribute("src") !== url) sprite.src = url;
  if (!sprite.complete || sprite.naturalWidth === 0) return;
  const [x, y, w, h] = picked.pixels.map((n) => n * 2 ** picked.level);
  const corner = pixelOnScreen({ x, y });
  context.save();
  Object.assign(context, { filter: "brightness(1.35)", imageSmoothingEnabled: view.zoom * devicePixelRatio < 2 });
  context.drawImage(sprite, corner.x, corner.y, w * view.zoom, h * view.zoom);
  context.restore();
}

function draw() {
  const map = shown();
  fit(canvas);
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, size.x + 1, size.y + 1);
  if (!map || !view.zoom) return;
  if (view.layers.has("grid")) drawGrid(map);
  if (view.layers.has("places")) drawPlaces(map.places);
  if (marks.picked?.level === level()) {
    outline(marks.picked.tiles, "#fff", 1);
    lightUp(marks.picked);
  } else if (marks.pointer && tileWidth() >= 6) {
    outline([marks.pointer.x, marks.pointer.y, 1, 1], "#fff", 1);
  }
  context.beginPath();
  for (const tile of marks.found) circle(tile, 0.5, 5);
  strokeEdged("#6ee7ff");
  if (view.tile && tileWidth() >= 12) {
    outline([view.tile.x, view.tile.y, 1, 1], yellow, 2);
  } else if (view.tile) {
    context.beginPath();
    circle(view.tile, 0, 7);
    strokeEdged(yellow, 2);
  }
}

const redraw = eachFrame(draw);
sprite.addEventListener("load", redraw);
on(["state", "camera", "look", "selection", "marks"], redraw);

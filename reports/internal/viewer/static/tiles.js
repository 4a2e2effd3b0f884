// Lays out the server's pictures of the map. An old picture stays until its new one has come.
import { address, request } from "./api.js";
import { eachFrame, fit, frame, pixelOnScreen, worldBox } from "./camera.js";
import { byId, contextOf, part } from "./dom.js";
import { announce, on, shown, view } from "./view.js";

/**
 * @typedef {{level: number, x: number, y: number}} Square
 * @typedef {Square & {url: string}} Wanted
 * @typedef {Square & {bitmap: ImageBitmap}} Picture
 */

const side = 256;
/** A browser has six connections to a server; the rest are for news of saves, and for the pointer. */
const atOnce = 4;

const canvas = byId("picture", HTMLCanvasElement);
const context = contextOf(canvas, false);

/** @type {Map<string, Picture>} By address, from the one that was drawn longest ago. */
const pictures = new Map();
/** @type {Map<string, AbortController>} */
const loading = new Map();
/** @type {Set<string>} */
const failed = new Set();
/** @type {Wanted[]} */
let wanted = [];
let ground = "";
let gathering = 0;

/** The squares on screen that have some of the world in them, from the middle outward. */
function squaresInView() {
  const { level, x, y, w, h } = frame();
  const { left, right, bottom } = worldBox();
  const span = side * 2 ** level;
  const tallest = 2048;
  const squares = [];
  for (let row = Math.max(Math.floor(y / side), Math.floor(-tallest / span)); row * side < y + h && row * span < bottom + tallest; row++) {
    for (let column = Math.max(Math.floor(x / side), Math.floor((left - tallest) / span)); column * side < x + w && column * span < right + tallest; column++) {
      const square = { level, x: column, y: row };
      squares.push({ ...square, url: address("tile", square), away: Math.hypot((column + 0.5) * side - x - w / 2, (row + 0.5) * side - y - h / 2) });
    }
  }
  return squares.sort((a, b) => a.away - b.away);
}

/** @param {Picture} picture */
function place({ level, x, y, bitmap }) {
  const span = side * 2 ** level;
  // Whole device pixels leave no hairline between neighbours.
  const [from, to] = [0, 1].map((n) => pixelOnScreen({ x: (x + n) * span, y: (y + n) * span }));
  const [left, top, right, bottom] = [from.x, from.y, to.x, to.y].map((n) => Math.round(n * devicePixelRatio));
  if (right < 0 || bottom < 0 || left > canvas.width || top > canvas.height) return;
  context.imageSmoothingEnabled = level > 0 || right - left < 2 * side;
  context.drawImage(bitmap, left, top, right - left, bottom - top);
}

/** @param {Square} square */
const nameOf = ({ level, x, y }) => `${level} ${x} ${y}`;

/**
 * Draws the last picture of each square, or if some have none, those of other levels under them.
 * @param {Square[]} missing
 */
function placeStandIns(missing) {
  const { level } = missing[0];
  /** @type {Map<string, Picture>} */
  const latest = new Map();
  for (const picture of pictures.values()) if (picture.level > level - 3) latest.set(nameOf(picture), picture);
  const own = missing.flatMap((square) => latest.get(nameOf(square)) ?? []);
  const others = own.length < missing.length ? [...latest.values()].filter((picture) => picture.level !== level) : [];
  [...others.sort((a, b) => Math.abs(b.level - level) - Math.abs(a.level - level)), ...own].forEach(place);
}

function draw() {
  const map = shown();
  clearTimeout(gathering);
  gathering = 0;
  fit(canvas);
  context.fillStyle = "#16191d";
  context.fillRect(0, 0, canvas.width, canvas.height);
  wanted = map && view.zoom ? squaresInView() : [];
  // Pictures of another world, or in another projection, cannot stand in for this one's.
  const now = JSON.stringify([view.state.world, map?.tile, map?.isometric]);
  if (now !== ground) forget(0);
  ground = now;
  const missing = wanted.filter(({ url }) => !pictures.has(url));
  load();
  if (missing.length > 0) placeStandIns(missing);
  for (const { url } of wanted) {
    const picture = pictures.get(url);
    if (!picture) continue;
    place(picture);
    pictures.delete(url);
    pictures.set(url, picture);
  }
  forget(Math.max(400, 3 * wanted.length));
  const read = map !== null || view.state.problems.length > 0;
  const done = read && missing.every(({ url }) => failed.has(url));
  part("map").ariaBusy = `${!done}`;
  if (!done) return;
  part("map").dataset.drawn = wanted.length > 0 ? map?.id : "";
  announce("drawn");
}

/** @param {number} room */
function forget(room) {
  for (const [url, { bitmap }] of pictures) {
    if (pictures.size <= room) return;
    bitmap.close();
    pictures.delete(url);
  }
}

function load() {
  for (const [url, controller] of loading) {
    if (!wanted.some((square) => square.url === url)) controller.abort();
  }
  for (const square of wanted) {
    if (loading.size < atOnce && !pictures.has(square.url) && !loading.has(square.url) && !failed.has(square.url)) fetchPicture(square);
  }
}

/** @param {Wanted} square */
async function fetchPicture(square) {
  const controller = new AbortController();
  loading.set(square.url, controller);
  const pixels = await request(square.url, controller.signal);
  const bitmap = pixels && (await createImageBitmap(new ImageData(new Uint8ClampedArray(pixels), side)));
  loading.delete(square.url);
  if (controller.signal.aborted) bitmap?.close();
  else if (bitmap) pictures.set(square.url, { ...square, bitmap });
  else failed.add(square.url);
  load();
  // Without a graphics card, to draw the screen again for each picture would take longer than the pictures do.
  if (loading.size === 0) redraw();
  else gathering ||= setTimeout(redraw, 150);
}

const redraw = eachFrame(draw);

on(["state", "look"], () => failed.clear());
on(["state", "camera", "look"], () => {
  part("map").ariaBusy = "true";
  redraw();
});

// Three spaces: tiles; pixels, in which sprites have their true size; and the screen, in CSS pixels from the map's corner.
import { project, unproject } from "../../web/client/geometry.js";
import { part } from "./dom.js";
import { announce, shown, view } from "./view.js";

/** @typedef {import("./view.js").Point} Point */

/** The map's size on the screen. */
export const size = { x: 1, y: 1 };

const nearest = 8;
/** @type {import("../../web/client/geometry.js").Projection} */
const noMap = { tile: [1, 1], isometric: false };

/** @param {Point} tile */
export const toPixels = ({ x, y }) => project(shown() ?? noMap, x, y);

/** @param {Point} pixel */
export const toTile = ({ x, y }) => unproject(shown() ?? noMap, x, y);

/** @param {Point} pixel */
export function pixelOnScreen({ x, y }) {
  const centre = toPixels(view.centre);
  return { x: (x - centre.x) * view.zoom + size.x / 2, y: (y - centre.y) * view.zoom + size.y / 2 };
}

/** @param {Point} tile */
export const onScreen = (tile) => pixelOnScreen(toPixels(tile));

/** @param {Point} screen */
export function pixelAt({ x, y }) {
  const centre = toPixels(view.centre);
  return { x: centre.x + (x - size.x / 2) / view.zoom, y: centre.y + (y - size.y / 2) / view.zoom };
}

/**
 * The tile under a point of the screen, or null if that is off the world.
 * @param {Point} screen
 */
export function tileAt(screen) {
  const { x, y } = toTile(pixelAt(screen));
  const tile = { x: Math.floor(x), y: Math.floor(y) };
  return inWorld(tile) ? tile : null;
}

/** @param {Point} tile */
export function inWorld({ x, y }) {
  const { width = 0, height = 0 } = shown() ?? {};
  return x >= 0 && y >= 0 && x < width && y < height;
}

/** The level at which the server draws the map: sprites are halved that many times. */
export const level = () => Math.max(0, Math.round(-Math.log2(view.zoom * Math.min(devicePixelRatio, 2))));

/** The screen, in the pixels of the level. */
export function frame() {
  const scale = 2 ** -level();
  const { x, y } = pixelAt({ x: 0, y: 0 });
  const [w, h] = [size.x, size.y].map((side) => Math.ceil((side / view.zoom) * scale));
  return { level: level(), x: Math.floor(x * scale), y: Math.floor(y * scale), w, h };
}

/** The box of pixels that holds the world. */
export function worldBox() {
  const { width = 1, height = 1 } = shown() ?? {};
  const far = toPixels({ x: width, y: height });
  return { left: toPixels({ x: 0, y: height }).x, right: toPixels({ x: width, y: 0 }).x, bottom: far.y };
}

function fittingZoom() {
  const { left, right, bottom } = worldBox();
  return Math.min(0.94 * Math.min(size.x / (right - left), size.y / bottom), 2);
}

/** @param {number} zoom */
const allowed = (zoom) => Math.min(Math.max(zoom, Math.min(fittingZoom() / 1.5, 0.5)), nearest);

/**
 * Moves the camera, but never off the world.
 * @param {Point} centre
 * @param {number} zoom
 */
export function look({ x, y }, zoom = view.zoom) {
  const map = shown();
  if (!map) return;
  view.centre = { x: Math.min(Math.max(x, 0), map.width), y: Math.min(Math.max(y, 0), map.height) };
  view.zoom = allowed(zoom);
  announce("camera");
}

export function lookAtWorld() {
  const { width = 0, height = 0 } = shown() ?? {};
  look({ x: width / 2, y: height / 2 }, fittingZoom());
}

/**
 * Puts a tile in the middle of what the inspector leaves of the map.
 * @param {Point} tile
 * @param {number} zoom
 */
export function lookAtTile({ x, y }, zoom) {
  const pixel = toPixels({ x: x + 0.5, y: y + 0.5 });
  look(toTile({ x: pixel.x + part("inspector").offsetWidth / 2 / allowed(zoom), y: pixel.y }), zoom);
}

/** @param {Point} by On the screen. */
export function pan(by) {
  look(toTile(pixelAt({ x: size.x / 2 + by.x, y: size.y / 2 + by.y })));
}

/**
 * Zooms about a point of the screen.
 * @param {number} wanted
 */
export function zoomTo(wanted, about = { x: size.x / 2, y: size.y / 2 }) {
  const [zoom, fixed] = [allowed(wanted), pixelAt(about)];
  look(toTile({ x: fixed.x - (about.x - size.x / 2) / zoom, y: fixed.y - (about.y - size.y / 2) / zoom }), zoom);
}

/**
 * Goes to the next power of two, where sprites are sharp.
 * @param {1 | -1} way
 * @param {Point} [about]
 */
export function zoomStep(way, about) {
  zoomTo(2 ** (way * (Math.floor(way * Math.log2(view.zoom) + 0.2) + 1)), about);
}

/**
 * Gives a canvas as many pixels as the map has on the device.
 * @param {HTMLCanvasElement} canvas
 */
export function fit(canvas) {
  const [width, height] = [size.x, size.y].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/**
 * Makes a function that has `draw` called once before the next frame.
 * @param {() => void} draw
 */
export function eachFrame(draw) {
  let asked = false;
  return () => {
    if (asked) return;
    asked = true;
    requestAnimationFrame(() => {
      asked = false;
      draw();
    });
  };
}

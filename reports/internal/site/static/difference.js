// Finds the pixels in which two frames differ. It only blends canvases, since a page from disk may not read their pixels.
import { make } from "./dom.js";
import { isLoaded } from "./data.js";
import { around, drawFrame, sizeOf, visibleBox } from "./paint.js";

/** @typedef {import("./data.js").Frame} Frame */

/**
 * Returns the pen of a new, opaque canvas that covers a box.
 * @param {import("./paint.js").Box} box
 * @param {string} colour
 */
function opaquePen(box, colour) {
  const [width, height] = sizeOf(box);
  const pen = /** @type {CanvasRenderingContext2D} */ (make("canvas", { width, height }).getContext("2d"));
  pen.fillStyle = colour;
  pen.fillRect(0, 0, width, height);
  return pen;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {GlobalCompositeOperation} how
 * @param {CanvasRenderingContext2D} other
 */
function blend(pen, how, other) {
  pen.globalCompositeOperation = how;
  pen.drawImage(other.canvas, 0, 0);
}

/**
 * Doubles each value eight times, so that the least difference becomes the most.
 * @param {CanvasRenderingContext2D} pen
 */
function amplify(pen) {
  for (let i = 0; i < 8; i++) blend(pen, "lighter", pen);
}

/**
 * @param {Frame} now
 * @param {Frame} before
 */
function paintDifference(now, before) {
  const box = around([visibleBox(now), visibleBox(before)]);
  /** @type {(frame: Frame, colour: string) => CanvasRenderingContext2D} */
  const on = (frame, colour) => {
    const pen = opaquePen(box, colour);
    pen.translate(-box.left, -box.top);
    drawFrame(pen, frame);
    pen.resetTransform();
    return pen;
  };
  const changed = opaquePen(box, "#000");
  // A change of opacity may show on only one of the two.
  for (const colour of ["#000", "#fff"]) {
    const pen = on(now, colour);
    blend(pen, "difference", on(before, colour));
    blend(changed, "lighter", pen);
  }
  amplify(changed);
  blend(changed, "saturation", opaquePen(box, "#000"));
  amplify(changed);
  blend(changed, "multiply", opaquePen(box, "#ff2090"));
  const ghost = on(now, "#000");
  blend(ghost, "saturation", opaquePen(box, "#000"));
  blend(ghost, "multiply", opaquePen(box, "#707070"));
  blend(ghost, "screen", changed);
  return { box, canvas: ghost.canvas };
}

/** @type {WeakMap<Frame, {before: Frame, picture: ReturnType<typeof paintDifference>}>} */
const differences = new WeakMap();

/**
 * Draws a frame in dark grey, with each pixel that differs from an earlier frame in pink. Their anchors meet.
 * @param {CanvasRenderingContext2D} pen
 * @param {Frame} now
 * @param {Frame} before
 */
export function drawDifference(pen, now, before) {
  if (!isLoaded([{ id: "", footprint: [], frames: [now, before] }])) return;
  let known = differences.get(now);
  if (known?.before !== before) {
    known = { before, picture: paintDifference(now, before) };
    differences.set(now, known);
  }
  pen.imageSmoothingEnabled = pen.getTransform().a < 1;
  pen.drawImage(known.picture.canvas, known.picture.box.left, known.picture.box.top);
}

// Draws sprites and their guides. All measures are in sprite pixels, from the anchor.
import { pageOf, sheet } from "./data.js";

/**
 * @typedef {import("./data.js").Frame} Frame
 * @typedef {import("./data.js").Part} Part
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 */

export const markColour = "#e11d74";
const figureMetres = 1.8;

/**
 * @param {number} left
 * @param {number} top
 * @param {number} width
 * @param {number} height
 * @returns {Box}
 */
export function boxOf(left, top, width, height) {
  return { left, top, right: left + width, bottom: top + height };
}

/** @param {Box[]} boxes */
export function around(boxes) {
  return boxes.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }));
}

/** @param {Box} box */
export function sizeOf({ left, top, right, bottom }) {
  return [right - left, bottom - top];
}

/** @param {Frame} frame */
export function visibleBox({ offset, anchor, rect }) {
  return boxOf(offset[0] - Math.round(anchor[0]), offset[1] - Math.round(anchor[1]), rect[2], rect[3]);
}

/** @param {Frame} frame */
export function canvasBox({ anchor, canvas }) {
  return boxOf(-Math.round(anchor[0]), -Math.round(anchor[1]), canvas[0], canvas[1]);
}

/**
 * Returns the pixel of a point on the ground, given in tiles.
 * @param {number} x
 * @param {number} y
 */
function groundPoint(x, y) {
  const { width, height, isometric } = sheet.tile;
  return isometric ? [((x - y) / 2) * width, ((x + y) / 2) * height] : [x * width, y * height];
}

/** @param {Part} part */
export function footprintBox({ footprint: [w, h] }) {
  const [right] = groundPoint(w / 2, -h / 2);
  const [, bottom] = groundPoint(w / 2, h / 2);
  return { left: -right, top: -bottom, right, bottom };
}

export function figureBox() {
  const height = figureMetres * sheet.tile.metre;
  return boxOf(-0.16 * height, -height, 0.32 * height, height);
}

/**
 * Returns how many of the pen's units make one pixel of the screen.
 * @param {Pen} pen
 */
export function hairOf(pen) {
  return devicePixelRatio / pen.getTransform().a;
}

/**
 * @param {Pen} pen
 * @param {Frame} frame
 */
export function drawFrame(pen, frame) {
  const page = pageOf(frame);
  const { left, top } = visibleBox(frame);
  const [x, y, w, h] = frame.rect;
  pen.imageSmoothingEnabled = pen.getTransform().a < 1;
  if (page) pen.drawImage(page, x, y, w, h, left, top, w, h);
}

/**
 * Strokes the path in two colours, so that it shows on any background.
 * @param {Pen} pen
 * @param {string} colour
 */
export function outline(pen, colour) {
  pen.strokeStyle = "#0007";
  pen.lineWidth = 3 * hairOf(pen);
  pen.stroke();
  pen.strokeStyle = colour;
  pen.lineWidth = 1.5 * hairOf(pen);
  pen.stroke();
}

/**
 * Draws the tiles of the footprint, which has the anchor in its middle.
 * @param {Pen} pen
 * @param {Part} part
 */
export function drawFootprint(pen, { footprint: [w, h] }) {
  pen.beginPath();
  for (let tile = 0; tile < w * h; tile++) {
    const x = (tile % w) - w / 2;
    const y = Math.floor(tile / w) - h / 2;
    const corners = [groundPoint(x, y), groundPoint(x + 1, y), groundPoint(x + 1, y + 1), groundPoint(x, y + 1)];
    pen.moveTo(corners[0][0], corners[0][1]);
    for (const [px, py] of corners) pen.lineTo(px, py);
    pen.closePath();
  }
  pen.fillStyle = "#5f9a4877";
  pen.fill();
  outline(pen, "#b9f09a");
}

/**
 * @param {Pen} pen
 * @param {Frame} frame
 */
export function drawCanvasEdge(pen, frame) {
  const { left, top } = canvasBox(frame);
  pen.beginPath();
  pen.rect(left, top, frame.canvas[0], frame.canvas[1]);
  pen.setLineDash([6 * hairOf(pen), 4 * hairOf(pen)]);
  outline(pen, "#7cc4ff");
  pen.setLineDash([]);
}

/** @param {Pen} pen */
export function drawAnchor(pen) {
  const arm = 7 * hairOf(pen);
  pen.beginPath();
  pen.moveTo(-arm, 0);
  pen.lineTo(arm, 0);
  pen.moveTo(0, -arm);
  pen.lineTo(0, arm);
  outline(pen, "#ffd83d");
}

/**
 * Draws a person, for scale.
 * @param {Pen} pen
 */
export function drawFigure(pen) {
  const height = figureMetres * sheet.tile.metre;
  pen.save();
  pen.scale(height, height);
  pen.fillStyle = "#6b7785";
  pen.beginPath();
  pen.arc(0, -0.925, 0.075, 0, 2 * Math.PI);
  pen.roundRect(-0.1, -0.83, 0.2, 0.4, 0.04);
  for (const side of [-1, 1]) {
    pen.roundRect(side * 0.052 - 0.043, -0.5, 0.086, 0.5, 0.03);
    pen.roundRect(side * 0.135 - 0.026, -0.81, 0.052, 0.36, 0.026);
  }
  pen.fill();
  pen.restore();
}

export const figureLabel = `${figureMetres} m`;

/**
 * Writes a text on a plate that keeps its size on the screen.
 * @param {Pen} pen
 * @param {string} text
 * @param {number[]} middle
 * @param {string} colour
 */
export function drawLabel(pen, text, [x, y], colour = "#16191dcc") {
  pen.save();
  pen.translate(x, y);
  pen.scale(hairOf(pen), hairOf(pen));
  pen.font = "12px system-ui, sans-serif";
  const width = Math.max(pen.measureText(text).width + 12, 20);
  pen.beginPath();
  pen.roundRect(-width / 2, -10, width, 20, 10);
  pen.fillStyle = colour;
  pen.fill();
  pen.fillStyle = "#fff";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillText(text, 0, 1);
  pen.restore();
}

/**
 * Rings a pixel of a frame's canvas, and writes its number beside it.
 * @param {Pen} pen
 * @param {Frame} frame
 * @param {import("./data.js").Mark} mark
 * @param {number} number
 */
export function drawMark(pen, frame, mark, number) {
  const x = canvasBox(frame).left + mark.x + 0.5;
  const y = canvasBox(frame).top + mark.y + 0.5;
  const radius = 8 * hairOf(pen);
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  outline(pen, "#fff");
  drawLabel(pen, `${number}`, [x + 1.7 * radius, y - 1.7 * radius], markColour);
}

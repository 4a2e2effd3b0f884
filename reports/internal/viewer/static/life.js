// Creatures, which the page moves by itself over the server's pictures, cutting out whatever stands before them.
import { address, asker } from "./api.js";
import { eachFrame, fit, frame, level, onScreen, pixelOnScreen, size, toPixels } from "./camera.js";
import { clock } from "./clock.js";
import { byId, contextOf, make, notify, part } from "./dom.js";
import { poseAt, unit } from "../../web/client/routine.js";
import { announce, on, select, shown, view } from "./view.js";

/**
 * @typedef {import("./view.js").Point} Point
 * @typedef {import("./overlay.js").Box} Box
 * @typedef {{prop: string, pixels: Box, base: Box, flip?: boolean}} Cover
 * @typedef {{creatures: Creature[], cover: Cover[], sprites: Record<string, Box>}} Scene
 * @typedef {{creature: Creature, pose: import("../../web/client/routine.js").Pose, tile: Point, pixels: Box}} Figure
 */

/**
 * @typedef {object} Creature
 * @property {string} id
 * @property {string} rule
 * @property {string[]} props By facing.
 * @property {[number, number]} home
 * @property {string} name
 * @property {Record<string, string> | null} looks
 * @property {number} height
 * @property {import("../../web/client/routine.js").Routine} routine
 */

const canvas = byId("life", HTMLCanvasElement);
const context = contextOf(canvas);
/** @type {(question: import("./api.js").Question | null) => Promise<Scene | undefined>} */
const ask = asker("life");

/** @type {Scene} */
const empty = { creatures: [], cover: [], sprites: {} };
let scene = empty;
let asked = "";
/** @type {Figure[]} From back to front. */
let figures = [];
/** @type {Map<string, {image: HTMLImageElement, art: string | undefined}>} */
const sprites = new Map();
/** @type {Set<{art: string | undefined}>} The sprites to ask for again when the server is back. */
const unfetched = new Set();
let timer = 0;

/**
 * A sprite is fetched again only when the art has changed, and stays until its new picture has come.
 * @param {string} prop
 * @param {boolean} solid
 */
function spriteOf(prop, solid) {
  const [key, art] = [`${solid} ${prop}`, shown()?.art];
  const known = sprites.get(key) ?? { image: new Image(), art: "" };
  if (known.art !== art) {
    sprites.set(key, Object.assign(known, { art }));
    const [image, version] = [new Image(), shown()];
    image.onload = () => {
      known.image = image;
      redraw();
    };
    image.onerror = () => {
      if (version !== shown()) known.art = ""; // a save overtook it
      else unfetched.add(known);
    };
    image.src = address("sprite", solid ? { prop, solid: "" } : { prop });
  }
  return known.image;
}

/**
 * @param {Box} a
 * @param {Box} b
 */
const overlap = (a, b) => a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];

/**
 * @param {Box} pixels
 * @returns {Box}
 */
function boxOnScreen([x, y, w, h]) {
  const corner = pixelOnScreen({ x, y });
  return [corner.x, corner.y, w * view.zoom, h * view.zoom];
}

/**
 * Whether something stands before a point. No one depth is right for a house or a wall, so those go by their far sides.
 * @param {Cover} cover
 * @param {Point} tile
 */
function hides({ base }, { x, y }) {
  const [left, top, w, h] = base.map((n) => n / 16);
  if (!shown()?.isometric) return y < top + h;
  return Math.max(w, h) < 1 ? x + y < left + top + (w + h) / 2 : x < left + w && y < top + h;
}

/** @param {number} now */
function figuresAt(now) {
  /** @type {Figure[]} */
  const list = scene.creatures.map((creature) => {
    const pose = poseAt(creature.routine, now);
    const tile = { x: pose.x / unit, y: pose.y / unit };
    const [x, y, w, h] = scene.sprites[creature.props[pose.facing]].map((n) => (n * creature.height) / 100);
    const foot = toPixels(tile);
    return { creature, pose, tile, pixels: [foot.x + x, foot.y + y, w, h] };
  });
  return list.filter(({ pose, pixels }) => pose.out && overlap(boxOnScreen(pixels), [0, 0, size.x, size.y])).sort((a, b) => toPixels(a.tile).y - toPixels(b.tile).y);
}

/** @param {Figure} figure */
const coverOf = ({ tile, pixels }) => scene.cover.filter((cover) => overlap(cover.pixels, pixels) && hides(cover, tile));

/**
 * Draws the body of a static onto a canvas whose corner is at a point of the screen.
 * @param {CanvasRenderingContext2D} onto
 * @param {Cover} cover
 * @param {Point} corner
 */
function drawCover(onto, cover, corner) {
  const [left, top, w, h] = boxOnScreen(cover.pixels);
  onto.save();
  onto.translate(left - corner.x + w / 2, top - corner.y);
  onto.scale(cover.flip ? -1 : 1, 1);
  onto.drawImage(spriteOf(cover.prop, true), -w / 2, 0, w, h);
  onto.restore();
}

/** @param {Figure} figure */
function drawFigure(figure) {
  const { creature, pose, pixels } = figure;
  const box = boxOnScreen(pixels);
  context.drawImage(spriteOf(creature.props[pose.facing], false), ...box);
  const before = coverOf(figure);
  if (before.length === 0) return;
  context.save();
  context.beginPath();
  context.rect(box[0] - 1, box[1] - 1, box[2] + 2, box[3] + 2);
  context.clip();
  context.globalCompositeOperation = "destination-out";
  for (const cover of before) drawCover(context, cover, { x: 0, y: 0 });
  context.restore();
}

/** @param {Figure} figure */
function drawLine({ pose, pixels }) {
  const [x, y, w] = boxOnScreen(pixels);
  Object.assign(context, { font: "12px system-ui, sans-serif", textAlign: "center", textBaseline: "middle", fillStyle: "#fffe" });
  const width = Math.min(context.measureText(pose.line).width, 320);
  context.beginPath();
  context.roundRect(x + (w - width) / 2 - 6, y - 26, width + 12, 20, 8);
  context.fill();
  Object.assign(context, { fillStyle: "#1f2933" }).fillText(pose.line, x + w / 2, y - 16, width);
}

/** @param {Creature} creature */
function drawRoute({ routine: { steps } }) {
  const points = steps.map(({ x, y }) => onScreen({ x: x / unit, y: y / unit }));
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
  context.closePath();
  for (const [i, { x, y }] of points.entries()) if (steps[i].activity !== "walk") context.roundRect(x - 3, y - 3, 6, 6, 3);
  Object.assign(context, { strokeStyle: "#000a", lineWidth: 3.5, lineJoin: "round" }).stroke();
  Object.assign(context, { strokeStyle: "#ffe95a", lineWidth: 1.5 }).stroke();
}

function draw() {
  fit(canvas);
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, size.x + 1, size.y + 1);
  Object.assign(context, { imageSmoothingEnabled: view.zoom * devicePixelRatio < 2, imageSmoothingQuality: "medium" });
  figures = figuresAt(clock());
  figures.forEach(drawFigure);
  const chosen = chosenCreature();
  if (chosen) drawRoute(chosen);
  if (view.zoom * (shown()?.tile[0] ?? 0) >= 24) figures.filter(({ pose }) => pose.line).forEach(drawLine);
  // A page that stays open all day rests when nobody is in sight, and gives way to the map while that is being drawn.
  const framesASecond = figures.length > 0 && part("map").ariaBusy !== "true" ? 30 : 3;
  clearTimeout(timer);
  if (!view.paused && scene.creatures.length > 0) timer = setTimeout(redraw, 1000 / framesASecond - 8);
}

const redraw = eachFrame(draw);

export const chosenCreature = () => scene.creatures.find(({ id }) => id === view.creature);

const probe = contextOf(make("canvas", { width: 1, height: 1 }));

/**
 * Whether the body of something that stands before a figure is at a point of the screen.
 * @param {Figure} figure
 * @param {Point} point
 */
function isHiddenAt(figure, { x, y }) {
  probe.clearRect(0, 0, 1, 1);
  for (const cover of coverOf(figure)) drawCover(probe, cover, { x, y });
  return probe.getImageData(0, 0, 1, 1).data[3] >= 128;
}

/**
 * The creature that shows at a point of the screen, with a little room around those that are small and on the move.
 * @param {Point} point
 */
export function creatureAt(point) {
  return figures.findLast((figure) => overlap(boxOnScreen(figure.pixels), [point.x - 2, point.y - 2, 4, 4]) && !isHiddenAt(figure, point));
}

/** @param {1 | -1} way Selects the next creature on the screen, or the one before. */
export function stepThroughCreatures(way) {
  const inView = figures.map(({ creature }) => creature).sort((a, b) => a.id.localeCompare(b.id));
  const now = inView.findIndex(({ id }) => id === view.creature);
  const next = inView.at((Math.max(now, way < 0 ? 0 : -1) + way) % inView.length);
  if (next) select(null, next.rule, next.id);
  else notify("No creature is in view.");
}

/** It asks for whole blocks of the map, so that a small move asks nothing. */
async function fetchScene() {
  const block = 256;
  const map = shown();
  const wanted = map && view.zoom && view.layers.has("creatures") && level() < map.lifeLevels && map.rules.some(({ verb }) => verb === "ambient");
  const { x, y, w, h } = frame();
  const [left, top] = [x, y].map((n) => Math.floor(n / block) * block);
  const [right, bottom] = [x + w, y + h].map((n) => Math.ceil(n / block) * block);
  const question = wanted ? { level: level(), x: left, y: top, w: right - left, h: bottom - top } : null;
  const about = question ? address("life", question) : "";
  if (about === asked) return;
  asked = about;
  const answer = await ask(question);
  if (about !== asked) return;
  if (question && !answer) asked = ""; // the next news from the server asks again
  scene = answer ?? empty;
  announce("life");
}

on(["state"], () => {
  for (const sprite of unfetched) sprite.art = "";
  unfetched.clear();
});
on(["state", "camera", "look"], fetchScene);
on(["state", "camera", "clock", "life", "selection", "drawn"], redraw);

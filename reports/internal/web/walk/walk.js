// A page where one walks an exported world. It is an example to copy: all that it knows of the world comes from propmaster.js.
//
// Its address takes at=X,Y, time=HH:MM and zoom=N after the #. With `still`, it shows what `bake render` would.
import { newPainter } from "./draw.js";
import { contextOf, textureOf } from "./gl.js";
import { newGround } from "./ground.js";
import { part, setUpControls, showBubbles, showStatus, timeText, write } from "./hud.js";
import { newInput } from "./input.js";
import { freeNear, playerFrame, stepped } from "./player.js";
import { openWorld } from "./propmaster.js";
import { newReactions } from "./reactions.js";
/** @import {Sprite} from "./propmaster.js" */

const minutesInDay = 24 * 60;
/** A slower frame moves things only this many milliseconds on. */
const longestFrame = 250;

/** @param {unknown} problem */
const tell = (problem) => write(part("note"), problem instanceof Error ? problem.message : `${problem}`);
addEventListener("error", ({ error, message }) => tell(error ?? message));
tell("Loading…");

const link = new URLSearchParams(location.hash.slice(1));
const isStill = link.has("still");
const canvas = /** @type {HTMLCanvasElement} */ (part("world"));
const gl = contextOf(canvas);
canvas.addEventListener("webglcontextlost", () => tell("The browser has taken back its graphics memory. Load the page again."));

let noteTimer = 0;
export const world = await openWorld(new URL(".", import.meta.url), {
  load: async (url) => textureOf(gl, await (await fetch(url)).blob()).catch(() => null),
  free: (texture) => gl.deleteTexture(texture),
  onError({ message }) {
    tell(message);
    // The file is tried again, and a new failure comes before this time is up.
    clearTimeout(noteTimer);
    noteTimer = setTimeout(() => tell(""), 12000);
  },
});
const { index, area } = world;
const paint = newPainter(gl);
const groundUnder = index.tiled_ground ? () => [] : newGround(gl, world);

export const player = { x: 0, y: 0, frame: await playerFrame(gl, world) };
/** @type {Sprite[]} What the last frame drew, from back to front. */
export let sprites = [];
const reactions = newReactions(world, player);
const wayToWalk = newInput(canvas, { e: () => action.run(), "+": () => zoomBy(2), "=": () => zoomBy(2), "-": () => zoomBy(0.5) });
/** It shows a tile between 48 and 128 pixels wide. */
const usualZoom = Math.min(Math.ceil(48 / index.tile[0]), 2 ** Math.floor(Math.log2(128 / index.tile[0])));
let zoom = usualZoom;
let clock = 0;
let action = { name: "", run() {} };
let isArriving = true;

/** @param {number} factor */
function zoomBy(factor) {
  zoom = Math.min(Math.max(zoom * factor, usualZoom / 4), usualZoom * 4);
}

/** @param {number} minutes */
function setTime(minutes) {
  clock = Math.floor((minutes * index.day) / minutesInDay);
}

const minutesNow = () => Math.floor(((clock % index.day) * minutesInDay) / index.day + 1e-6);
const cameraNow = () => world.cameraOn(player, Math.ceil(innerWidth / zoom), Math.ceil(innerHeight / zoom));

/** @param {{x: number, y: number}} place */
export async function goTo({ x, y }) {
  isArriving = true;
  tell("Loading…");
  player.x = Math.min(Math.max(x, area.left + 0.5), area.right - 0.5);
  player.y = Math.min(Math.max(y, area.top + 0.5), area.bottom - 0.5);
  await world.load(cameraNow()).then(() => tell(""), tell);
  if (!isStill) Object.assign(player, freeNear(world, player));
  isArriving = false;
}

function followLink() {
  const query = new URLSearchParams(location.hash.slice(1));
  const [x, y] = (query.get("at") ?? "").split(",").map(parseFloat);
  const [, hours = 12, minutes = 0] = /^(\d+):(\d+)/.exec(query.get("time") ?? "") ?? [];
  const start = index.places[0] ?? { x: (area.left + area.right) >> 1, y: (area.top + area.bottom) >> 1 };
  setTime(Number(hours) * 60 + Number(minutes));
  if (Number(query.get("zoom")) > 0) zoomBy(Number(query.get("zoom")) / zoom);
  // Whole numbers name a tile, and the player stands in its middle.
  const place = Number.isFinite(x + y) ? { x, y } : start;
  return goTo(query.get("at")?.includes(".") ? place : { x: place.x + 0.5, y: place.y + 0.5 });
}

/** A reload then shows new art at the same place. */
function keepLink() {
  if (!isArriving) history.replaceState(null, "", `#at=${player.x.toFixed(2)},${player.y.toFixed(2)}&time=${timeText(minutesNow())}&zoom=${zoom}`);
}

/** @param {Sprite[]} creatures */
function actionNear(creatures) {
  const [node] = world.resourcesNear(player, 0.8);
  if (node) return { name: `Gather ${node.prop.resource}`, run: () => world.hide(node.id) };
  const pet = reactions.petIn(creatures, Math.floor(clock));
  if (pet) return { name: `Pet ${pet.name}`, run: () => reactions.pet(pet, Math.floor(clock)) };
  return { name: "", run() {} };
}

/** The canvas never has more pixels than the art, and the browser enlarges it. @param {{width: number, height: number}} camera */
function fitCanvas({ width, height }) {
  const shape = `${width} ${height} ${zoom} ${devicePixelRatio}`;
  if (canvas.dataset.shape === shape) return;
  canvas.dataset.shape = shape;
  const share = Math.min(zoom * devicePixelRatio, 1);
  Object.assign(canvas, { width: Math.round(width * share), height: Math.round(height * share) });
  Object.assign(canvas.style, { width: `${width * zoom}px`, height: `${height * zoom}px`, imageRendering: zoom >= 2 ? "pixelated" : "auto" });
}

/** @param {Parameters<typeof world.view>[2]} options */
function draw(options) {
  const camera = cameraNow();
  fitCanvas(camera);
  sprites = groundUnder(camera).concat(world.view(camera, clock, options));
  paint(sprites, camera);
  return camera;
}

/** @param {number} milliseconds */
function play(milliseconds) {
  clock += milliseconds;
  const passed = Math.min(milliseconds, longestFrame);
  if (!isArriving) Object.assign(player, stepped(world, player, wayToWalk(), passed / 1000));
  reactions.tick(passed);
  const camera = draw({ walkers: [player], react: reactions.react });
  const creatures = sprites.filter(({ creature }) => creature);
  action = actionNear(creatures);
  showBubbles(creatures, camera, zoom);
  showStatus(world, player, minutesNow(), action.name);
}

await followLink();
if (isStill) {
  draw({ wind: 0, lean: 0, animate: false });
} else {
  setUpControls(world, { goTo, setTime, act: () => action.run() });
  addEventListener("hashchange", followLink);
  setInterval(keepLink, 1000);
  let last = 0;
  requestAnimationFrame(function frame(now) {
    play(last ? now - last : 0);
    last = now;
    requestAnimationFrame(frame);
  });
}
canvas.dataset.ready = "true";

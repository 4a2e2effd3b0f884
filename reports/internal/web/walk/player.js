// The player: a figure, a place to start, and a step.
import { frameOf, textureOf } from "./gl.js";
/** @import {World} from "./propmaster.js" */

// These are in tiles a second.
const walkingSpeed = 3.5;
const runningSpeed = 8;

/** Draws a small figure to the scale of the world's tiles. @param {WebGL2RenderingContext} gl @param {World} world */
export async function playerFrame(gl, { index }) {
  const height = Math.ceil(index.tile[0] * (index.isometric ? 0.72 : 1.3));
  const width = Math.ceil(height / 2);
  const canvas = new OffscreenCanvas(width, height);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(width / 20, height / 40);
  const parts = [
    ["#0005", "M1 36a9 4 0 1 0 18 0a9 4 0 1 0-18 0"],
    ["#3a3340", "M6 26h3.5v11h-3.5zM10.5 26h3.5v11h-3.5z"],
    ["#ff5a1f", "M6 11h8l4 17q-8 3-16 0z"],
    ["#f2c9a0", "M5.5 7.5a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0"],
    ["#ffe95a", "M2 6.5l5-2l3-4.5l3 4.5l5 2z"],
  ];
  for (const [colour, shape] of parts) {
    pen.fillStyle = colour;
    pen.fill(new Path2D(shape));
  }
  return frameOf(await textureOf(gl, canvas), { width, height, left: -Math.round(width / 2), top: -Math.round(height * 0.9) });
}

/**
 * A free tile near a place, or that place if there is none. Tiles towards the camera win, since less hides the player there.
 * @param {World} world
 * @param {{x: number, y: number}} place
 */
export function freeNear(world, place) {
  const farthest = 40;
  if (!world.blocked(place.x, place.y)) return place;
  let best = { ...place, away: Infinity };
  for (let dy = -farthest; dy <= farthest; dy++) {
    for (let dx = -farthest; dx <= farthest; dx++) {
      const tile = { x: Math.floor(place.x) + dx + 0.5, y: Math.floor(place.y) + dy + 0.5, away: Math.hypot(dx, dy) - 0.4 * (dx + dy) };
      if (tile.away < best.away && !world.blocked(tile.x, tile.y)) best = tile;
    }
  }
  return { x: best.x, y: best.y };
}

/**
 * Where the player is after a step.
 * @param {World} world
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number, runs: boolean}} way On the screen.
 * @param {number} seconds
 */
export function stepped(world, from, way, seconds) {
  const along = world.toTile(way);
  const length = Math.hypot(along.x, along.y);
  if (length === 0) return from;
  const share = ((way.runs ? runningSpeed : walkingSpeed) * seconds) / length;
  const by = { x: along.x * share, y: along.y * share };
  // One who was put down at sea, far from any free tile, may go anywhere until they reach land.
  const to = { x: from.x + by.x, y: from.y + by.y };
  return world.blocked(from.x, from.y) && world.ground(to.x, to.y) ? to : world.slide(from, by);
}

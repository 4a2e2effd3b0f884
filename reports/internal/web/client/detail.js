// Grows grass, pebbles and other small things, as dress/detail does, and gives their sway and light.
import { below, mixed, named } from "./dice.js";
import { full, newDrift } from "./drift.js";
import { blockSize, newBox, overlap } from "./geometry.js";
/** @import {Ecotype, Index, Prop} from "./art.js" */
/** @import {Surface} from "./region.js" */
/** @import {Sprite} from "./sprite.js" */

/**
 * @typedef {object} Detail One small thing.
 * @property {Prop} prop
 * @property {Ecotype} ecotype
 * @property {number} x In tiles.
 * @property {number} y
 * @property {number} rank From 0 to below 1. A density setting keeps what ranks below it.
 *
 * @typedef {object} Soil What detail grows on.
 * @property {(x: number, y: number) => Surface} surfaceAt
 * @property {(x: number, y: number) => boolean} isCovered Whether a blocker or a floor leaves no room on a tile.
 */

/** An object looks for its ecotype at most this many tiles away. */
export const widestBlend = 8;

/** @type {(index: Index, props: Prop[], number: number) => (soil: Soil, x: number, y: number, grown: Detail[]) => void} */
function newGrower(index, props, number) {
  const ecotype = index.ecotypes[number];
  const seed = mixed(BigInt.asUintN(64, BigInt(index.seed)), 0n);
  const die = named(seed, ecotype.name);
  const strengthAt = ecotype.drift?.size ? newDrift(seed, ecotype.drift) : () => full;
  const blend = Math.floor(ecotype.blend * 256);
  const groundOf = (/** @type {number} */ prop) => Math.max(["land", "water", "rock"].indexOf(props[prop].on), 0);
  const choices = [0, 1, 2].map((ground) => (ecotype.props ?? []).filter(({ prop }) => groundOf(prop) === ground));
  const totals = choices.map((list) => list.reduce((sum, { weight }) => sum + weight, 0));

  /** @type {(ground: number, roll: bigint) => Prop} */
  function choose(ground, roll) {
    let left = below(roll, totals[ground]);
    let i = 0;
    while (left >= choices[ground][i].weight) left -= choices[ground][i++].weight;
    return props[choices[ground][i].prop];
  }

  return (soil, x, y, grown) => {
    const { bare, ground } = soil.surfaceAt(x, y);
    if (bare || !totals[ground] || soil.isCovered(x, y)) return;
    const density = Math.floor((Math.floor(ecotype.density * full) * strengthAt(x, y)) / full);
    if (density === 0) return;
    const tileDie = mixed(die, BigInt(x + y * 2 ** 32));
    for (let slot = 0; slot < density; slot += full) {
      const roll = mixed(tileDie, BigInt(slot));
      const bits = Number(BigInt.asIntN(32, roll));
      const rank = slot + (bits & 0xffff);
      if (rank >= density) continue;
      // These are in 256ths of a tile. Each object looks up its ecotype a little way off, which softens borders.
      const fineX = x * 256 + ((bits >> 16) & 255);
      const fineY = y * 256 + (bits >>> 24);
      const seenX = fineX - blend + below(mixed(roll, 0n), 2 * blend + 1);
      const seenY = fineY - blend + below(mixed(roll, 1n), 2 * blend + 1);
      if (!soil.surfaceAt(seenX >> 8, seenY >> 8).ecotypes.includes(number)) continue;
      grown.push({ prop: choose(ground, roll), ecotype, x: fineX / 256, y: fineY / 256, rank: rank / density });
    }
  };
}

/** @type {(index: Index, props: Prop[], soil: Soil) => (blockX: number, blockY: number) => Detail[]} */
export function newField(index, props, soil) {
  const growers = index.ecotypes.map((_, number) => newGrower(index, props, number));
  return (blockX, blockY) => {
    const left = blockX * blockSize;
    const top = blockY * blockSize;
    /** @type {Set<Surface>} */
    const around = new Set();
    for (let y = top - widestBlend; y < top + blockSize + widestBlend; y++) {
      for (let x = left - widestBlend; x < left + blockSize + widestBlend; x++) around.add(soil.surfaceAt(x, y));
    }
    const present = [...around].flatMap(({ ecotypes }) => ecotypes);
    /** @type {Detail[]} */
    const grown = [];
    for (const grow of growers.filter((_, number) => present.includes(number))) {
      for (let i = 0; i < blockSize * blockSize; i++) grow(soil, left + (i % blockSize), top + Math.floor(i / blockSize), grown);
    }
    return grown.sort((a, b) => a.rank - b.rank);
  };
}

/** The wind repeats after this many milliseconds. */
export const windLoop = 60000;

/** How far the wind bends things at a place and a time, from -1 to 1. @type {(x: number, y: number, clock: number) => number} */
export function sway(x, y, clock) {
  const turns = (2 * Math.PI * (clock % windLoop)) / windLoop;
  return 0.7 * Math.sin(15 * turns - 0.35 * x - 0.2 * y) + 0.3 * Math.sin(53 * turns + 1.7 * x - 2.3 * y);
}

/** @type {(x: number, y: number) => number} */
function tileNoise(x, y) {
  const hash = Math.imul(x, 0x9e3779b1) ^ Math.imul(y, 0x85ebca6b);
  return (Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> 24) / 255 - 0.5;
}

/** Smooth noise, from -0.5 to 0.5. @type {(x: number, y: number) => number} */
function ripple(x, y) {
  const left = Math.floor(x);
  const top = Math.floor(y);
  const across = (x - left) * (x - left) * (3 - 2 * (x - left));
  const down = (y - top) * (y - top) * (3 - 2 * (y - top));
  const upper = tileNoise(left, top) * (1 - across) + tileNoise(left + 1, top) * across;
  const lower = tileNoise(left, top + 1) * (1 - across) + tileNoise(left + 1, top + 1) * across;
  return upper * (1 - down) + lower * down;
}

/**
 * The light on a piece of detail, from 0 to 255: that of the ground, in the shadows of the statics that are drawn before it.
 * @param {Index} index
 * @param {Sprite} sprite
 * @param {Sprite[]} casters Statics that have a shadow.
 */
export function lightOn(index, sprite, casters) {
  const { x, y } = sprite.ground;
  let light = index.tiled_ground ? 1 : 0.95 + 0.1 * ripple(x * 0.23 + y * 0.11, y * 0.23 - x * 0.11) + 0.05 * ripple(x * 0.9 - y * 0.4, y * 0.9 + x * 0.4);
  const foot = newBox(sprite.x, sprite.y, sprite.x + 1, sprite.y + 1);
  let unshaded = 1;
  for (const caster of casters) {
    const shadow = caster.prop?.shadow;
    if (!shadow || (caster.layer === sprite.layer && caster.depth > sprite.depth)) continue;
    if (!overlap(caster.box, foot)) continue;
    const row = shadow.rows[Math.floor(((sprite.y - caster.y) / caster.scaleY - shadow.top) / index.shadow_cell)];
    const digit = row?.[Math.floor(((sprite.x - caster.x) / caster.scaleX - shadow.left) / index.shadow_cell)];
    if (digit) unshaded *= 1 - parseInt(digit, 16) / 16;
  }
  light = Math.min(light, 1) * unshaded;
  return 5 * Math.round(light * 51);
}

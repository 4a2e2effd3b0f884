// The sprites that never move, near the camera. They are kept sorted from frame to frame, a block of 8x8 tiles at a time.
import { boxOf } from "./art.js";
import { lightOn, widestBlend } from "./detail.js";
import { blockSize, eachSquare, keyOf, newBox, overlap, padded, pixelsOf, regionSize, tilesUnder, union } from "./geometry.js";
import { Lineup } from "./lineup.js";
import { blockIn } from "./region.js";
import { detailSprite, pieceSprite, staticSprite } from "./sprite.js";
/** @import {Page} from "./art.js" */
/** @import {Box} from "./geometry.js" */
/** @import {Region} from "./region.js" */
/** @import {Sprite} from "./sprite.js" */
/** @import {World} from "./world.js" */

/** @typedef {{sprites: Sprite[], box: Box, pages: Page[], isNear: boolean, askedAt: number}} Patch The statics of a block, or its detail. */

/** What is this many pixels from the view is made ready, and its pages are loaded. */
export const lookAhead = 192;
/** A patch goes within twice this many views of its last use. That is before its region does, so it cannot miss a change to a static. */
const keptTurns = 12;
/** Statics go before detail of the same depth, and both before what moves. */
export const turnsOfKind = 2 ** 45;

/** @param {Sprite[]} sprites @returns {Patch} */
function newPatch(sprites) {
  const pages = new Set(sprites.flatMap(({ prop, frame }) => prop?.frames ?? frame).map(({ page }) => page));
  return { sprites, box: union(sprites.map(({ box }) => box)), pages: [...pages], isNear: false, askedAt: 0 };
}

/** @type {(x: number, y: number) => Box} */
const tilesOfBlock = (x, y) => newBox(x * blockSize, y * blockSize, (x + 1) * blockSize, (y + 1) * blockSize);

/** @type {(box: Box, reach: Box) => Box} */
const within = (box, reach) => newBox(box.left - reach.right, box.top - reach.bottom, box.right - reach.left, box.bottom - reach.top);

export class Scenery {
  /** @type {Map<number, Patch>} */
  #statics = new Map();
  /** @type {Map<number, Patch>} */
  #detail = new Map();
  /** @type {Patch[]} */
  #near = [];
  #turn = 0;
  #spare = new Lineup();
  lineup = new Lineup();
  /** @type {Set<Page>} */
  pages = new Set();

  /** @param {World} world */
  constructor(world) {
    const { index, props } = world;
    this.world = world;
    /** How far any sprite lies from its anchor. It grows as regions with larger ones are loaded. */
    this.reach = newBox(0, 0, 0, 0);
    this.detailReach = union([this.reach, ...index.ecotypes.flatMap((ecotype) => ecotype.props ?? []).map(({ prop }) => props[prop].box)]);
  }

  /** @param {Region} region */
  notice({ statics, creatures, piecesByBlock }) {
    for (const { prop, scale, pinned } of statics) {
      this.widen(prop.box, scale);
      if (pinned?.frame) this.widen(padded(boxOf(pinned.frame), pinned.frame.height), 1);
    }
    for (const { props, height } of creatures) for (const { box } of props) this.widen(box, height / 100);
    for (const { frame } of piecesByBlock.flat()) this.widen(newBox(0, -frame.height, frame.width, frame.height), 0.5);
  }

  /** @param {Box} box @param {number} scale */
  widen({ left, top, right, bottom }, scale) {
    const { reach } = this;
    reach.right = Math.max(reach.right, -left * scale, right * scale);
    reach.left = -reach.right; // a sprite may be flipped
    reach.top = Math.min(reach.top, top * scale);
    reach.bottom = Math.max(reach.bottom, bottom * scale);
  }

  /** The tiles where a static may start whose sprite shows in some pixels. @param {Box} pixels */
  tilesReaching(pixels) {
    const { index } = this.world;
    const { left, top, right, bottom } = padded(tilesUnder(index, within(pixels, this.reach)), 1);
    return newBox(left - index.longest / 2, top - index.longest / 2, right, bottom);
  }

  /** @param {number} x @param {number} y */
  #staticsOf(x, y) {
    const patch = this.#statics.get(keyOf(x, y)) ?? this.#makeStatics(x, y);
    if (patch) patch.askedAt = this.#turn;
    return patch;
  }

  /** @param {number} x @param {number} y */
  #makeStatics(x, y) {
    const { index, regions } = this.world;
    const region = regions.get(keyOf(x >> 3, y >> 3));
    if (!region) return undefined;
    const shown = region.staticsByBlock[blockIn(x, y)].filter((s) => !s.hidden && !(s.pinned && !s.pinned.frame));
    const sprites = shown.map((s, i) => {
      const sprite = staticSprite(index, s);
      sprite.turn = (keyOf(x >> 3, y >> 3) * regionSize * regionSize + (s.y % regionSize) * regionSize + (s.x % regionSize)) * 256 + i;
      return sprite;
    });
    const patch = newPatch(sprites.concat((region.piecesByBlock[blockIn(x, y)] ?? []).map(pieceSprite)));
    this.#statics.set(keyOf(x, y), patch);
    return patch;
  }

  /** The detail of a block with its light, or nothing if the regions around it are not loaded. @param {number} x @param {number} y */
  litDetail(x, y) {
    const { world } = this;
    const tiles = tilesOfBlock(x, y);
    const pixels = padded(pixelsOf(world.index, tiles), 1);
    const around = this.tilesReaching(pixels);
    const ownRegion = world.regions.get(keyOf(x >> 3, y >> 3));
    if (!ownRegion || !world.knows(union([around, padded(tiles, widestBlend), ownRegion.tiles]))) return undefined;
    /** @type {Sprite[]} */
    const casters = [];
    eachSquare(around, world.area, blockSize, (column, row) => {
      for (const sprite of this.#staticsOf(column, row)?.sprites ?? []) if (sprite.prop?.shadow && overlap(sprite.box, pixels)) casters.push(sprite);
    });
    return world.grow(x, y).map((detail, i) => {
      const sprite = detailSprite(world.index, detail);
      sprite.tint = 0x010101 * lightOn(world.index, sprite, casters);
      sprite.turn = turnsOfKind + keyOf(x, y) * 65536 + i;
      return sprite;
    });
  }

  /** Adds the detail around a frame. Ahead of the view, only one block is grown each time. @param {Box} frame @param {Patch[]} near */
  #addDetail(frame, near) {
    const { index, area } = this.world;
    const needed = within(frame, this.detailReach);
    const ahead = padded(needed, lookAhead);
    let grown = 0;
    eachSquare(tilesUnder(index, ahead), area, blockSize, (x, y) => {
      let patch = this.#detail.get(keyOf(x, y));
      if (!patch) {
        const pixels = pixelsOf(index, tilesOfBlock(x, y));
        const sprites = overlap(pixels, grown === 0 ? ahead : needed) ? this.litDetail(x, y) : undefined;
        if (!sprites) return;
        patch = newPatch(sprites);
        this.#detail.set(keyOf(x, y), patch);
        grown++;
      }
      patch.askedAt = this.#turn;
      if (overlap(patch.box, ahead)) near.push(patch);
    });
  }

  /** @param {Box} frame @param {boolean} withDetail */
  update(frame, withDetail) {
    this.#turn++;
    const ahead = padded(frame, lookAhead);
    /** @type {Patch[]} */
    const near = [];
    eachSquare(this.tilesReaching(ahead), this.world.area, blockSize, (x, y) => {
      const patch = this.#staticsOf(x, y);
      if (patch && overlap(patch.box, ahead)) near.push(patch);
    });
    if (withDetail && this.world.index.ecotypes.length > 0) this.#addDetail(frame, near);
    if (near.length !== this.#near.length || near.some(({ isNear }) => !isNear)) this.#change(near);
    if (this.#turn % keptTurns === 0) this.#sweep();
  }

  #sweep() {
    for (const patches of [this.#statics, this.#detail]) {
      for (const [key, { askedAt }] of patches) if (this.#turn - askedAt >= keptTurns) patches.delete(key);
    }
  }

  /** @param {Patch[]} near */
  #change(near) {
    const added = near.filter(({ isNear }) => !isNear).flatMap(({ sprites }) => sprites);
    for (const patch of this.#near) patch.isNear = false;
    for (const patch of near) patch.isNear = true;
    const hasLeft = this.#near.some(({ isNear }) => !isNear);
    for (const patch of this.#near) if (!patch.isNear) for (const sprite of patch.sprites) sprite.isNear = false;
    for (const sprite of added) sprite.isNear = true;
    const old = this.lineup;
    this.lineup = this.#spare.refill(old, (i) => !hasLeft || old.sprites[i].isNear, added);
    this.#spare = old;
    this.pages = new Set(near.flatMap(({ pages }) => pages));
    this.#near = near;
  }

  /** Has the sprites made again that a change to a static can alter: its own block's, and the detail that it may shade. @param {Sprite} sprite */
  forget({ static: s, box }) {
    if (!s) return;
    const { index, area } = this.world;
    this.#statics.delete(keyOf(s.x >> 3, s.y >> 3));
    const tiles = union([tilesUnder(index, box), newBox(s.x, s.y, s.x + s.w, s.y + s.h)]);
    eachSquare(tiles, area, blockSize, (x, y) => this.#detail.delete(keyOf(x, y)));
  }
}

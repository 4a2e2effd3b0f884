// One picture to draw, and the ground that it rises from.
import { boxOf } from "./art.js";
import { newBox, project, rounded } from "./geometry.js";
/** @import {Frame, Prop} from "./art.js" */
/** @import {Detail} from "./detail.js" */
/** @import {Box, Point, Projection} from "./geometry.js" */
/** @import {Creature, Piece, Static} from "./region.js" */
/** @import {Pose} from "./routine.js" */

/**
 * @typedef {{x: number, y: number, frame: Frame, flip?: boolean}} Walker Something of your own, such as the player. x and y are in tiles.
 */

/** Sprites are drawn layer by layer, except that what stands is woven in among the map's own pieces. */
export const layers = { mapGround: 0, lying: 1, standing: 2, mapPieces: 3, mapRoofs: 4 };

export class Sprite {
  /** @param {Frame} frame @param {number} x @param {number} y */
  constructor(frame, x, y) {
    this.frame = frame;
    /** The pixel of the anchor. The frame's corner is `frame.left` and `frame.top` from it, before scaling. */
    this.x = x;
    this.y = y;
    /** It is negative for a flipped sprite. */
    this.scaleX = 1;
    this.scaleY = 1;
    /** As 0xRRGGBB. For detail it is the light. */
    this.tint = 0xffffff;
    /** The wind moves each pixel to the right by this share of its height above the anchor. */
    this.bend = 0;
    /** @type {Prop | null} */
    this.prop = null;
    /** @type {Static | null} At most one of these four says what the sprite shows. A map's own tile has none. */
    this.static = null;
    /** @type {Detail | null} */
    this.detail = null;
    /** @type {Creature | null} */
    this.creature = null;
    /** @type {Walker | null} */
    this.walker = null;
    /** @type {Pose | null} */
    this.pose = null;

    /** The pixels that it covers when it stands upright. */
    this.box = newBox(0, 0, 0, 0);
    /** @type {Point} The place of the anchor, in tiles. */
    this.ground = nowhere;
    /** The ground that it rises from, in sixteenths of a tile. */
    this.base = noBase;
    this.isLong = false;
    this.layer = layers.standing;
    this.depth = 0;
    /** It orders sprites of one depth. */
    this.turn = 0;
    /** @type {Sprite[] | null} The slices of a stack. They are made when it first comes into view. */
    this.slices = null;
    this.isNear = false;
    /** @type {Detail["ecotype"] | null} It is set for detail that the wind moves. */
    this.swayingIn = null;
    /** Detail's place, in 256ths of a tile. Whole numbers are stored in the sprite itself, which makes a frame faster. */
    this.fineX = 0;
    this.fineY = 0;
  }

  /** The anchor as a share of the frame's size, as engines take it. */
  get originX() { return -this.frame.left / this.frame.width; }
  get originY() { return -this.frame.top / this.frame.height; }

  /** Sets the pixels that it covers, from those around the anchor at full size. @param {Box} own */
  cover(own) {
    const first = this.x + rounded(own.left * this.scaleX);
    const last = this.x + rounded(own.right * this.scaleX);
    this.box = newBox(Math.min(first, last), this.y + rounded(own.top * this.scaleY), Math.max(first, last), this.y + rounded(own.bottom * this.scaleY));
  }

  /** @param {Projection} projection @param {Box} base */
  riseFrom({ isometric }, base) {
    this.base = base;
    this.depth = isometric ? base.left + base.right + base.top + base.bottom : base.bottom;
  }
}

const nowhere = { x: 0, y: 0 };
const noBase = newBox(0, 0, 0, 0);
/** A base is this many sixteenths smaller than its footprint, on each side. */
const baseInset = 6;

/** @type {(projection: Projection, frame: Frame, x: number, y: number) => Sprite} */
function standingAt(projection, frame, x, y) {
  const pixel = project(projection, x, y);
  const sprite = new Sprite(frame, rounded(pixel.x), rounded(pixel.y));
  sprite.ground = { x, y };
  return sprite;
}

/** A wall's base is a line along its side. @param {Static} s */
function baseOf({ x, y, w, h, edges, offsetX, offsetY }) {
  const left = 16 * x;
  const top = 16 * y;
  const right = 16 * (x + w);
  const bottom = 16 * (y + h);
  if (edges === 0) return newBox(left + baseInset + offsetX, top + baseInset + offsetY, right - baseInset + offsetX, bottom - baseInset + offsetY);
  const base = newBox(left, top, right, bottom);
  if (edges & 1) base.top = bottom - 1;
  else if (edges & 4) base.bottom = top + 1;
  if (edges & 2) base.left = right - 1;
  else if (edges & 8) base.right = left + 1;
  return base;
}

/** @type {(projection: Projection, s: Static) => Sprite} */
export function staticSprite(projection, s) {
  const sprite = standingAt(projection, s.prop.frames[0], s.x + s.w / 2 + s.offsetX / 16, s.y + s.h / 2 + s.offsetY / 16);
  sprite.static = s;
  sprite.riseFrom(projection, baseOf(s));
  sprite.isLong = s.w > 1 || s.h > 1;
  sprite.layer = (s.flat || s.deck) && s.edges === 0 ? layers.lying : layers.standing;
  if (s.pinned?.frame && s.prop === s.kind.prop) {
    sprite.frame = s.pinned.frame;
    sprite.x = s.pinned.x;
    sprite.y = s.pinned.y;
    sprite.cover(boxOf(sprite.frame));
    return sprite;
  }
  sprite.prop = s.prop;
  sprite.scaleX = s.flip ? -s.scale : s.scale;
  sprite.scaleY = s.scale;
  sprite.tint = s.tint;
  sprite.cover(s.prop.box);
  return sprite;
}

/** The sprite of something small at a point, such as a creature. @type {(projection: Projection, frame: Frame, x: number, y: number) => Sprite} */
export function smallSprite(projection, frame, x, y) {
  const sprite = standingAt(projection, frame, x, y);
  const left = Math.floor(16 * x) - 8 + baseInset;
  const top = Math.floor(16 * y) - 8 + baseInset;
  sprite.riseFrom(projection, newBox(left, top, left + 16 - 2 * baseInset, top + 16 - 2 * baseInset));
  return sprite;
}

/** @type {(projection: Projection, detail: Detail) => Sprite} */
export function detailSprite(projection, detail) {
  const sprite = smallSprite(projection, detail.prop.frames[0], Math.floor(16 * detail.x) / 16, Math.floor(16 * detail.y) / 16);
  sprite.detail = detail;
  sprite.prop = detail.prop;
  sprite.swayingIn = detail.ecotype.sway > 0 ? detail.ecotype : null;
  sprite.fineX = (256 * detail.x) | 0;
  sprite.fineY = (256 * detail.y) | 0;
  sprite.cover(detail.prop.box);
  return sprite;
}

/** @param {Piece} piece */
export function pieceSprite({ frame, layer, turn, x, y, foot }) {
  const sprite = new Sprite(frame, x, y);
  sprite.layer = layer;
  sprite.turn = turn;
  sprite.base = newBox(0, foot, 0, foot); // for a piece it is a row of pixels
  sprite.cover(boxOf(frame));
  return sprite;
}

/**
 * The slices of a stack, lowest first.
 * @param {Sprite} sprite
 * @param {Prop} prop
 * @param {Point} lean How far the stack moves over for each pixel of its height.
 */
export function slicesOf(sprite, { frames, stack = 0 }, lean) {
  sprite.slices ??= frames.map((frame) => Object.assign(new Sprite(frame, 0, 0), sprite, { frame }));
  sprite.slices.forEach((slice, i) => {
    const height = Math.round(i * stack) * sprite.scaleY;
    slice.x = sprite.x + height * lean.x;
    slice.y = sprite.y + height * (lean.y - 1);
  });
  return sprite.slices;
}

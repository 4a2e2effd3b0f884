// Puts sprites in order from back to front, as `bake render` does.
import { overlap } from "./geometry.js";
import { layers } from "./sprite.js";
/** @import {Box} from "./geometry.js" */
/** @import {Sprite} from "./sprite.js" */

/** @type {(a: Sprite, b: Sprite) => number} */
export const byDepth = (a, b) => a.layer - b.layer || a.depth - b.depth || a.turn - b.turn;

/** Finds what is near a box, by the squares of 128 pixels that both touch. */
class Grid {
  /** @param {Box} frame */
  constructor(frame) {
    this.left = frame.left >> 7;
    this.top = frame.top >> 7;
    this.right = frame.right >> 7;
    this.bottom = frame.bottom >> 7;
    this.wide = this.right - this.left + 1;
    /** @type {number[][]} */
    this.cells = [];
    for (let i = this.wide * (this.bottom - this.top + 1); i > 0; i--) this.cells.push([]);
  }

  /** @param {Box} box @param {(cell: number[], item: number) => void} visit @param {number} item */
  each(box, visit, item) {
    const left = Math.max(box.left >> 7, this.left);
    const right = Math.min(box.right >> 7, this.right);
    const bottom = Math.min(box.bottom >> 7, this.bottom);
    for (let y = Math.max(box.top >> 7, this.top); y <= bottom; y++) {
      for (let x = left; x <= right; x++) visit(this.cells[(y - this.top) * this.wide + x - this.left], item);
    }
  }
}

/** @type {(cell: number[], item: number) => void} */
const addToCell = (cell, item) => void cell.push(item);

/** @type {(a: Box, b: Box) => boolean} */
const isBehind = (a, b) => (a.right <= b.left || a.bottom <= b.top) && b.right > a.left && b.bottom > a.top;

/**
 * No one depth is right for a long house in an isometric view. So this topological sort draws each sprite
 * only after those that it overlaps and stands in front of.
 * @type {(sprites: Sprite[], frame: Box) => Sprite[]}
 */
function aroundLongThings(sprites, frame) {
  if (!sprites.some(({ isLong }) => isLong)) return sprites;
  const all = new Grid(frame);
  const long = new Grid(frame);
  sprites.forEach(({ box, isLong }, i) => {
    all.each(box, addToCell, i);
    if (isLong) long.each(box, addToCell, i);
  });
  const met = new Uint8Array(sprites.length);
  /** @type {Sprite[]} */
  const ordered = [];

  /** @type {(cell: number[], i: number) => void} */
  function drawThoseBehind(cell, i) {
    const sprite = sprites[i];
    for (const k of cell) {
      if (met[k] || !overlap(sprites[k].box, sprite.box)) continue;
      if (sprite.isLong || sprites[k].isLong ? isBehind(sprites[k].base, sprite.base) : k < i) draw(k, all);
    }
  }

  /** @type {(i: number, rivals: Grid) => void} */
  function draw(i, rivals) {
    met[i] = 1;
    rivals.each(sprites[i].box, drawThoseBehind, i);
    ordered.push(sprites[i]);
  }

  // A small sprite that comes in its turn can only be in front of long things, since all earlier ones are drawn.
  for (let i = 0; i < sprites.length; i++) if (!met[i]) draw(i, sprites[i].isLong ? all : long);
  return ordered;
}

/**
 * The map's own pieces keep their order. Each sprite goes just after the last piece or sprite that it overlaps and stands before.
 * @type {(standing: Sprite[], pieces: Sprite[], frame: Box) => Sprite[]}
 */
function amongPieces(standing, pieces, frame) {
  if (pieces.length === 0) return standing;
  const all = [...pieces, ...standing];
  const turns = all.map((_, i) => (i < pieces.length ? i + 1 : 0));
  const grid = new Grid(frame);
  /** @type {(cell: number[], i: number) => void} */
  function follow(cell, i) {
    for (const k of cell) {
      const isEarlier = k >= pieces.length || all[k].base.bottom <= all[i].y;
      if (isEarlier && overlap(all[k].box, all[i].box)) turns[i] = Math.max(turns[i], turns[k]);
    }
  }
  all.forEach(({ box }, i) => {
    if (i >= pieces.length) grid.each(box, follow, i);
    grid.each(box, addToCell, i);
  });
  return [...all.keys()].sort((a, b) => turns[a] - turns[b] || a - b).map((i) => all[i]);
}

/** Takes sprites that are sorted by depth. @type {(sprites: Sprite[], frame: Box, isometric: boolean) => Sprite[]} */
export function inDrawingOrder(sprites, frame, isometric) {
  /** @param {number} wanted */
  function start(wanted) {
    return sprites.findLastIndex(({ layer }) => layer < wanted) + 1;
  }
  const first = start(layers.standing);
  const firstPiece = start(layers.mapPieces);
  const firstRoof = start(layers.mapRoofs);
  const standing = sprites.slice(first, firstPiece);
  const fixed = isometric ? aroundLongThings(standing, frame) : standing;
  return sprites.slice(0, first).concat(amongPieces(fixed, sprites.slice(firstPiece, firstRoof), frame), sprites.slice(firstRoof));
}

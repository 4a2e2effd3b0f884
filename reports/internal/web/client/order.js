// Puts sprites in order from back to front, as `bake render` does.
import { eachSquare, keyOf, overlap } from "./geometry.js";
import { layers } from "./sprite.js";
/** @import {Index} from "./art.js" */
/** @import {Box} from "./geometry.js" */
/** @import {Lineup} from "./lineup.js" */
/** @import {Sprite} from "./sprite.js" */

/** @type {(a: Box, b: Box) => boolean} */
const isBehind = (a, b) => (a.right <= b.left || a.bottom <= b.top) && b.right > a.left && b.bottom > a.top;

/** Sprites in order of depth, by the columns of 128 pixels that they touch. */
class Columns {
  /** @param {Lineup} lineup @param {Box} frame */
  constructor(lineup, frame) {
    this.lineup = lineup;
    this.left = frame.left >> 7;
    this.right = frame.right >> 7;
    /** Each list has sprites, and `start` is where those begin that may not be drawn yet. */
    this.lists = Array.from({ length: this.right - this.left + 1 }, () => ({ start: 0, items: /** @type {number[]} */ ([]) }));
  }

  /** @param {number} i */
  first(i) { return Math.max(this.lineup.left(i) >> 7, this.left) - this.left; }

  /** @param {number} i */
  last(i) { return Math.min(this.lineup.right(i) >> 7, this.right) - this.left; }

  /** @param {number} i */
  add(i) {
    for (let column = this.first(i); column <= this.last(i); column++) this.lists[column].items.push(i);
  }
}

/**
 * No one depth is right for a long house in an isometric view. So this topological sort draws each sprite
 * only after those that it overlaps and stands in front of.
 * @param {Lineup} lineup
 * @param {number} first The standing sprites are those from first up to end.
 * @param {number} end
 * @param {Box} frame
 */
function aroundLongThings(lineup, first, end, frame) {
  const { sprites } = lineup;
  const all = new Columns(lineup, frame);
  const longs = new Columns(lineup, frame);
  // No sprite can be behind another whose depth is less than its own by more than this.
  let slack = 32;
  for (let i = first; i < end; i++) {
    all.add(i);
    if (!lineup.isLong(i)) continue;
    const { left, top, right, bottom } = sprites[i].base;
    longs.add(i);
    slack = Math.max(slack, 2 * (right - left), 2 * (bottom - top));
  }
  const met = new Uint8Array(end);
  /** @type {Sprite[]} */
  const ordered = [];

  /** @type {(k: number, i: number) => boolean} */
  function goesBefore(k, i) {
    if (met[k] || !lineup.overlap(k, i)) return false;
    return lineup.isLong(i) || lineup.isLong(k) ? isBehind(sprites[k].base, sprites[i].base) : k < i;
  }

  /** @type {(i: number, rivals: Columns) => void} */
  function draw(i, rivals) {
    met[i] = 1;
    const deepest = lineup.depth(i) + slack;
    for (let column = rivals.first(i); column <= rivals.last(i); column++) {
      const list = rivals.lists[column];
      const { items } = list;
      while (list.start < items.length && met[items[list.start]]) list.start++;
      for (let n = list.start; n < items.length && lineup.depth(items[n]) <= deepest; n++) if (goesBefore(items[n], i)) draw(items[n], all);
    }
    ordered.push(sprites[i]);
  }

  // A small sprite that comes in its turn can only be in front of long ones, since all earlier sprites are drawn.
  for (let i = first; i < end; i++) if (!met[i]) draw(i, lineup.isLong(i) ? all : longs);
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
  /** @type {Map<number, number[]>} The sprites so far, by the squares of 128 pixels that they touch. */
  const squares = new Map();
  all.forEach(({ box, y }, i) => {
    eachSquare(box, frame, 128, (column, row) => {
      const earlier = squares.get(keyOf(column, row)) ?? [];
      for (const k of i < pieces.length ? [] : earlier) {
        const isFurtherBack = k >= pieces.length || all[k].base.bottom <= y;
        if (isFurtherBack && overlap(all[k].box, box)) turns[i] = Math.max(turns[i], turns[k]);
      }
      if (earlier.push(i) === 1) squares.set(keyOf(column, row), earlier);
    });
  });
  return [...all.keys()].sort((a, b) => turns[a] - turns[b] || a - b).map((i) => all[i]);
}

/** @type {(lineup: Lineup, frame: Box, index: Index) => Sprite[]} */
export function inDrawingOrder(lineup, frame, { isometric }) {
  const { sprites } = lineup;
  const first = lineup.firstWhere(({ layer }) => layer >= layers.standing);
  const firstPiece = lineup.firstWhere(({ layer }) => layer >= layers.mapPieces);
  const firstRoof = lineup.firstWhere(({ layer }) => layer >= layers.mapRoofs);
  const standing = isometric ? aroundLongThings(lineup, first, firstPiece, frame) : sprites.slice(first, firstPiece);
  return sprites.slice(0, first).concat(amongPieces(standing, sprites.slice(firstPiece, firstRoof), frame), sprites.slice(firstRoof));
}

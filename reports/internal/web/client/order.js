// Puts sprites in order from back to front, as `bake render` does.
import { eachSquare, keyOf, overlap } from "./geometry.js";
import { layers } from "./sprite.js";
/** @import {Index} from "./art.js" */
/** @import {Box} from "./geometry.js" */
/** @import {Lineup} from "./lineup.js" */
/** @import {Sprite} from "./sprite.js" */

/** @type {(a: Box, b: Box) => boolean} */
const isBehind = (a, b) => (a.right <= b.left || a.bottom <= b.top) && b.right > a.left && b.bottom > a.top;

/**
 * No one depth is right for a long house in an isometric view. So this topological sort draws each sprite
 * only after those that it overlaps and stands in front of.
 * @param {Lineup} lineup
 * @param {number} first The standing sprites are those from first up to end.
 * @param {number} end
 */
function aroundLongThings(lineup, first, end) {
  const { sprites } = lineup;
  /** @type {number[]} */
  const longs = [];
  // No sprite can be behind another whose depth is less than its own by more than this.
  let slack = 0;
  for (let i = first; i < end; i++) {
    if (!lineup.isLong(i)) continue;
    const { left, top, right, bottom } = sprites[i].base;
    longs.push(i);
    slack = Math.max(slack, 2 * (right - left), 2 * (bottom - top), 32);
  }
  const met = new Uint8Array(end);
  /** @type {Sprite[]} */
  const ordered = [];

  /** @type {(k: number, i: number) => boolean} */
  function goesBefore(k, i) {
    if (met[k] || !lineup.overlap(k, i)) return false;
    return lineup.isLong(i) || lineup.isLong(k) ? isBehind(sprites[k].base, sprites[i].base) : k < i;
  }

  /** All sprites before `from` are drawn already. @type {(i: number, from: number) => void} */
  function draw(i, from) {
    met[i] = 1;
    const deepest = lineup.depth(i) + slack;
    for (let k = from; k < end && lineup.depth(k) <= deepest; k++) if (goesBefore(k, i)) draw(k, from);
    ordered.push(sprites[i]);
  }

  let nextLong = 0;
  for (let i = first; i < end; i++) {
    if (longs[nextLong] === i) {
      nextLong++;
      if (!met[i]) draw(i, i);
    }
    if (met[i]) continue;
    // A small sprite that comes in its turn can only be in front of long ones.
    met[i] = 1;
    const deepest = lineup.depth(i) + slack;
    for (let n = nextLong; n < longs.length && lineup.depth(longs[n]) <= deepest; n++) if (goesBefore(longs[n], i)) draw(longs[n], i);
    ordered.push(sprites[i]);
  }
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
  const standing = isometric ? aroundLongThings(lineup, first, firstPiece) : sprites.slice(first, firstPiece);
  return sprites.slice(0, first).concat(amongPieces(standing, sprites.slice(firstPiece, firstRoof), frame), sprites.slice(firstRoof));
}

// Sprites in order of depth. Their boxes are also kept in one typed array, since a frame looks at thousands of them.
import { overlap, padded } from "./geometry.js";
/** @import {Box} from "./geometry.js" */
/** @import {Sprite} from "./sprite.js" */

/** @type {(a: Sprite, b: Sprite) => number} */
export const byDepth = (a, b) => a.layer - b.layer || a.depth - b.depth || a.turn - b.turn;

/** The numbers of one sprite are its left, top, right, bottom, depth and traits. */
const stride = 6;
const trait = { long: 1, stack: 2 };

export class Lineup {
  /** @type {Sprite[]} */
  sprites = [];
  #numbers = new Int32Array(0);

  /** @param {number} count */
  #reset(count) {
    this.sprites = [];
    if (this.#numbers.length < count * stride) this.#numbers = new Int32Array(2 * count * stride);
  }

  /** @param {Sprite} sprite */
  #add(sprite) {
    const { box, depth, isLong, prop } = sprite;
    const at = (this.sprites.push(sprite) - 1) * stride;
    this.#numbers[at] = box.left;
    this.#numbers[at + 1] = box.top;
    this.#numbers[at + 2] = box.right;
    this.#numbers[at + 3] = box.bottom;
    this.#numbers[at + 4] = depth;
    this.#numbers[at + 5] = (isLong ? trait.long : 0) | (prop?.stack ? trait.stack : 0);
  }

  /** @param {Lineup} from @param {number} i */
  #copy(from, i) {
    const at = (this.sprites.push(from.sprites[i]) - 1) * stride;
    for (let k = 0; k < stride; k++) this.#numbers[at + k] = from.#numbers[i * stride + k];
  }

  /** Drops some sprites, and adds others. @param {Lineup} from @param {(i: number) => boolean} keeps @param {Sprite[]} added */
  refill(from, keeps, added) {
    this.#reset(from.sprites.length + added.length);
    let i = 0;
    for (const sprite of added.sort(byDepth)) {
      for (const end = from.firstWhere((other) => byDepth(other, sprite) > 0, i); i < end; i++) if (keeps(i)) this.#copy(from, i);
      this.#add(sprite);
    }
    for (; i < from.sprites.length; i++) if (keeps(i)) this.#copy(from, i);
    return this;
  }

  /** A binary search. The test must fail up to some place, and hold from there on. @param {(sprite: Sprite) => boolean} holds */
  firstWhere(holds, from = 0) {
    let low = from;
    let high = this.sprites.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (holds(this.sprites[middle])) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** Whether a sprite can show in a frame. A stack can lean into it. @param {number} i @param {Box} frame @param {number} lean */
  shows(i, frame, lean) {
    const n = this.#numbers;
    const at = i * stride;
    if (n[at + 5] & trait.stack) return overlap(this.sprites[i].box, padded(frame, 2 * Math.abs(lean) * (n[at + 3] - n[at + 1])));
    return n[at] < frame.right && frame.left < n[at + 2] && n[at + 1] < frame.bottom && frame.top < n[at + 3];
  }

  /** @param {number} i @param {number} k */
  overlap(i, k) {
    const n = this.#numbers;
    const a = i * stride;
    const b = k * stride;
    return n[a] < n[b + 2] && n[b] < n[a + 2] && n[a + 1] < n[b + 3] && n[b + 1] < n[a + 3];
  }

  /** @param {number} i */
  left(i) { return this.#numbers[i * stride]; }

  /** @param {number} i */
  right(i) { return this.#numbers[i * stride + 2]; }

  /** @param {number} i */
  depth(i) { return this.#numbers[i * stride + 4]; }

  /** @param {number} i */
  isLong(i) { return (this.#numbers[i * stride + 5] & trait.long) > 0; }
}

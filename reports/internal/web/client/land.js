// The regions that are loaded, and what they say of each tile.
import { blockSize, eachSquare, keyOf, newBox, overlap, padded, regionSize, ways } from "./geometry.js";
import { blockIn, tileIn } from "./region.js";
/** @import {Index} from "./art.js" */
/** @import {Box, Point} from "./geometry.js" */
/** @import {Ground, Region, Static, Surface} from "./region.js" */
/** @import {Shelf} from "./stream.js" */

/** The marks of a tile. Its low four bits are its blocked sides. */
const marked = { deck: 16, blocks: 32, covered: 64 };

/** @type {Surface} */
const barren = { ecotypes: [], ground: 0, bare: true };

export class Land {
  /** @param {Index} index @param {Shelf<number, Region>} regions */
  constructor(index, regions) {
    const [x, y, width, height] = index.area;
    /** All that world.json says. */
    this.index = index;
    /** The tiles that were exported. */
    this.area = newBox(x, y, x + width, y + height);
    this.regions = regions;
  }

  /** @param {number} x @param {number} y */
  regionAt(x, y) {
    const { left, top, right, bottom } = this.area;
    return x >= left && x < right && y >= top && y < bottom ? this.regions.get(keyOf(x >> 6, y >> 6)) : undefined;
  }

  /** Whether all regions are loaded that have a say about some tiles. @param {Box} tiles */
  knows(tiles) {
    let known = true;
    eachSquare(this.#reaching(tiles), this.area, regionSize, (x, y) => (known &&= this.regions.get(keyOf(x, y)) !== undefined));
    return known;
  }

  /** The tiles where a footprint may start that reaches into some tiles. @param {Box} tiles */
  #reaching({ left, top, right, bottom }) {
    return newBox(left - this.index.longest + 1, top - this.index.longest + 1, right, bottom);
  }

  /** The loaded statics whose footprints overlap some tiles, without the hidden ones. @param {Box} tiles */
  staticsIn(tiles) {
    /** @type {Static[]} */
    const found = [];
    eachSquare(this.#reaching(tiles), this.area, blockSize, (x, y) => {
      for (const s of this.regions.get(keyOf(x >> 3, y >> 3))?.staticsByBlock[blockIn(x, y)] ?? []) {
        if (!s.hidden && overlap(newBox(s.x, s.y, s.x + s.w, s.y + s.h), tiles)) found.push(s);
      }
    });
    return found;
  }

  /** @param {Region} region */
  #mark({ tiles, painted }) {
    const marks = new Uint8Array(regionSize * regionSize);
    for (const { x, y, w, h, edges, deck, blocks, covers } of this.staticsIn(tiles)) {
      const whole = (deck ? marked.deck : 0) | (blocks ? marked.blocks : 0) | (covers ? marked.covered : 0);
      if (!whole && !edges) continue;
      eachSquare(newBox(x, y, x + w, y + h), tiles, 1, (column, row) => {
        const outerSides = (row === y + h - 1 ? 1 : 0) | (column === x + w - 1 ? 2 : 0) | (row === y ? 4 : 0) | (column === x ? 8 : 0);
        marks[tileIn(column, row)] |= whole | (edges & outerSides);
      });
    }
    for (const [tile, own] of painted) marks[tile] = (marks[tile] & marked.covered) | own;
    return marks;
  }

  /** A tile that is not loaded yet counts as blocked. @param {number} x @param {number} y */
  #marksAt(x, y) {
    const region = this.regionAt(x, y);
    if (region && !region.marks && this.knows(region.tiles)) region.marks = this.#mark(region);
    return region?.marks ? region.marks[tileIn(x, y)] : marked.blocks;
  }

  /** Has the marks of some tiles worked out again. @param {Box} tiles */
  unmark(tiles) {
    for (const region of this.regions.values()) if (overlap(region.tiles, tiles)) region.marks = null;
  }

  /** @param {number} x @param {number} y */
  surfaceAt(x, y) {
    const region = x >= 0 && y >= 0 ? this.regions.get(keyOf(x >> 6, y >> 6)) : undefined;
    return region?.surfaces[region.surfacePlane[tileIn(x, y)]] ?? barren;
  }

  /** @param {number} x @param {number} y */
  isCovered(x, y) { return !this.regionAt(x, y) || (this.#marksAt(x, y) & marked.covered) > 0; }

  // The rest takes any point of a tile.

  /** @param {number} x @param {number} y @returns {Ground | undefined} */
  ground(x, y) {
    const region = this.regionAt(x, y);
    return region?.grounds[region.groundPlane[tileIn(x | 0, y | 0)]];
  }

  /** The ground's height level. @param {number} x @param {number} y */
  height(x, y) { return this.regionAt(x, y)?.levelPlane[tileIn(x | 0, y | 0)] ?? 0; }

  /** The sound tag of a tile, or "". @param {number} x @param {number} y */
  footstep(x, y) {
    const tags = this.surfaceAt(Math.floor(x), Math.floor(y)).ecotypes.map((number) => this.index.ecotypes[number].footstep);
    return tags.find(Boolean) ?? "";
  }

  /** Whether a bridge or a pier lies on a tile. @param {number} x @param {number} y */
  deck(x, y) { return (this.#marksAt(Math.floor(x), Math.floor(y)) & marked.deck) > 0; }

  /** Whether nobody can stand on a tile. @param {number} x @param {number} y */
  blocked(x, y) {
    const marks = this.#marksAt(Math.floor(x), Math.floor(y));
    const ground = this.ground(x, y);
    return (marks & marked.blocks) > 0 || !((marks & marked.deck) > 0 || (ground?.ground === "land" && !ground.solid));
  }

  /** Has the bit 1 << facing for each side of a tile that a fence or a wall closes. @param {number} x @param {number} y */
  edges(x, y) {
    const column = Math.floor(x);
    const row = Math.floor(y);
    const fromNeighbour = ways.map((way, facing) => ((this.#marksAt(column + way.x, row + way.y) >> (facing ^ 2)) & 1) << facing);
    return fromNeighbour.reduce((sides, side) => sides | side, this.#marksAt(column, row) & 15);
  }

  /** Whether one can walk from a tile to the next. @param {number} x @param {number} y @param {number} facing */
  canStep(x, y, facing) {
    return !((this.edges(x, y) >> facing) & 1) && !this.blocked(x + ways[facing].x, y + ways[facing].y);
  }

  /**
   * Moves a square body as far as it can go, and slides it along what is in its way.
   * @param {Point} from In tiles.
   * @param {Point} by
   * @param {number} [radius] Half of the body's side. It is below half a tile.
   */
  slide(from, by, radius = 0.2) {
    const at = { x: from.x, y: from.y };
    const steps = Math.ceil(Math.hypot(by.x, by.y) / 0.25);
    for (let i = 0; i < steps; i++) {
      at.x = this.#advance(at, "x", by.x / steps, radius);
      at.y = this.#advance(at, "y", by.y / steps, radius);
    }
    return at;
  }

  /** @param {Point} at @param {"x" | "y"} axis @param {number} distance @param {number} radius */
  #advance(at, axis, distance, radius) {
    const sign = Math.sign(distance);
    const front = Math.floor(at[axis] + sign * radius);
    if (front === Math.floor(at[axis] + sign * radius + distance)) return at[axis] + distance;
    const facing = ways.findIndex((way) => way[axis] === sign);
    const body = padded(newBox(at.x, at.y, at.x, at.y), radius);
    const first = axis === "x" ? { x: front, y: body.top } : { x: body.left, y: front };
    const second = axis === "x" ? { x: front, y: body.bottom } : { x: body.right, y: front };
    // A body that lies across two tiles must not run onto the end of a fence between them.
    const isAstride = Math.floor(first.x) !== Math.floor(second.x) || Math.floor(first.y) !== Math.floor(second.y);
    const meetsEnd = isAstride && !this.canStep(first.x + ways[facing].x, first.y + ways[facing].y, axis === "x" ? 0 : 1);
    const isFree = !meetsEnd && this.canStep(first.x, first.y, facing) && this.canStep(second.x, second.y, facing);
    return isFree ? at[axis] + distance : front + 0.5 + sign * (0.499 - radius);
  }
}

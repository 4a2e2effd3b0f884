// Decodes one region of 64x64 tiles. The manual's page on the web module describes the bytes.
import { utf8 } from "./dice.js";
import { blockSize, newBox, regionSize, union } from "./geometry.js";
import { unit } from "./routine.js";
/** @import {Frame, Index, Prop, Rule} from "./art.js" */
/** @import {Box} from "./geometry.js" */
/** @import {Routine, Step} from "./routine.js" */

/**
 * @typedef {{ecotypes: number[], ground: number, bare: boolean}} Surface What a tile offers to detail.
 *
 * @typedef {object} Ground What the world has on a tile, without the statics.
 * @property {string} terrain
 * @property {string} ground "land", "water" or "rock".
 * @property {number} colour As 0xRRGGBB.
 * @property {boolean} path
 * @property {boolean} paved
 * @property {boolean} solid A building or the map's own collision is there.
 *
 * @typedef {object} Creature
 * @property {string} id
 * @property {string} party Those of one party share a home.
 * @property {Rule} rule
 * @property {Prop[]} props By facing.
 * @property {[number, number]} home
 * @property {number} height Scales its sprite, in hundredths.
 * @property {string} name
 * @property {Record<string, string>} looks
 * @property {Routine} routine
 * @property {Box} haunt The tiles around its route.
 *
 * @typedef {{prop: Prop, rule: Rule, w: number, h: number, facing: number, edges: number, flags: number, mark: number}} Kind
 * @typedef {{flip: boolean, scale: number, tint: number}} Look
 * @typedef {{frame: Frame, layer: number, turn: number, x: number, y: number, foot: number}} Piece A tile or picture of the world's own map.
 * @typedef {{index: Index, props: Prop[], frames: Frame[]}} Tables What a region refers to by number.
 */

const flag = { blocks: 1, deck: 2, shadow: 4, flat: 16, spared: 32 };
/** @type {Look} */
const plainLook = { flip: false, scale: 1, tint: 0xffffff };
const regionTiles = regionSize * regionSize;
export const blocksAcross = regionSize / blockSize;

/** One placed prop. */
export class Static {
  /** @param {Kind} kind @param {Index} index */
  constructor(kind, index) {
    this.kind = kind;
    this.index = index;
    /** The prop that stands there now. It differs from `kind.prop` after a replace. */
    this.prop = kind.prop;
    this.hidden = false;
    /** The footprint's lowest corner. */
    this.x = 0;
    this.y = 0;
    /** The sprite's shift from the middle of the footprint, in sixteenths of a tile. */
    this.offsetX = 0;
    this.offsetY = 0;
    this.level = 0;
    /** The pieces of one vignette, plot or bridge share it. It is "" for a lone prop. */
    this.group = "";
    this.look = plainLook;
    this.mark = kind.mark;
    /** @type {{frame: Frame | undefined, x: number, y: number} | null} The picture of a pin's own object in the map. */
    this.pinned = null;
  }

  /** It stays the same from bake to bake, while this prop stands here by this rule. */
  get id() { return `${this.x}_${this.y}_${(this.mark >>> 0).toString(16).padStart(8, "0")}`; }
  get w() { return this.kind.w; }
  get h() { return this.kind.h; }
  get facing() { return this.kind.facing; }
  get rule() { return this.kind.rule.name; }
  get tags() { return this.prop.tags ?? []; }
  get data() { return this.index.pin_data?.[this.id] ?? this.kind.rule.data; }
  get flip() { return this.look.flip; }
  get scale() { return this.look.scale; }
  /** As 0xRRGGBB. It multiplies the sprite's colours. */
  get tint() { return this.look.tint; }
  get blocks() { return this.prop === this.kind.prop ? (this.kind.flags & flag.blocks) > 0 : this.prop.blocks === "yes"; }
  /** Has the bit 1 << facing for each side of the footprint that is blocked. */
  get edges() { return this.prop === this.kind.prop || this.prop.blocks === "edge" ? this.kind.edges : 0; }
  get deck() { return (this.kind.flags & flag.deck) > 0 && this.prop.on === this.kind.prop.on; }
  get flat() { return (this.kind.flags & flag.flat) > 0 && !this.blocks; }
  /** Whether it leaves no room for detail: it blocks, or it is a planned floor. */
  get covers() { return this.blocks || (this.flat && (this.kind.flags & flag.spared) > 0); }
}

class Cursor {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  number() {
    let value = 0;
    for (let scale = 1; this.at < this.bytes.length; scale *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    throw new Error("a region ends too soon");
  }

  signed() {
    const zigzag = this.number();
    return zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
  }

  /** @param {number} length */
  take(length) {
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  hex() { return this.take(8).reduce((sum, byte) => (sum << 8n) + BigInt(byte), 0n).toString(16); }

  /** @template T @param {() => T} read */
  list(read) {
    const items = [];
    for (let left = this.number(); left > 0; left--) items.push(read());
    return items;
  }

  /** Reads a number for each tile of a region. */
  plane() {
    const tiles = new Uint16Array(regionTiles);
    for (let at = 0; at < regionTiles; ) {
      const value = this.number();
      const end = at + 1 + this.number();
      tiles.fill(value, at, end);
      at = end;
    }
    return tiles;
  }
}

/** @type {(c: Cursor, tables: Tables) => Kind} */
function readKind(c, { index, props }) {
  const prop = props[c.number()];
  const rule = index.rules[c.number()];
  const [w, h, facing, edges, flags] = c.take(5);
  // The mark is the last part of an id: an FNV-1a hash.
  const mark = utf8(`${prop.id}\0${rule.name}\0${String.fromCharCode(edges)}`).reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5);
  return { prop, rule, w, h, facing, edges, flags, mark };
}

/** @type {(c: Cursor, tables: Tables, left: number, top: number) => Static[]} */
function readStatics(c, tables, left, top) {
  const kinds = c.list(() => readKind(c, tables));
  const list = c.list(() => new Static(kinds[c.number()], tables.index));
  let tile = 0;
  let firstOnTile = 0;
  list.forEach((s, i) => {
    const step = c.number();
    tile += step;
    s.x = left + (tile % regionSize);
    s.y = top + Math.floor(tile / regionSize);
    if (step > 0) firstOnTile = i;
    while (i > firstOnTile && list.slice(firstOnTile, i).some(({ mark }) => mark === s.mark)) s.mark = (s.mark + 1) | 0;
  });
  c.take(list.length).forEach((byte, i) => {
    list[i].offsetX = (byte << 28) >> 28;
    list[i].offsetY = (byte << 24) >> 28;
  });
  c.take(list.length).forEach((level, i) => (list[i].level = level));
  const groups = ["", ...c.list(() => c.hex())];
  if (groups.length > 1) for (const s of list) s.group = groups[c.number()];
  const looks = [plainLook, ...c.list(() => ({ flip: c.number() > 0, scale: c.number() / 100, tint: c.number() }))];
  if (looks.length > 1) for (const s of list) s.look = looks[c.number()];
  c.list(() => (list[c.number()].pinned = { frame: tables.frames[c.number() - 1], x: c.signed(), y: c.signed() }));
  return list;
}

/** @type {(c: Cursor, tables: Tables, texts: string[]) => Creature} */
function readCreature(c, { index, props }, texts) {
  const text = () => texts[c.number()];
  const who = { id: c.hex(), party: c.hex(), rule: index.rules[c.number()], props: [0, 1, 2, 3].map(() => props[c.number()]) };
  /** @type {[number, number]} */
  const home = [c.number(), c.number()];
  const traits = { height: c.number(), name: text(), looks: Object.fromEntries(c.list(() => [text(), text()])) };
  const timing = { period: c.number(), phase: c.number(), day: c.number(), from: c.number(), span: c.number(), leash: c.number() };
  /** @type {Step} */
  let last = { start: 0, x: home[0] * unit, y: home[1] * unit, facing: 0, activity: "" };
  const steps = c.list(() => {
    last = { start: last.start + c.number(), x: last.x + c.signed(), y: last.y + c.signed(), facing: c.number(), activity: text(), lines: c.list(text) };
    return last;
  });
  const haunt = union(steps.map(({ x, y }) => newBox(x / unit, y / unit, x / unit + 1, y / unit + 1)));
  return { ...who, home, ...traits, routine: { ...timing, steps }, haunt };
}

/** @type {(c: Cursor, tables: Tables) => Ground} */
function readGround(c, { index }) {
  const { name, ground } = index.terrains[c.number()];
  const colour = c.number();
  const bits = c.number();
  return { terrain: name, ground, colour, path: (bits & 1) > 0, paved: (bits & 2) > 0, solid: (bits & 4) > 0 };
}

/** @type {(c: Cursor, tables: Tables) => Piece[]} */
function readPieces(c, { frames }) {
  let last = { turn: 0, x: 0, y: 0 };
  return c.list(() => {
    const look = { frame: frames[c.number()], layer: c.number() };
    last = { turn: last.turn + c.number(), x: last.x + c.signed(), y: last.y + c.signed() };
    return { ...look, ...last, foot: last.y + c.signed() };
  });
}

export class Region {
  /** @param {Uint8Array} bytes @param {Tables} tables @param {number} x @param {number} y */
  constructor(bytes, tables, x, y) {
    const c = new Cursor(bytes);
    this.tiles = newBox(x * regionSize, y * regionSize, (x + 1) * regionSize, (y + 1) * regionSize);
    this.statics = readStatics(c, tables, this.tiles.left, this.tiles.top);
    const texts = c.list(() => new TextDecoder().decode(c.take(c.number())));
    this.creatures = c.list(() => readCreature(c, tables, texts));
    this.grounds = c.list(() => readGround(c, tables));
    this.groundPlane = c.plane();
    this.levelPlane = c.plane();
    /** @type {Surface[]} */
    this.surfaces = c.list(() => ({ ecotypes: c.list(() => c.number()), ground: c.number(), bare: c.number() > 0 }));
    this.surfacePlane = c.plane();
    /** Collision that was painted by hand: a tile, and its marks. */
    this.painted = c.list(() => [c.number(), c.number()]);
    /** @type {Piece[][]} By block, as the statics are. */
    this.piecesByBlock = c.list(() => readPieces(c, tables));
    /** @type {Static[][]} By the block of their lowest corner. */
    this.staticsByBlock = Array.from({ length: blocksAcross * blocksAcross }, () => []);
    for (const s of this.statics) this.staticsByBlock[blockIn(Math.floor(s.x / blockSize), Math.floor(s.y / blockSize))].push(s);
    /** @type {Uint8Array | null} What statics make of each tile. It is worked out when it is first needed. */
    this.marks = null;
  }
}

/** The place of a tile in its region's planes. @type {(x: number, y: number) => number} */
export const tileIn = (x, y) => (y % regionSize) * regionSize + (x % regionSize);

/** The place of a block in its region's lists. @type {(x: number, y: number) => number} */
export const blockIn = (x, y) => (y % blocksAcross) * blocksAcross + (x % blocksAcross);

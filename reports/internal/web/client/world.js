// A baked world in a game: it streams regions and pages around a camera, and gives what is in view.
import { boxOf, checkIndex, frameAt, readArt, Refusal } from "./art.js";
import { newField, sway, windLoop } from "./detail.js";
import { clamp, eachSquare, keyOf, newBox, overlap, padded, project, regionSize, tilesUnder, unproject } from "./geometry.js";
import { Land } from "./land.js";
import { Lineup } from "./lineup.js";
import { inDrawingOrder } from "./order.js";
import { newPacks } from "./packs.js";
import { Region } from "./region.js";
import { poseAt, unit } from "./routine.js";
import { lookAhead, Scenery, turnsOfKind } from "./scenery.js";
import { slicesOf, smallSprite, staticSprite } from "./sprite.js";
import { fetched, retrying, Shelf } from "./stream.js";
/** @import {Frame, Index, Page, Prop} from "./art.js" */
/** @import {Box, Point} from "./geometry.js" */
/** @import {Creature, Static} from "./region.js" */
/** @import {Pose} from "./routine.js" */
/** @import {Sprite, Walker} from "./sprite.js" */

/**
 * @typedef {object} Options
 * @property {(url: string, page: Page) => Promise<any>} [load] Loads a page for your engine. By default it makes an ImageBitmap.
 * @property {(image: any, frame: Frame) => any} [cut] Makes `frame.texture`, for each frame of a page that was loaded.
 * @property {(image: any, url: string) => void} [free] Frees what `load` gave.
 * @property {(error: Error) => void} [onError] Is told of a file that failed five times. The file is still tried again later.
 * @property {number} [keep] A page is freed when this many views in a row have not needed it. The default is 180.
 *
 * @typedef {{x: number, y: number, width: number, height: number}} Camera The pixels that are in view.
 *
 * @typedef {object} ViewOptions
 * @property {Walker[]} [walkers] Your own figures, to be put in order among the rest.
 * @property {(creature: Creature, pose: Pose) => Pose} [react] Changes where this client shows a creature.
 * @property {number} [detail] The share of detail to show. The default is 1.
 * @property {number} [wind] The most that detail bends. The default is 0.25.
 * @property {number} [lean] How far a stack at the side of the view moves over, as a share of its height. The default is 0.5.
 * @property {boolean} [animate] If it is false, animations stay at their first frame.
 */

/** A creature stays within this many tiles of its home. */
const farthestFromHome = 48;
/** A region is freed when this many views in a row have not needed it. */
const keptViews = 30;

/**
 * Opens the export in a folder.
 * @param {string | URL} folder
 * @param {Options} [options]
 */
export async function openWorld(folder, options = {}) {
  const base = new URL(folder, globalThis.location?.href);
  if (!base.pathname.endsWith("/")) base.pathname += "/";
  /** @type {Index} */
  const index = await retrying(async () => (await fetched(new URL("world.json", base).href, { cache: "no-cache" })).json());
  checkIndex(index);
  return new World(index, base, options);
}

/** @param {string} url */
const loadBitmap = async (url) => createImageBitmap(await (await fetched(url)).blob());

export class World extends Land {
  /** @type {Map<string, Prop | null>} What stands in place of each static that was changed. */
  #changes = new Map();
  #inView = new Lineup();
  #scenery;
  #pages;
  #propsById;
  #keep;

  /** @param {Index} index @param {URL} folder @param {Options} options */
  constructor(index, folder, { load = loadBitmap, cut, free, onError = console.error, keep = 180 }) {
    const { frames, props } = readArt(index);
    const bytesOf = newPacks(index, folder);
    const loadRegion = async (/** @type {number} */ key) => {
      const x = key % keyOf(0, 1);
      const y = Math.floor(key / keyOf(0, 1));
      const region = new Region(await bytesOf(x, y), { index, props, frames }, x, y);
      this.#welcome(region);
      return region;
    };
    super(index, new Shelf({ load: loadRegion, onError }));
    this.props = props;
    /** Grows the detail of a block of 8x8 tiles, lowest rank first. The regions around it must be loaded. */
    this.grow = newField(index, props, this);
    this.#propsById = new Map(props.map((prop) => [prop.id, prop]));
    this.#scenery = new Scenery(this);
    this.#keep = keep;
    const urlOf = (/** @type {Page} */ page) => new URL(page.file, folder).href;
    /** @type {Shelf<Page, Page>} */
    this.#pages = new Shelf({
      onError,
      async load(page) {
        const image = await load(urlOf(page), page);
        if (!image) throw new Error(`Cannot load ${urlOf(page)}.`);
        for (const frame of page.frames) frame.texture = cut?.(image, frame);
        page.image = image;
        return page;
      },
      free(page) {
        if (free) free(page.image, urlOf(page));
        else page.image.close?.();
        for (const frame of page.frames) frame.texture = null;
        page.image = null;
      },
    });
  }

  /** @param {Region} region */
  #welcome(region) {
    for (const s of this.#changes.size > 0 ? region.statics : []) this.#apply(s);
    this.#scenery.notice(region);
  }

  /** The pixel of a place that is given in tiles. @param {Point} place */
  toPixel({ x, y }) { return project(this.index, x, y); }

  /** The place of a pixel, in tiles. @param {Point} pixel */
  toTile({ x, y }) { return unproject(this.index, x, y); }

  /** A camera that has a place in its middle. @param {Point} place @param {number} width @param {number} height */
  cameraOn(place, width, height) {
    const { x, y } = this.toPixel(place);
    return { x: Math.round(x) - Math.floor(width / 2), y: Math.round(y) - Math.floor(height / 2), width, height };
  }

  /** @param {string} id */
  prop(id) {
    const prop = this.#propsById.get(id);
    if (!prop) throw new Refusal(`The export has no prop "${id}".`);
    return prop;
  }

  /** The pages that are loaded. */
  get pages() { return this.#pages.values(); }

  /**
   * Gives the sprites in view, from back to front, and streams what is around them. Call it once a frame.
   * A sprite whose page is still on its way is left out. The sprites are reused by the next call.
   * @param {Camera} camera
   * @param {number} clock Milliseconds, from a midnight that all clients agree on.
   * @param {ViewOptions} [options]
   */
  view(camera, clock, { walkers = [], react, detail = 1, wind = 0.25, lean = 0.5, animate = true } = {}) {
    const now = Math.floor(clock);
    const windClock = (now % windLoop) | 0; // the remainder of a large number is slow, so it is taken once
    const frame = newBox(camera.x, camera.y, camera.x + camera.width, camera.y + camera.height);
    const reached = this.#stream(frame, detail > 0);
    const moving = [...this.#creatureSprites(reached, now, react), ...walkers.map((walker) => this.#walkerSprite(walker))];
    const near = this.#scenery.lineup;
    const shows = (/** @type {number} */ i) => near.shows(i, frame, lean) && (detail >= 1 || (near.sprites[i].detail?.rank ?? -1) < detail);
    this.#inView.refill(near, shows, moving.filter(({ box }) => overlap(box, frame)));
    /** @type {Sprite[]} */
    const list = [];
    for (const sprite of inDrawingOrder(this.#inView, frame, this.index)) {
      const { prop, swayingIn } = sprite;
      if (swayingIn) sprite.bend = wind * swayingIn.sway * sway(sprite.fineX / 256, sprite.fineY / 256, windClock);
      if (prop?.durations) sprite.frame = frameAt(prop, animate ? now : 0);
      if (prop?.stack) list.push(...slicesOf(sprite, prop, leanOf(sprite, camera, lean)).filter((slice) => slice.frame.page.image));
      else if (sprite.frame.page.image) list.push(sprite);
    }
    return list;
  }

  /** Asks for the regions and pages around a frame. @param {Box} frame @param {boolean} withDetail */
  #stream(frame, withDetail) {
    this.regions.sweep(keptViews);
    this.#pages.sweep(this.#keep);
    const reached = this.#scenery.tilesReaching(padded(frame, lookAhead));
    const wanted = padded(reached, farthestFromHome);
    // The marks of a region need the statics that reach into it from the west and the north.
    wanted.left = Math.min(wanted.left, (Math.floor(reached.left / regionSize) - 0.5) * regionSize);
    wanted.top = Math.min(wanted.top, (Math.floor(reached.top / regionSize) - 0.5) * regionSize);
    eachSquare(wanted, this.area, regionSize, (x, y) => this.regions.want(keyOf(x, y)));
    this.#scenery.update(frame, withDetail);
    for (const page of this.#scenery.pages) this.#pages.want(page);
    return padded(tilesUnder(this.index, padded(frame, lookAhead)), 2);
  }

  /** @param {Box} tiles @param {number} clock @param {ViewOptions["react"]} react */
  #creatureSprites(tiles, clock, react) {
    return this.creaturesIn(tiles).flatMap((creature, i) => {
      for (const { frames } of creature.props) for (const { page } of frames) this.#pages.want(page);
      const scheduled = poseAt(creature.routine, clock);
      if (!scheduled.out) return [];
      const pose = react?.(creature, scheduled) ?? scheduled;
      const prop = creature.props[pose.facing];
      const sprite = smallSprite(this.index, prop.frames[0], pose.x / unit, pose.y / unit);
      sprite.creature = creature;
      sprite.pose = pose;
      sprite.prop = prop;
      sprite.scaleX = creature.height / 100;
      sprite.scaleY = creature.height / 100;
      sprite.turn = 2 * turnsOfKind + i;
      sprite.cover(prop.box);
      return sprite;
    });
  }

  /** @param {Walker} walker */
  #walkerSprite(walker) {
    const { x, y, frame, flip } = walker;
    if (frame.page.frames.includes(frame)) this.#pages.want(frame.page);
    const sprite = smallSprite(this.index, frame, x, y);
    sprite.walker = walker;
    sprite.scaleX = flip ? -1 : 1;
    sprite.turn = 3 * turnsOfKind;
    sprite.cover(boxOf(frame));
    return sprite;
  }

  /**
   * Waits until all that a camera shows is loaded, as after a jump to another place. It fails if a file does.
   * @param {Camera} camera
   * @param {ViewOptions} [options]
   */
  async load(camera, options) {
    for (;;) {
      this.view(camera, 0, { ...options, react: undefined });
      const pending = [...this.regions.pending(), ...this.#pages.pending()];
      if (pending.length === 0) return;
      await Promise.all(pending);
    }
  }

  /** Frees all regions and pages. */
  close() {
    this.regions.sweep(0);
    this.#pages.sweep(0);
    this.#scenery = new Scenery(this);
  }

  /** The loaded creatures whose routes come onto some tiles. Give `poseAt` a creature's routine. @param {Box} tiles */
  creaturesIn(tiles) { return this.regions.values().flatMap(({ creatures }) => creatures.filter(({ haunt }) => overlap(haunt, tiles))); }

  /** The resource nodes whose footprints are within some tiles of a place, nearest first. @param {Point} place @param {number} radius */
  resourcesNear({ x, y }, radius) {
    const distance = (/** @type {Static} */ s) => Math.hypot(x - clamp(x, s.x, s.x + s.w), y - clamp(y, s.y, s.y + s.h));
    const nodes = this.staticsIn(padded(newBox(x, y, x, y), radius + 1)).filter((s) => s.prop.resource && distance(s) <= radius);
    return nodes.sort((a, b) => distance(a) - distance(b));
  }

  /** The id of the prop that shows a crop at a growth from 0 to 1. Give it to `replace`. @param {Static} s @param {number} growth */
  stageOf({ kind: { prop } }, growth) {
    const stages = prop.stages ?? [prop.id];
    return stages[clamp(Math.floor(growth * stages.length), 0, stages.length - 1)];
  }

  /** The static with an id, hidden or not, if its region is loaded. @param {string} id */
  find(id) {
    const [x, y] = id.split("_", 2).map(Number);
    return this.regionAt(x, y)?.statics.find((s) => s.x === x && s.y === y && s.id === id);
  }

  /** Takes a static away, with its collision. Its region need not be loaded. @param {string} id */
  hide(id) { this.#change(id, null); }

  /** Puts another prop on a static's footprint. It blocks as that prop does. @param {string} id @param {string} prop */
  replace(id, prop) { this.#change(id, this.prop(prop)); }

  /** Undoes `hide` or `replace`. @param {string} id */
  restore(id) { this.#change(id, undefined); }

  /** @param {string} id @param {Prop | null | undefined} prop */
  #change(id, prop) {
    if (this.#changes.get(id) === prop) return;
    if (prop === undefined) this.#changes.delete(id);
    else this.#changes.set(id, prop);
    const s = this.find(id);
    const [x, y] = id.split("_", 2).map(Number);
    this.unmark(newBox(x, y, x + this.index.longest, y + this.index.longest));
    if (!s) return;
    this.#scenery.forget(staticSprite(this.index, s));
    this.#apply(s);
    this.#scenery.widen(s.prop.box, s.scale);
    this.#scenery.forget(staticSprite(this.index, s));
  }

  /** @param {Static} s */
  #apply(s) {
    const prop = this.#changes.get(s.id);
    s.hidden = prop === null;
    s.prop = prop ?? s.kind.prop;
  }
}

/** A stack leans away from the middle of the view. @type {(sprite: Sprite, camera: Camera, lean: number) => Point} */
function leanOf(sprite, { x, y, width, height }, lean) {
  const perPixel = lean / (Math.max(width, height) / 2);
  return { x: (sprite.x - x - width / 2) * perPixel, y: (sprite.y - y - height / 2) * perPixel };
}

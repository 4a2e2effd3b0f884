// The index of an export, world.json, and the pages, frames and props that it lists.
import { newBox, union } from "./geometry.js";
/** @import {Box} from "./geometry.js" */

/**
 * @typedef {object} Index
 * @property {string} format
 * @property {number} version
 * @property {number} stamp Every file of regions starts with it.
 * @property {string} world
 * @property {string} digest
 * @property {string} seed
 * @property {[number, number, number, number]} area The tiles that were exported: x, y, width and height.
 * @property {[number, number]} tile
 * @property {boolean} isometric
 * @property {boolean} tiled_ground The ground is a map's own tiles, which come as sprites.
 * @property {number} day Its length, in milliseconds.
 * @property {number} pack A file holds this many regions each way.
 * @property {number} longest The longest side of any footprint.
 * @property {number} shadow_cell
 * @property {{file: string, width: number, height: number}[]} pages
 * @property {number[][]} frames Each has page, x, y, width, height, left and top.
 * @property {(Omit<Prop, "frames" | "box"> & {frames: number[]})[]} props
 * @property {Rule[]} rules
 * @property {Record<string, unknown>} [pin_data]
 * @property {Ecotype[]} ecotypes
 * @property {{name: string, ground: string}[]} terrains
 * @property {{name: string, x: number, y: number}[]} places Settlements, largest first, and then one site or marker of each kind.
 *
 * @typedef {{name: string, data?: unknown}} Rule
 *
 * @typedef {object} Ecotype
 * @property {string} name
 * @property {string} [footstep]
 * @property {number} density
 * @property {number} blend
 * @property {number} sway
 * @property {{name: string, size: number, cover: number}} [drift]
 * @property {{prop: number, weight: number}[] | null} props
 *
 * @typedef {object} Page One image of the atlas.
 * @property {string} file
 * @property {number} width
 * @property {number} height
 * @property {Frame[]} frames
 * @property {any} image What the option `load` gave, or null while the page is not loaded.
 *
 * @typedef {object} Frame A rectangle on a page.
 * @property {Page} page
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} left The way from the anchor to the frame's corner, in pixels.
 * @property {number} top
 * @property {any} texture What the option `cut` gave.
 *
 * @typedef {object} Prop
 * @property {string} id
 * @property {string} group Its group in the order.
 * @property {string[]} [tags]
 * @property {string} on The ground that it stands on.
 * @property {string} blocks "yes", "no" or "edge".
 * @property {string} [resource] The kind of resource node that it is.
 * @property {string[]} [stages] A crop's ids, from youngest to ripest.
 * @property {boolean} [missing] It has no art, so its frame is a coloured spot.
 * @property {Frame[]} frames
 * @property {number[]} [durations] Each frame's milliseconds, if it is an animation.
 * @property {boolean} [once] The animation does not loop.
 * @property {number} [stack] The pixels between its frames, if they are slices.
 * @property {{left: number, top: number, rows: string[]}} [shadow] A hex digit for each cell: how many sixteenths of the light it takes.
 * @property {Box} box The pixels of its first frame, or of its whole stack, from the anchor.
 */

const formatVersion = 1;

/** An error that trying again cannot fix. */
export class Refusal extends Error {}

/** @param {Index} index */
export function checkIndex(index) {
  if (index?.format !== "web") throw new Refusal("This is not a web export. Make one with: propmaster bake export --format web");
  if (index.version > formatVersion) {
    throw new Refusal(`This world has format version ${index.version}, and this propmaster.js reads up to ${formatVersion}. Use the propmaster.js of the same export.`);
  }
}

/** @type {(frame: Frame, raised?: number) => Box} */
export const boxOf = ({ left, top, width, height }, raised = 0) => newBox(left, top - raised, left + width, top + height - raised);

/** @param {Index} index */
export function readArt(index) {
  /** @type {Page[]} */
  const pages = index.pages.map((page) => ({ ...page, frames: [], image: null }));
  /** @type {Frame[]} */
  const frames = index.frames.map(([page, x, y, width, height, left, top]) => ({ page: pages[page], x, y, width, height, left, top, texture: null }));
  for (const frame of frames) frame.page.frames.push(frame);
  /** @type {Prop[]} */
  const props = index.props.map(({ id, group, tags, on, blocks, resource, stages, missing, durations, once, stack, shadow, frames: numbers }) => {
    const own = numbers.map((number) => frames[number]);
    const box = stack ? union(own.map((frame, i) => boxOf(frame, Math.round(i * stack)))) : boxOf(own[0]);
    return { id, group, tags, on, blocks, resource, stages, missing, durations, once, stack, shadow, frames: own, box };
  });
  return { pages, frames, props };
}

/** The frame of an animation at a time. One that plays once stays at its first. @type {(prop: Prop, clock: number) => Frame} */
export function frameAt({ frames, durations, once }, clock) {
  if (!durations || once) return frames[0];
  let left = Math.abs(clock) % durations.reduce((sum, duration) => sum + duration);
  let i = 0;
  while (i < frames.length - 1 && left >= durations[i]) left -= durations[i++];
  return frames[i];
}

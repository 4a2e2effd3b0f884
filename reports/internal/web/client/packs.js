// The files under regions/, each of which holds a square of regions that are compressed one by one.
import { Refusal } from "./art.js";
import { fetched } from "./stream.js";
/** @import {Index} from "./art.js" */

const packMagic = 0x42574d50; // "PMWB"
const packHeader = 8;
/** A camera is never near more files than this, at any zoom that shows sprites. */
const keptPacks = 6;

/** @type {(index: Index, folder: URL) => (x: number, y: number) => Promise<Uint8Array>} */
export function newPacks(index, folder) {
  /** @type {Map<string, Promise<ArrayBuffer>>} The one that was used last is at the end. */
  const files = new Map();

  /** @param {string} url */
  async function download(url) {
    const file = await (await fetched(url)).arrayBuffer();
    const header = new DataView(file);
    if (file.byteLength < packHeader || header.getUint32(0, true) !== packMagic) throw new Error(`${url} is not a file of regions.`);
    if (header.getUint32(4, true) !== index.stamp) throw new Refusal(`${url} is from another export than world.json. Load the page again.`);
    return file;
  }

  /** @type {(file: ArrayBuffer, place: number) => Promise<Uint8Array>} */
  async function unpack(file, place) {
    const offsets = new DataView(file, packHeader + 4 * place);
    const packed = new Response(file.slice(offsets.getUint32(0, true), offsets.getUint32(4, true)));
    return new Uint8Array(await new Response(packed.body?.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
  }

  return async (x, y) => {
    const { pack, stamp } = index;
    const url = new URL(`regions/${Math.floor(x / pack)}_${Math.floor(y / pack)}.bin?v=${stamp}`, folder).href;
    const file = files.get(url) ?? download(url);
    files.delete(url);
    files.set(url, file);
    for (const old of [...files.keys()].slice(0, -keptPacks)) files.delete(old);
    try {
      return await unpack(await file, (y % pack) * pack + (x % pack));
    } catch (error) {
      if (files.get(url) === file) files.delete(url);
      throw error instanceof TypeError ? new Error(`Cannot load ${url}: ${error.message}`) : error;
    }
  };
}

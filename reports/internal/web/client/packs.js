// The files under regions/, each of which holds a square of regions that are compressed one by one.
import { Refusal } from "./art.js";
import { fetched } from "./stream.js";
/** @import {Index} from "./art.js" */

const packMagic = 0x42574d50; // "PMWB"
const packHeader = 8;

/** @type {(index: Index, folder: URL) => (x: number, y: number) => Promise<Uint8Array>} */
export function newPacks(index, folder) {
  /** @type {{column: number, row: number, file: Promise<ArrayBuffer>}[]} */
  let kept = [];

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
    const column = Math.floor(x / pack);
    const row = Math.floor(y / pack);
    const url = new URL(`regions/${column}_${row}.bin?v=${stamp}`, folder).href;
    const entry = kept.find((other) => other.column === column && other.row === row) ?? { column, row, file: download(url) };
    // Only the files next to this one can be needed soon.
    kept = [entry, ...kept.filter((other) => other !== entry && Math.abs(other.column - column) <= 1 && Math.abs(other.row - row) <= 1)];
    try {
      return await unpack(await entry.file, (y % pack) * pack + (x % pack));
    } catch (error) {
      kept = kept.filter((other) => other !== entry);
      throw error instanceof TypeError ? new Error(`Cannot load ${url}: ${error.message}`) : error;
    }
  };
}

// Packs the PNGs under a folder with free-tex-packer-core: node peer.mjs FOLDER OUT
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

/** @typedef {{name: string, buffer: Buffer}} Output */
/** @type {{packAsync(images: {path: string, contents: Buffer}[], options: object): Promise<Output[]>}} */
const packer = createRequire(import.meta.url)("free-tex-packer-core");

const [folder, out] = process.argv.slice(2);
const images = fs
  .readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((name) => name.toLowerCase().endsWith(".png"))
  .sort()
  .map((name) => ({ path: name, contents: fs.readFileSync(path.join(folder, name)) }));

// Its padding is on each side of a sprite, so 1 gives the same gap as our 2.
const options = { packer: "MaxRectsPacker", allowTrim: true, allowRotation: false, padding: 1, width: 2048, height: 2048 };
fs.mkdirSync(out, { recursive: true });
for (const file of await packer.packAsync(images, options)) {
  fs.writeFileSync(path.join(out, file.name), file.buffer);
}

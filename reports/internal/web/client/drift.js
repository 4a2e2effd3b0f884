// The patches into which detail gathers, as in dress/internal/drift.
import { below, mixed, named } from "./dice.js";
import { clamp } from "./geometry.js";

/** The strength in the middle of a patch. */
export const full = 65536;
const latticeSide = 256;

/** Makes OpenSimplex noise in two dimensions, with the seed 1. */
function newSimplex() {
  const stretch = -0.211324865405187;
  const squish = 0.366025403784439;
  const gradients = [5, 2, 2, 5, -5, 2, -2, 5, 5, -2, 2, -5, -5, -2, -2, -5];
  const unused = Array.from({ length: 256 }, (_, i) => i);
  const shuffled = new Uint8Array(256);
  let seed = 1n;
  const advance = () => BigInt.asIntN(64, seed * 6364136223846793005n + 1442695040888963407n);
  for (let i = 0; i < 3; i++) seed = advance();
  for (let i = 255; i >= 0; i--) {
    seed = advance();
    const pick = (Number((seed + 31n) % BigInt(i + 1)) + i + 1) % (i + 1);
    shuffled[i] = unused[pick];
    unused[pick] = unused[i];
  }
  // These are all the corners of the skewed grid that can reach a point in the cell at 0,0.
  const cornersX = [1, 0, 0, 1, 1, -1, 2, 0];
  const cornersY = [0, 1, 0, 1, -1, 1, 0, 2];
  return (/** @type {number} */ x, /** @type {number} */ y) => {
    const cellX = Math.floor(x + (x + y) * stretch);
    const cellY = Math.floor(y + (x + y) * stretch);
    let sum = 0;
    for (let i = 0; i < cornersX.length; i++) {
      const cornerX = cellX + cornersX[i];
      const cornerY = cellY + cornersY[i];
      const dx = x - cornerX - (cornerX + cornerY) * squish;
      const dy = y - cornerY - (cornerX + cornerY) * squish;
      const pull = 2 - dx * dx - dy * dy;
      if (pull <= 0) continue;
      const gradient = shuffled[(shuffled[cornerX & 255] + cornerY) & 255] & 14;
      sum += pull * pull * pull * pull * (gradients[gradient] * dx + gradients[gradient + 1] * dy);
    }
    return sum / 47;
  };
}

/** Makes the noise that all drifts share. Each knot holds its rank among all the knots. */
function newLattice() {
  const grain = 512;
  const simplex = newSimplex();
  const values = new Uint16Array(latticeSide * latticeSide);
  const ranks = new Uint32Array(4 * grain + 1);
  for (let i = 0; i < values.length; i++) {
    const x = i % latticeSide;
    const y = Math.floor(i / latticeSide);
    const broad = Math.trunc(simplex(x * 0.17, y * 0.17) * grain);
    const ragged = Math.trunc(simplex((y + latticeSide) * 0.51, x * 0.51) * (grain / 4));
    values[i] = broad + ragged + 2 * grain;
    ranks[values[i] + 1]++;
  }
  for (let i = 1; i < ranks.length; i++) ranks[i] += ranks[i - 1];
  return values.map((value) => ranks[value]);
}

/** @type {Uint16Array | undefined} */
let lattice;

/** Folds a coordinate onto the lattice: 0 to 255, and then back. @param {number} i */
const mirror = (i) => (i & 256 ? ~i : i) & 255;

/**
 * @param {bigint} seed
 * @param {{name: string, size: number, cover: number}} drift
 * @returns {(x: number, y: number) => number} The share of the density that a tile gets, in 65536ths.
 */
export function newDrift(seed, { name, size, cover }) {
  const knots = (lattice ??= newLattice());
  const die = named(named(seed, "drift"), name);
  const originX = below(mixed(die, 0n), 2 * latticeSide * full);
  const originY = below(mixed(die, 1n), 2 * latticeSide * full);
  const pace = Math.floor((4 * full) / size);
  const covered = Math.floor(clamp(cover, 0, 1) * full);
  const steepness = Math.floor((3 * full) / Math.max(covered, 1));
  return (x, y) => {
    // These are in 256ths of a step of the lattice.
    const u = Math.floor((originX + x * pace) / 256);
    const v = Math.floor((originY + y * pace) / 256);
    const left = mirror(u >> 8);
    const right = mirror((u >> 8) + 1);
    const top = mirror(v >> 8) * latticeSide;
    const bottom = mirror((v >> 8) + 1) * latticeSide;
    const upper = knots[top + left] * (256 - (u & 255)) + knots[top + right] * (u & 255);
    const lower = knots[bottom + left] * (256 - (u & 255)) + knots[bottom + right] * (u & 255);
    const height = Math.floor((upper * (256 - (v & 255)) + lower * (v & 255)) / full);
    return clamp((height - (full - covered)) * steepness, 0, full);
  };
}

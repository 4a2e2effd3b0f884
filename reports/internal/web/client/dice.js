// Every random choice is a 64-bit hash, as in dress/internal/dice.

/** Mixes a number into a die, by one step of SplitMix64. @type {(die: bigint, n: bigint) => bigint} */
export function mixed(die, n) {
  const first = BigInt.asUintN(64, (die ^ n) + 0x9e3779b97f4a7c15n);
  const second = BigInt.asUintN(64, (first ^ (first >> 30n)) * 0xbf58476d1ce4e5b9n);
  const third = BigInt.asUintN(64, (second ^ (second >> 27n)) * 0x94d049bb133111ebn);
  return third ^ (third >> 31n);
}

/** @param {string} text */
export const utf8 = (text) => new TextEncoder().encode(text);

/** Mixes in a name, by its FNV-1a hash. @type {(die: bigint, name: string) => bigint} */
export function named(die, name) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of utf8(name)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return mixed(die, hash);
}

/** Picks a whole number from 0 to n-1. @type {(die: bigint, n: number) => number} */
export const below = (die, n) => Number(((die >> 32n) * BigInt(n)) >> 32n);

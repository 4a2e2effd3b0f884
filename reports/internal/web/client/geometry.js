// Tiles and pixels. x runs east and y south, and pixel 0,0 is the corner of tile 0,0.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box It ends just before right and bottom.
 * @typedef {{tile: [number, number], isometric: boolean}} Projection
 */

export const regionSize = 64;
export const blockSize = 8;

/** The way to the next tile for each facing: south, east, north and west. */
export const ways = [{ x: 0, y: 1 }, { x: 1, y: 0 }, { x: 0, y: -1 }, { x: -1, y: 0 }];

/** @type {(projection: Projection, x: number, y: number) => Point} */
export function project({ tile, isometric }, x, y) {
  return isometric ? { x: ((x - y) / 2) * tile[0], y: ((x + y) / 2) * tile[1] } : { x: x * tile[0], y: y * tile[1] };
}

/** @type {(projection: Projection, x: number, y: number) => Point} */
export function unproject({ tile, isometric }, x, y) {
  const across = x / tile[0];
  const down = y / tile[1];
  return isometric ? { x: down + across, y: down - across } : { x: across, y: down };
}

/** Rounds halves away from zero, as Go does. @param {number} n */
export const rounded = (n) => (n < 0 ? 0 - Math.round(-n) : Math.round(n));

/** @type {(n: number, least: number, most: number) => number} */
export const clamp = (n, least, most) => Math.min(Math.max(n, least), most);

/** @type {(left: number, top: number, right: number, bottom: number) => Box} */
export const newBox = (left, top, right, bottom) => ({ left, top, right, bottom });

/** @type {(a: Box, b: Box) => boolean} */
export const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @type {(box: Box, by: number) => Box} */
export const padded = (box, by) => newBox(box.left - by, box.top - by, box.right + by, box.bottom + by);

/** @param {Box[]} boxes */
export function union(boxes) {
  const all = newBox(Infinity, Infinity, -Infinity, -Infinity);
  for (const box of boxes) {
    all.left = Math.min(all.left, box.left);
    all.top = Math.min(all.top, box.top);
    all.right = Math.max(all.right, box.right);
    all.bottom = Math.max(all.bottom, box.bottom);
  }
  return all;
}

/** The box around the corners of another, after each has been moved. @type {(box: Box, move: (x: number, y: number) => Point) => Box} */
function moved({ left, top, right, bottom }, move) {
  const corners = [move(left, top), move(right, top), move(left, bottom), move(right, bottom)];
  return union(corners.map(({ x, y }) => newBox(Math.floor(x), Math.floor(y), Math.ceil(x), Math.ceil(y))));
}

/** @type {(projection: Projection, tiles: Box) => Box} */
export const pixelsOf = (projection, tiles) => moved(tiles, (x, y) => project(projection, x, y));

/** @type {(projection: Projection, pixels: Box) => Box} */
export const tilesUnder = (projection, pixels) => moved(pixels, (x, y) => unproject(projection, x, y));

/** One number for a square of a grid, to use in a Map. @type {(x: number, y: number) => number} */
export const keyOf = (x, y) => y * 16384 + x;

/**
 * Visits the squares of some side that hold the tiles of a box within an area, row by row.
 * @type {(tiles: Box, area: Box, side: number, visit: (x: number, y: number) => void) => void}
 */
export function eachSquare(tiles, area, side, visit) {
  if (!overlap(tiles, area)) return;
  const right = Math.min(tiles.right, area.right);
  const bottom = Math.min(tiles.bottom, area.bottom);
  for (let y = Math.floor(Math.max(tiles.top, area.top) / side); y * side < bottom; y++) {
    for (let x = Math.floor(Math.max(tiles.left, area.left) / side); x * side < right; x++) visit(x, y);
  }
}

// Paints the ground of a world that has no tiles of its own, as `bake render` does. A game has its own ground.
import { frameOf, newProgram, newTexture } from "./gl.js";
import { Sprite } from "./propmaster.js";
/** @import {World} from "./propmaster.js" */

/** The ground is painted once, in squares of this many pixels. */
const side = 256;
/** The tiles around a square that its blending and warping can reach. */
const margin = 4;

const vertexShader = "void main() { gl_Position = vec4(gl_VertexID % 2 * 2 - 1, gl_VertexID / 2 * 2 - 1, 0, 1); }";

// Places are counted from the first tile of the texture, since a float is too coarse far from 0,0.
// So each wave of noise gets the place of that tile, as a whole part and a rest.
const fragmentShader = `
uniform sampler2D tiles;  // a colour, and the bits 1 water, 2 path and 4 paved
uniform mat3 toTile;
uniform vec4 area;
uniform ivec2 first, wholes[5];
uniform vec2 rests[5];
uniform mat2 waves[5];
out vec4 colour;

struct Patch { vec3 land, water; float wet, path, paved; };

Patch patchAt(vec2 at) {
  vec2 f = fract(at - 0.5);
  ivec2 corner = ivec2(floor(at - 0.5)) - 1;
  vec2 broad[4] = vec2[](1.0 - f, vec2(1), vec2(1), f), narrow[4] = vec2[](vec2(0), 1.0 - f, f, vec2(0));
  Patch sum = Patch(vec3(0), vec3(0), 0.0, 0.0, 0.0);
  for (int y = 0; y < 4; y++) for (int x = 0; x < 4; x++) {
    vec4 tile = texelFetch(tiles, corner + ivec2(x, y), 0);
    float share = 0.055 * broad[x].x * broad[y].y + 0.505 * narrow[x].x * narrow[y].y;
    vec3 has = share * vec3((ivec3(tile.a * 255.0 + 0.5) >> ivec3(0, 1, 2)) & 1);
    sum = Patch(sum.land + tile.rgb * (share - has.x), sum.water + tile.rgb * has.x, sum.wet + has.x, sum.path + has.y, sum.paved + has.z);
  }
  return sum;
}

float noise(ivec2 tile) {
  uint hash = (uint(tile.x) * 0x9e3779b1u) ^ (uint(tile.y) * 0x85ebca6bu);
  return float(((hash ^ (hash >> 15)) * 0x2c1b3c6du) >> 24) / 255.0 - 0.5;
}

float ripple(int wave, vec2 at) {
  vec2 turned = waves[wave] * at + rests[wave];
  ivec2 cell = wholes[wave] + ivec2(floor(turned));
  vec2 f = smoothstep(0.0, 1.0, fract(turned));
  return mix(mix(noise(cell), noise(cell + ivec2(1, 0)), f.x), mix(noise(cell + ivec2(0, 1)), noise(cell + 1), f.x), f.y);
}

float ramp(float value, float low, float high) { return clamp((value - low) / (high - low), 0.0, 1.0); }

float setts(vec2 at) {
  int course = int(floor(at.y * 3.0)) + 3 * first.y;
  float along = at.x * 2.0 + float(course & 1) / 2.0;
  float edge = max(abs(fract(along) - 0.5), abs(fract(at.y * 3.0) - 0.5));
  return 1.02 + 0.1 * noise(ivec2(int(floor(along)) + 2 * first.x + (course >> 1), course)) - 0.13 * ramp(edge, 0.34, 0.5);
}

void main() {
  vec2 at = (toTile * vec3(gl_FragCoord.xy, 1)).xy;
  float broad = ripple(0, at), medium = ripple(1, at), fine = ripple(2, at);
  Patch here = patchAt(at);
  float shore = here.wet + 0.88 * medium * here.wet * (1.0 - here.wet);
  vec3 c = vec3(0);
  if (shore < 0.56) {
    Patch around = patchAt(at + vec2(1.9 * medium + 0.7 * fine, 1.9 * ripple(3, at) - 0.7 * fine));
    if (around.wet > 0.6) around = here;
    c = around.land * (1.0 + 0.1 * broad + 0.05 * medium + 0.075 * fine) / (1.0 - around.wet);
    c = mix(c, vec3(190, 166, 122) / 255.0 * (1.0 + 0.05 * medium + 0.08 * fine), ramp(here.path * (1.0 + 0.25 * medium + 0.3 * fine), 0.36, 0.56));
    if (here.paved > 0.4) c = mix(c, vec3(170, 166, 158) / 255.0 * (setts(at) + 0.08 * broad), ramp(here.paved + 0.12 * fine, 0.44, 0.5));
    c *= 1.0 - 0.2 * ramp(shore, 0.15, 0.5);
  }
  if (shore > 0.48) {
    vec3 water = here.water * (1.0 + 0.05 * broad + 0.05 * ripple(4, at)) / here.wet;
    c = mix(c, mix(water, vec3(225, 240, 240) / 255.0, 0.4 * (1.0 - ramp(shore, 0.52, 0.78))), ramp(shore, 0.48, 0.56));
  }
  colour = all(greaterThanEqual(at, area.xy)) && all(lessThan(at, area.zw)) ? vec4(floor(c * 255.0) / 255.0, 1) : vec4(0);
}`;

/** Each wave of noise has a matrix, by columns, and a shift along x. */
const waves = [[0.23, -0.11, 0.11, 0.23, 0], [0.9, 0.4, -0.4, 0.9, 0], [5, -2, 2, 5, 0], [0.8, 0, 0, 0.8, 40], [0.7, 3.1, -0.7, 3.1, 0]];

/** @param {WebGL2RenderingContext} gl @param {World} world */
export function newGround(gl, world) {
  const program = newProgram(gl, vertexShader, fragmentShader);
  const target = gl.createFramebuffer();
  const uniforms = Object.fromEntries(["toTile", "area", "first", "wholes", "rests", "waves"].map((name) => [name, gl.getUniformLocation(program, name)]));
  const { area } = world;
  /** @type {Map<string, Sprite>} */
  const squares = new Map();

  /** The tiles that a square needs. @param {number} x @param {number} y */
  function tilesOf(x, y) {
    const corners = [[0, 0], [side, 0], [0, side], [side, side]].map(([dx, dy]) => world.toTile({ x: x + dx, y: y + dy }));
    const xs = corners.map((corner) => Math.floor(corner.x));
    const ys = corners.map((corner) => Math.floor(corner.y));
    return { left: Math.min(...xs) - margin, top: Math.min(...ys) - margin, right: Math.max(...xs) + margin + 1, bottom: Math.max(...ys) + margin + 1 };
  }

  /** @param {ReturnType<typeof tilesOf>} tiles */
  function uploadTiles({ left, top, right, bottom }) {
    const bytes = new DataView(new ArrayBuffer(4 * (right - left) * (bottom - top)));
    for (let i = 0; i < bytes.byteLength / 4; i++) {
      const x = Math.min(Math.max(left + (i % (right - left)), area.left), area.right - 1);
      const y = Math.min(Math.max(top + Math.floor(i / (right - left)), area.top), area.bottom - 1);
      const tile = world.ground(x, y);
      if (tile) bytes.setUint32(4 * i, tile.colour * 256 + Number(tile.ground === "water") + 2 * Number(tile.path) + 4 * Number(tile.paved));
    }
    const texture = newTexture(gl, right - left, bottom - top);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, right - left, bottom - top, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(bytes.buffer));
    return texture;
  }

  /** @param {number} x @param {number} y @param {ReturnType<typeof tilesOf>} tiles */
  function setUniforms(x, y, { left, top }) {
    const corner = world.toTile({ x, y });
    const across = world.toTile({ x: 1, y: 0 });
    const down = world.toTile({ x: 0, y: 1 });
    const shifts = waves.flatMap(([a, b, c, d, shift]) => [a * left + c * top + shift, b * left + d * top]);
    gl.uniformMatrix3fv(uniforms.toTile, false, [across.x, across.y, 0, down.x, down.y, 0, corner.x - left, corner.y - top, 1]);
    gl.uniform4f(uniforms.area, area.left - left, area.top - top, area.right - left, area.bottom - top);
    gl.uniform2i(uniforms.first, left, top);
    gl.uniform2iv(uniforms.wholes, shifts.map(Math.floor));
    gl.uniform2fv(uniforms.rests, shifts.map((shift) => shift - Math.floor(shift)));
    gl.uniformMatrix2fv(uniforms.waves, false, waves.flatMap((wave) => wave.slice(0, 4)));
  }

  /** Paints the square whose corner is a pixel, if its regions are loaded. @param {number} x @param {number} y */
  function paint(x, y) {
    const tiles = tilesOf(x, y);
    if (!world.knows(tiles)) return undefined;
    gl.activeTexture(gl.TEXTURE0);
    const texture = newTexture(gl, side, side);
    const source = uploadTiles(tiles);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.viewport(0, 0, side, side);
    gl.disable(gl.BLEND);
    gl.useProgram(program);
    setUniforms(x, y, tiles);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    gl.deleteTexture(source);
    return new Sprite(frameOf(texture, { width: side, height: side, left: 0, top: 0 }), x, y);
  }

  /** The sprites of the ground under a camera. @param {{x: number, y: number, width: number, height: number}} camera */
  return ({ x, y, width, height }) => {
    for (const [key, square] of squares) {
      if (square.x > x - 2 * side && square.x < x + width + side && square.y > y - 2 * side && square.y < y + height + side) continue;
      gl.deleteTexture(square.frame.page.image);
      squares.delete(key);
    }
    for (let top = Math.floor(y / side) * side; top < y + height; top += side) {
      for (let left = Math.floor(x / side) * side; left < x + width; left += side) {
        const square = squares.get(`${left},${top}`) ?? paint(left, top);
        if (square) squares.set(`${left},${top}`, square);
      }
    }
    return [...squares.values()];
  };
}

// Draws a list of sprites with WebGL, in as few calls as their pages allow. A game has its engine do this.
import { newProgram } from "./gl.js";
/** @import {Sprite} from "./propmaster.js" */

/** One call can read this many textures. */
const units = Array.from({ length: 16 }, (_, unit) => unit);
/** The numbers that describe one sprite: the four inputs of the vertex shader. */
const stride = 16;

const vertexShader = `
layout(location = 0) in vec4 place;  // the anchor from the camera's corner, and the scale
layout(location = 1) in vec4 frame;  // on its page, in pixels
layout(location = 2) in vec4 extra;  // the frame's corner from the anchor, the bend, and the texture's unit
layout(location = 3) in vec4 page;   // the page's size, and the tint
uniform vec2 camera;
out vec2 uv;
flat out vec4 limits;
flat out vec3 tint;
flat out int unit;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * frame.zw;
  vec2 own = (extra.xy + corner) * place.zw;
  vec2 at = (place.xy + own - vec2(extra.z * own.y, 0)) / camera;
  gl_Position = vec4(2.0 * at.x - 1.0, 1.0 - 2.0 * at.y, 0, 1);
  uv = (frame.xy + corner) / page.xy;
  limits = vec4(frame.xy + 0.5, frame.xy + frame.zw - 0.5) / page.xyxy;
  tint = vec3((ivec3(page.z) >> ivec3(16, 8, 0)) & 255) / 255.0;
  unit = int(extra.w);
}`;

const fragmentShader = `
uniform sampler2D pages[${units.length}];
in vec2 uv;
flat in vec4 limits;
flat in vec3 tint;
flat in int unit;
out vec4 colour;
void main() {
  vec2 at = clamp(uv, limits.xy, limits.zw);
  switch (unit) { ${units.map((unit) => `case ${unit}: colour = textureLod(pages[${unit}], at, 0.0); break;`).join("\n")} }
  colour.rgb *= tint;
}`;

/** @param {WebGL2RenderingContext} gl */
export function newPainter(gl) {
  const program = newProgram(gl, vertexShader, fragmentShader);
  const cameraSize = gl.getUniformLocation(program, "camera");
  const layout = gl.createVertexArray();
  const numbers = new Float32Array(4096 * stride);
  /** @type {WebGLTexture[]} */
  const bound = [];
  let filled = 0;

  gl.useProgram(program);
  gl.uniform1iv(gl.getUniformLocation(program, "pages"), units);
  gl.bindVertexArray(layout);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  for (let input = 0; input < 4; input++) {
    gl.enableVertexAttribArray(input);
    gl.vertexAttribPointer(input, 4, gl.FLOAT, false, 4 * stride, 16 * input);
    gl.vertexAttribDivisor(input, 1);
  }

  function flush() {
    bound.forEach((texture, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
    });
    gl.bufferData(gl.ARRAY_BUFFER, numbers.subarray(0, filled), gl.STREAM_DRAW);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, filled / stride);
    bound.length = 0;
    filled = 0;
  }

  /** @param {Sprite} sprite @param {{x: number, y: number}} camera */
  function add({ frame, x, y, scaleX, scaleY, bend, tint }, camera) {
    const { image, width, height } = frame.page;
    if (filled === numbers.length || (bound.length === units.length && !bound.includes(image))) flush();
    let unit = bound.indexOf(image);
    if (unit < 0) unit = bound.push(image) - 1;
    numbers[filled] = x - camera.x;
    numbers[filled + 1] = y - camera.y;
    numbers[filled + 2] = scaleX;
    numbers[filled + 3] = scaleY;
    numbers[filled + 4] = frame.x;
    numbers[filled + 5] = frame.y;
    numbers[filled + 6] = frame.width;
    numbers[filled + 7] = frame.height;
    numbers[filled + 8] = frame.left;
    numbers[filled + 9] = frame.top;
    numbers[filled + 10] = bend;
    numbers[filled + 11] = unit;
    numbers[filled + 12] = width;
    numbers[filled + 13] = height;
    numbers[filled + 14] = tint;
    filled += stride;
  }

  return (/** @type {Sprite[]} */ sprites, /** @type {{x: number, y: number, width: number, height: number}} */ camera) => {
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clearColor(22 / 255, 25 / 255, 29 / 255, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.enable(gl.BLEND);
    gl.useProgram(program);
    gl.uniform2f(cameraSize, camera.width, camera.height);
    for (const sprite of sprites) add(sprite, camera);
    flush();
  };
}

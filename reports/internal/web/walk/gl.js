// The few steps of WebGL that the sprites and the ground have in common.

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!gl) throw new Error("This page needs WebGL 2, which this browser has turned off.");
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  return gl;
}

/** @param {WebGL2RenderingContext} gl @param {string} vertex @param {string} fragment */
export function newProgram(gl, vertex, fragment) {
  const program = gl.createProgram();
  for (const [kind, text] of new Map([[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(shader, `#version 300 es\nprecision highp float;\nprecision highp int;\n${text}`);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`A shader does not compile: ${gl.getShaderInfoLog(shader)}`);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return program;
}

/** Makes an empty texture, and leaves it bound. @param {WebGL2RenderingContext} gl @param {number} width @param {number} height */
export function newTexture(gl, width, height) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  return texture;
}

/** @param {WebGL2RenderingContext} gl @param {ImageBitmapSource} picture */
export async function textureOf(gl, picture) {
  const bitmap = await createImageBitmap(picture, { premultiplyAlpha: "premultiply", colorSpaceConversion: "none" });
  const texture = newTexture(gl, bitmap.width, bitmap.height);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  bitmap.close();
  return texture;
}

/** A frame that is a whole texture. @param {WebGLTexture} image @param {{width: number, height: number, left: number, top: number}} box */
export function frameOf(image, { width, height, left, top }) {
  return { page: { file: "", width, height, frames: [], image }, x: 0, y: 0, width, height, left, top, texture: null };
}

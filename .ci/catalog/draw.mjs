// Draws an export with a real engine, as a game would, for the tests in catalog/export.

/**
 * @typedef {object} Scene
 * @property {string} url The atlas, less ".json".
 * @property {number} side The canvas's width and height.
 * @property {{id: string, x: number, y: number}[]} sprites Each stands with its anchor at x, y.
 * @property {string} animation One to play.
 * @property {boolean} premultiplied
 *
 * @typedef {object} Drawn
 * @property {string} picture A PNG, as a data URL.
 * @property {string[]} frames The animation's frames, as the engine has them.
 * @property {number} fps
 * @property {boolean} loop
 */

const background = 0x404040;

/** @param {Scene} scene @returns {Promise<Drawn>} */
export async function pixi(scene) {
  const { Application, Assets, Sprite } = await import("pixi.js");
  const app = new Application();
  await app.init({ width: scene.side, height: scene.side, background, preference: "webgl", preserveDrawingBuffer: true });
  const textureOptions = scene.premultiplied ? { alphaMode: "premultiplied-alpha" } : {};
  /** @type {import("pixi.js").Spritesheet} */
  const first = await Assets.load({ src: `${scene.url}.json`, data: { textureOptions } });
  for (const { id, x, y } of scene.sprites) {
    app.stage.addChild(Sprite.from(id)).position.set(x, y);
  }
  app.render();
  const sheet = [first, ...first.linkedSheets].find((s) => s.animations[scene.animation]);
  if (!sheet) throw new Error(`no page has the animation ${scene.animation}`);
  const meta = /** @type {{animation_timing: Record<string, {fps: number, loop: boolean}>}} */ (/** @type {unknown} */ (sheet.data.meta));
  const frames = sheet.animations[scene.animation].map((texture) => texture.label ?? "");
  return { picture: app.canvas.toDataURL(), frames, ...meta.animation_timing[scene.animation] };
}

/** @param {Scene} scene @returns {Promise<Drawn>} */
export async function phaser(scene) {
  const { Game, Scene, WEBGL } = await import("phaser");
  return new Promise((resolve, reject) => {
    class Stage extends Scene {
      preload() {
        this.load.on("loaderror", (/** @type {{src: string}} */ file) => reject(new Error(`cannot load ${file.src}`)));
        this.load.multiatlas("atlas", `${scene.url}.json`, scene.url.replace(/[^/]*$/, ""));
        this.load.animation("anims", `${scene.url}.anims.json`);
      }

      create() {
        for (const { id, x, y } of scene.sprites) {
          this.add.image(x, y, "atlas", id);
        }
        this.game.events.once("postrender", () => {
          const animation = this.anims.get(scene.animation);
          const frames = animation?.frames.map((f) => f.frame.name);
          resolve({ picture: this.game.canvas.toDataURL(), frames, fps: animation?.frameRate, loop: animation?.repeat === -1 });
        });
      }
    }
    new Game({
      type: WEBGL, width: scene.side, height: scene.side, backgroundColor: background, scene: Stage,
      audio: { noAudio: true }, render: { preserveDrawingBuffer: true },
    });
  });
}

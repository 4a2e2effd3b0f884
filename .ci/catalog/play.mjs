// Stretches the nine-patch "plaque" and plays the animation "wink" in a real engine, for the tests in catalog/export.

/**
 * @typedef {object} Job
 * @property {number} width The size to stretch to, and that of the picture.
 * @property {number} height
 * @property {number} step The milliseconds by which the engine's clock is moved on.
 *
 * @typedef {object} Played
 * @property {string} picture A PNG, as a data URL.
 * @property {string[]} shown The frame at each step, until the animation ends.
 */

const mostSteps = 1000;

/** @param {Job} job @returns {Promise<Played>} */
export async function pixi({ width, height, step }) {
  const { AnimatedSprite, Application, Assets, NineSliceSprite, Ticker } = await import("pixi.js");
  const app = new Application();
  await app.init({ width, height, background: 0, preference: "webgl", preserveDrawingBuffer: true });
  const sheet = await Assets.load({ src: "/out/atlas.json", data: { textureOptions: { scaleMode: "nearest" } } });
  app.stage.addChild(new NineSliceSprite({ texture: sheet.textures.plaque, width, height }));
  app.render();

  const { fps, loop, durations } = sheet.data.meta.animation_timing.wink;
  /** @type {import("pixi.js").Texture[]} */
  const textures = sheet.animations.wink;
  const frames = textures.map((texture, i) => ({ texture, time: durations?.[i] ?? 1000 / fps }));
  const sprite = new AnimatedSprite(frames, false);
  sprite.loop = loop;
  sprite.play();
  const ticker = new Ticker();
  ticker.deltaTime = step * Ticker.targetFPMS;
  const shown = [];
  while (sprite.playing && shown.length < mostSteps) {
    shown.push(sprite.texture.label ?? "");
    sprite.update(ticker);
  }
  return { picture: app.canvas.toDataURL(), shown };
}

/** @param {Job} job @returns {Promise<Played>} */
export async function phaser({ width, height, step }) {
  const { Game, Scene, WEBGL } = await import("phaser");
  return new Promise((resolve, reject) => {
    class Stage extends Scene {
      preload() {
        this.load.on("loaderror", (/** @type {{src: string}} */ file) => reject(new Error(`cannot load ${file.src}`)));
        this.load.multiatlas("atlas", "/out/atlas.json", "/out/");
        this.load.animation("anims", "/out/atlas.anims.json");
      }

      create() {
        this.add.nineslice(0, 0, "atlas", "plaque", width, height).setOrigin(0, 0);
        const sprite = this.add.sprite(0, 0, "atlas").setVisible(false).play("wink");
        /** @type {string[]} */
        const shown = [];
        while (sprite.anims.isPlaying && shown.length < mostSteps) {
          shown.push(sprite.frame.name);
          sprite.anims.update(0, step);
        }
        this.game.events.once("postrender", () => resolve({ picture: this.game.canvas.toDataURL(), shown }));
      }
    }
    new Game({
      type: WEBGL, width, height, backgroundColor: 0, scene: Stage,
      audio: { noAudio: true }, render: { preserveDrawingBuffer: true, pixelArt: true },
    });
  });
}

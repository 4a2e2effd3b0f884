// Draws the Sparrow and Unity exports with Phaser's readers of those formats, for the tests in catalog/export.
// Phaser reads no pivots from either, so they are taken from the files here.

/**
 * @typedef {object} Scene
 * @property {"sparrow" | "unity"} format
 * @property {number} side The canvas's width and height.
 * @property {{image: string, data: string}[]} pages The address of each page, and of the file that describes it.
 * @property {{id: string, x: number, y: number}[]} sprites Each stands with its anchor at x, y.
 */

/** @param {import("phaser").GameObjects.Image} image @param {Document} xml */
function standBySparrow(image, xml) {
  const entry = [...xml.querySelectorAll("SubTexture")].find((e) => e.getAttribute("name") === image.frame.name);
  image.setDisplayOrigin(Number(entry?.getAttribute("pivotX")), Number(entry?.getAttribute("pivotY")));
}

/** @param {import("phaser").GameObjects.Image} image @param {string} meta */
function standByUnity(image, meta) {
  const entry = meta.slice(meta.indexOf(`name: ${image.frame.name}\n`));
  const pivot = /pivot: \{x: (.*), y: (.*)\}/.exec(entry);
  image.setOrigin(Number(pivot?.[1]), 1 - Number(pivot?.[2]));
}

/** @param {Scene} scene @returns {Promise<{picture: string}>} */
export async function draw(scene) {
  const { Game, Scene, WEBGL } = await import("phaser");
  const texts = await Promise.all(scene.pages.map(async (page) => (await fetch(page.data)).text()));
  return new Promise((resolve, reject) => {
    class Stage extends Scene {
      preload() {
        this.load.on("loaderror", (/** @type {{src: string}} */ file) => reject(new Error(`cannot load ${file.src}`)));
        for (const { image, data } of scene.pages) {
          if (scene.format === "sparrow") this.load.atlasXML(image, image, data);
          else this.load.unityAtlas(image, image, data);
        }
      }

      create() {
        for (const { id, x, y } of scene.sprites) {
          const page = scene.pages.findIndex(({ image }) => this.textures.get(image).has(id));
          if (page < 0) return reject(new Error(`no page has ${id}`));
          const image = this.add.image(x, y, scene.pages[page].image, id);
          if (scene.format === "sparrow") standBySparrow(image, new DOMParser().parseFromString(texts[page], "text/xml"));
          else standByUnity(image, texts[page]);
        }
        this.game.events.once("postrender", () => resolve({ picture: this.game.canvas.toDataURL() }));
      }
    }
    new Game({
      type: WEBGL, width: scene.side, height: scene.side, backgroundColor: 0x404040, scene: Stage,
      audio: { noAudio: true }, render: { preserveDrawingBuffer: true },
    });
  });
}

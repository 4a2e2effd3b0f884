// Lays out what each view of a prop shows. A scene is cells, each of which has a sprite's anchor at its own 0,0.
import { faultOf, partsOf, pictureAt, placeOf, propOf, sheet } from "./data.js";
import { drawDifference } from "./difference.js";
import { around, boxOf, canvasBox, drawAnchor, drawCanvasEdge, drawFigure, drawFootprint, drawFrame, drawMark } from "./paint.js";
import { figureBox, figureLabel, footprintBox, outline, sizeOf, visibleBox } from "./paint.js";

/**
 * @typedef {import("./data.js").Frame} Frame
 * @typedef {import("./data.js").Part} Part
 * @typedef {import("./paint.js").Box} Box
 * @typedef {CanvasRenderingContext2D} Pen
 *
 * @typedef {object} Look What the reviewer has chosen.
 * @property {import("./data.js").Prop} prop
 * @property {string} mode
 * @property {number} other The index of the version to compare with, or -1.
 * @property {import("./data.js").Mark[]} marks
 * @property {boolean} guides
 * @property {boolean} wholeCanvas
 * @property {number} swipe
 * @property {boolean} blinked
 * @property {(part: Part) => Frame} frameOf
 *
 * @typedef {object} Cell
 * @property {Box} box
 * @property {string} label
 * @property {boolean} [own] It shows the art that is being judged.
 * @property {() => Frame} [frame] The frame that a click on it marks.
 * @property {(pen: Pen) => void} draw
 *
 * @typedef {{cells: Cell[], caption: string, columns?: number, ready?: boolean}} Scene
 */

export const comparisons = ["side", "blink", "swipe", "difference"];

/**
 * Returns a box that holds all the frames of some parts, so that nothing moves as they play.
 * A canvas that is mostly empty is left out, or the art would be too small to judge.
 * @param {Look} look
 * @param {Part[]} parts
 */
function roomFor(look, parts) {
  const frames = parts.flatMap((part) => part.frames);
  const art = around([...frames.map(visibleBox), ...parts.map(footprintBox)]);
  const whole = around([art, ...frames.map(canvasBox)]);
  const isNear = sizeOf(whole).every((side, i) => side <= 1.6 * sizeOf(art)[i]);
  return look.wholeCanvas || isNear ? whole : art;
}

/**
 * @param {Pen} pen
 * @param {Look} look
 * @param {Part} part
 * @param {Frame} frame
 * @param {import("./data.js").Mark[]} marks
 */
function drawWithGuides(pen, look, part, frame, marks = []) {
  if (look.guides) drawFootprint(pen, part);
  drawFrame(pen, frame);
  if (look.guides) {
    drawCanvasEdge(pen, frame);
    drawAnchor(pen);
  }
  marks.forEach((mark, i) => mark.sprite === frame.id && drawMark(pen, frame, mark, i + 1));
}

/**
 * @param {Look} look
 * @param {Part} part
 * @param {Box} box
 * @param {() => Frame} frame
 * @returns {Cell}
 */
function ownCell(look, part, box, frame = () => look.frameOf(part)) {
  return { box, label: part.id, own: true, frame, draw: (pen) => drawWithGuides(pen, look, part, frame(), look.marks) };
}

/**
 * @param {Look} look
 * @returns {Scene}
 */
function spriteScene(look) {
  const own = partsOf(look.prop);
  const twins = (look.prop.twins ?? []).map(propOf).flatMap((twin) => (twin ? partsOf(twin) : []));
  const cells = own.map((part) => ownCell(look, part, roomFor(look, [part])));
  for (const part of twins) {
    cells.push({ box: roomFor(look, [part]), label: `twin: ${part.id}`, draw: (pen) => drawWithGuides(pen, look, part, look.frameOf(part)) });
  }
  if (look.guides && sheet.tile.metre) cells.unshift({ box: figureBox(), label: figureLabel, draw: drawFigure });
  const [{ canvas, anchor }] = own[0].frames;
  return { cells, caption: `Canvas ${canvas.join("×")}, anchor ${anchor.join(", ")}` };
}

/**
 * @param {Look} look
 * @returns {Scene}
 */
function framesScene(look) {
  const parts = partsOf(look.prop);
  const box = roomFor(look, parts);
  const cells = parts.flatMap((part) =>
    part.frames.map((frame, i) => ({ ...ownCell(look, part, box, () => frame), label: `${i + 1}: ${Math.round(frame.ms ?? 0)} ms` })),
  );
  return { cells, caption: "Each frame on its anchor", columns: parts.length > 1 ? parts[0].frames.length : undefined };
}

/**
 * @param {Pen} pen
 * @param {Box} box
 * @param {number} share
 * @param {(() => void)[]} sides
 */
function drawSwipe(pen, box, share, sides) {
  const far = 1e4;
  const x = box.left + share * sizeOf(box)[0];
  sides.forEach((draw, i) => {
    pen.save();
    pen.beginPath();
    pen.rect(i ? x : x - far, -far, far, 2 * far);
    pen.clip();
    draw();
    pen.restore();
  });
  pen.beginPath();
  pen.moveTo(x, box.top);
  pen.lineTo(x, box.bottom);
  outline(pen, "#fff");
}

/**
 * @param {Look} look
 * @returns {Scene}
 */
function compareScene(look) {
  const { prop, mode, other } = look;
  const earlier = prop.versions[other];
  const name = earlier.blockout ? "the blockout" : `version ${other + 1}`;
  const fault = faultOf(earlier.parts);
  if (fault) return { ...spriteScene(look), caption: `It cannot be compared with ${name}: ${fault}.` };
  const marks = earlier.verdicts.at(-1)?.marks ?? [];
  const pairs = partsOf(prop).map((part) => {
    const old = earlier.parts.find(({ id }) => id === part.id);
    const box = roomFor(look, old ? [part, old] : [part]);
    /** @param {Pen} pen */
    const drawOld = (pen) => old && drawWithGuides(pen, look, old, look.frameOf(old), marks);
    return { part, old, box, drawOld, now: ownCell(look, part, box) };
  });
  if (mode === "side") {
    const before = pairs.map(({ part, box, drawOld }) => ({ box, label: `${part.id}, ${name}`, draw: drawOld }));
    const cells = [...before, ...pairs.map(({ now }) => ({ ...now, label: `${now.label}, now` }))];
    return { cells, caption: "Before and now", columns: Math.max(pairs.length, 2) };
  }
  const cells = pairs.map(({ part, old, box, drawOld, now }) => ({
    ...now,
    /** @param {Pen} pen */
    draw(pen) {
      if (mode === "swipe") drawSwipe(pen, box, look.swipe, [() => drawOld(pen), () => now.draw(pen)]);
      else if (mode === "blink" && look.blinked) drawOld(pen);
      else if (mode === "difference" && old) drawDifference(pen, look.frameOf(part), look.frameOf(old));
      else now.draw(pen);
    },
  }));
  if (mode === "blink") return { cells, caption: look.blinked ? `Before: ${name}` : "Now" };
  return { cells, caption: mode === "swipe" ? `Left: ${name}. Right: now.` : `Pink pixels differ from ${name}` };
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function overlaps(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/**
 * @param {Look} look
 * @returns {Scene}
 */
function placeScene(look) {
  const place = placeOf(look.prop);
  if (place === undefined) return { cells: [], caption: "Finding a place…", ready: false };
  const part = partsOf(look.prop).find(({ id }) => id === place?.spot.part);
  if (!place || !part) {
    const why = sheet.places.length ? "The last bake does not have this prop as a static or a creature." : "There is no bake yet: run propmaster bake.";
    return { ...spriteScene(look), caption: why };
  }
  const { spot, sprites } = place;
  const [left, top, width, height] = spot.frame;
  const ground = pictureAt(`data:image/jpeg;base64,${spot.ground}`);
  /** @param {Pen} pen */
  const draw = (pen) => {
    pen.beginPath();
    pen.rect(left, top, width, height);
    pen.clip();
    pen.imageSmoothingEnabled = true;
    if (ground.naturalWidth) pen.drawImage(ground, left, top, width, height);
    const own = visibleBox(look.frameOf(part));
    let inFront = false;
    for (const [index, x, y] of spot.figures) {
      pen.save();
      pen.translate(x, y);
      if (index < 0) {
        inFront = true;
        if (look.guides) drawFootprint(pen, part);
        drawFrame(pen, look.frameOf(part));
      } else {
        const { left: l, top: t } = visibleBox(sprites[index]);
        const hides = inFront && overlaps(own, boxOf(l + x, t + y, sprites[index].rect[2], sprites[index].rect[3]));
        pen.globalAlpha = hides && look.guides ? 0.35 : 1;
        drawFrame(pen, sprites[index]);
      }
      pen.restore();
    }
    if (look.guides) drawAnchor(pen);
  };
  const caption = `At ${spot.tile.join(", ")} in the world ${spot.world}. ${look.guides ? "With guides, what hides it is faded." : ""}`;
  // A small prop is shown closer, and the rest of the place reaches past the screen.
  const [ownWidth, ownHeight] = sizeOf(roomFor({ ...look, wholeCanvas: false }, [part]));
  const share = look.wholeCanvas ? 1 : Math.min(Math.max((3 * ownWidth) / width, (2.2 * ownHeight) / height, 0.45), 0.8);
  const box = boxOf(left + (width * (1 - share)) / 2, top + (height * (1 - share)) / 2, width * share, height * share);
  return { cells: [{ box, label: "", draw }], caption };
}

/**
 * @param {Look} look
 * @returns {Scene}
 */
export function sceneOf(look) {
  const fault = faultOf(partsOf(look.prop));
  if (fault) return { cells: [], caption: `There is nothing to show: ${fault}.` };
  if (look.mode === "place") return placeScene(look);
  if (look.mode === "frames") return framesScene(look);
  return comparisons.includes(look.mode) ? compareScene(look) : spriteScene(look);
}

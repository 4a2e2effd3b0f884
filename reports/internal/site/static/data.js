// What the review page knows of the project. review.go writes it.
import { byId, make } from "./dom.js";

/**
 * @typedef {{sprite: string, x: number, y: number, text: string}} Mark
 * @typedef {{verdict: string, note: string, by: string, date: string, marks?: Mark[]}} Verdict
 * @typedef {{id: string, page: number, rect: number[], offset: number[], canvas: number[], anchor: number[], ms?: number, href?: string}} Frame
 * @typedef {{id: string, footprint: number[], once?: boolean, frames: Frame[]}} Part A prop, or one facing of a model.
 * @typedef {{hash: string, batch: string, author: string, blockout?: boolean, verdicts: Verdict[], parts: Part[]}} Version
 *
 * @typedef {object} Prop
 * @property {string} id
 * @property {string} group
 * @property {string} owner
 * @property {string} state
 * @property {string} hash It is empty if there is no art to judge.
 * @property {number} share
 * @property {string} description
 * @property {string} spec
 * @property {string[][]} [facts]
 * @property {string[]} [problems]
 * @property {{name: string, href: string}[]} [references]
 * @property {string[]} [twins]
 * @property {Version[]} versions
 * @property {number} current An index of the versions, or -1.
 *
 * @typedef {object} Sheet
 * @property {string} revision
 * @property {{token: string, uploadLimit: number, by: string} | null} desk
 * @property {{width: number, height: number, isometric: boolean, metre: number}} tile
 * @property {string[]} pages A missing page has no address.
 * @property {Prop[]} props
 * @property {string} warnings
 * @property {string[]} places
 * @property {number} placesEach
 *
 * @typedef {{world: string, tile: number[], part: string, frame: number[], ground: string, figures: number[][]}} Spot
 */

/** @type {Sheet} */
export let sheet;
/** @type {Map<string, number>} */
let indexes;

/** @param {Sheet} fresh */
export function setSheet(fresh) {
  sheet = fresh;
  indexes = new Map(sheet.props.map(({ id }, i) => [id, i]));
  // A prop that is open outlives its sheet, and the next may number the pages differently.
  for (const { parts } of sheet.props.flatMap(({ versions }) => versions)) {
    for (const frame of parts.flatMap(({ frames }) => frames)) frame.href = sheet.pages[frame.page];
  }
}
setSheet(JSON.parse(byId("data").textContent ?? ""));

/**
 * @param {string} id
 * @returns {Prop | undefined}
 */
export function propOf(id) {
  return sheet.props[indexes.get(id) ?? -1];
}

/** @param {Prop} prop */
export function partsOf(prop) {
  return prop.versions[prop.current]?.parts ?? [];
}

/**
 * Returns the last verdict that an earlier version got.
 * @param {Prop} prop
 */
export function verdictBefore(prop) {
  return prop.versions.flatMap(({ verdicts }, i) => (i === prop.current ? [] : verdicts)).at(-1);
}

/** @param {Prop} prop */
export function isReturn(prop) {
  return prop.state === "delivered" && verdictBefore(prop)?.verdict === "retake";
}

/** @param {Prop} prop */
export function chipOf(prop) {
  const before = prop.state === "delivered" && verdictBefore(prop)?.verdict;
  if (before === "retake") return make("span", { className: "chip returned" }, "back from a retake");
  if (before === "approved") return make("span", { className: "chip returned" }, "changed since approval");
  return make("span", { className: `chip ${prop.state}` }, prop.state.replace("_", " "));
}

/** Tells the page's parts that something they show has changed. */
export const changes = new EventTarget();

/** @param {"sheet" | "loaded" | "opened"} what */
export function announce(what) {
  changes.dispatchEvent(new Event(what));
}

/** @type {Map<string, HTMLImageElement>} */
const pictures = new Map();

/**
 * Returns a picture, which may still be loading. Only the last few are kept, since a decoded page is large.
 * @param {string} source
 */
export function pictureAt(source) {
  const kept = 96;
  let picture = pictures.get(source);
  if (!picture) {
    picture = make("img", { src: source, onload: () => announce("loaded"), onerror: () => announce("loaded") });
    if (pictures.size >= kept) pictures.delete(pictures.keys().next().value ?? "");
  }
  pictures.delete(source);
  pictures.set(source, picture);
  return picture;
}

/**
 * Returns the page that a frame is on, or null until that has loaded.
 * @param {Frame} frame
 */
export function pageOf(frame) {
  const href = frame.href ?? sheet.pages[frame.page];
  const picture = href ? pictureAt(href) : null;
  return picture?.complete && picture.naturalWidth ? picture : null;
}

/**
 * Says why some art cannot be shown, or returns "".
 * @param {Part[]} parts
 */
export function faultOf(parts) {
  for (const { page, href } of parts.flatMap(({ frames }) => frames)) {
    if (page < 0) return "a repack has dropped its pixels";
    if (!href) return `atlas page ${page + 1} is missing`;
    const picture = pictureAt(href);
    if (picture.complete && !picture.naturalWidth) return `atlas page ${page + 1} cannot be read`;
  }
  return parts.length ? "" : "no sprite yet";
}

/** @param {Part[]} parts */
export function isLoaded(parts) {
  return parts.length > 0 && parts.every(({ frames }) => frames.every(pageOf));
}

/** @type {Map<string, any>} */
const details = new Map();
// A script that is added sooner would count as a part of the page's own loading.
const pageLoaded = new Promise((loaded) => addEventListener("load", () => setTimeout(loaded)));

/**
 * Returns what a file of details holds: undefined while it loads, and null if it cannot be had.
 * @param {string} name
 */
function detailIn(name) {
  if (details.has(name)) return details.get(name);
  details.set(name, undefined);
  const script = make("script", { src: name });
  /** @param {unknown} value */
  const keep = (value) => {
    details.set(name, value);
    script.remove();
    announce("loaded");
  };
  script.addEventListener("detail", (event) => keep(event instanceof CustomEvent ? event.detail : null));
  script.addEventListener("error", () => keep(null));
  pageLoaded.then(() => document.head.append(script));
  return undefined;
}

/**
 * @param {Prop} prop
 * @returns {string[]}
 */
export function warningsOf(prop) {
  const all = detailIn(sheet.warnings) ?? {};
  return [...(prop.problems ?? []), ...(Object.hasOwn(all, prop.id) ? all[prop.id] : [])];
}

/**
 * Returns a place where a prop stands: undefined while it loads, and null if there is none.
 * @param {Prop} prop
 * @returns {{spot: Spot, sprites: Frame[]} | null | undefined}
 */
export function placeOf(prop) {
  const name = sheet.places[Math.floor((indexes.get(prop.id) ?? 0) / sheet.placesEach)];
  const places = name ? detailIn(name) : null;
  if (!places) return places;
  return Object.hasOwn(places.spots, prop.id) ? { spot: places.spots[prop.id], sprites: places.sprites } : null;
}

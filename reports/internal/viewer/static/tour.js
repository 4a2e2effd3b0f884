// Steps through the places that a search has found.
import { asker } from "./api.js";
import { lookAtTile, size, toPixels } from "./camera.js";
import { part } from "./dom.js";
import { remember } from "./link.js";
import { marks } from "./overlay.js";
import { announce, on, select, showRules, shown, view } from "./view.js";

/** @typedef {import("./view.js").Point & {radius?: number, rule?: string, name?: string}} Stop */

/** @type {(question: import("./api.js").Question | null) => Promise<{hits: Stop[], all: boolean} | undefined>} */
const ask = asker("find");

let tour = { title: "", stops: /** @type {Stop[]} */ ([]), all: true, at: 0 };
/** @type {(() => void) | null} Searches again, after a save or when the server is back. */
let repeat = null;

/** @param {string} text */
function say(text) {
  part("tour").hidden = text === "";
  part("tour-text").textContent = text;
  part("tour-back").hidden = part("tour-on").hidden = tour.stops.length < 2;
}

function sayWhere() {
  const { title, stops, all, at } = tour;
  const name = stops[at]?.name;
  const which = stops.length > 1 || !all ? `: ${at + 1} of ${all ? "" : "the nearest "}${stops.length}` : "";
  say(title + which + (name && name !== title ? `, ${name}` : ""));
}

/**
 * Marks the stops on the map, and leaves the camera where it is.
 * @param {string} title
 * @param {Stop[]} stops
 */
function mark(title, stops, all = true) {
  tour = { title, stops, all, at: 0 };
  marks.found = stops;
  announce("marks");
  sayWhere();
}

/**
 * @param {string} title
 * @param {Stop[]} stops
 */
export function startTour(title, stops) {
  ask(null);
  repeat = null;
  mark(title, stops);
  step(0);
}

export const endTour = () => startTour("", []);

/** @param {number} by */
export function step(by) {
  const { stops } = tour;
  if (stops.length === 0) return;
  remember();
  tour.at = (tour.at + by + stops.length) % stops.length;
  const { x, y, radius, rule } = stops[tour.at];
  sayWhere();
  select({ x, y }, rule);
  // A place is shown whole, and a prop near enough to be seen.
  const across = (toPixels({ x: 1, y: 1 }).y * 1.5 * (radius ?? 0)) || 1;
  const fitting = 2 ** Math.floor(Math.log2(size.y / across));
  const near = Math.min(64 / (shown()?.tile[0] ?? 64), 2);
  lookAtTile({ x, y }, radius ? Math.min(fitting, near) : by !== 0 ? view.zoom : Math.max(view.zoom, near));
}

/**
 * Goes to the nearest of some places.
 * @param {string} title
 * @param {(place: import("./view.js").Place) => boolean} wanted
 */
export function findPlaces(title, wanted) {
  /** @param {Stop} place */
  const away = ({ x, y }) => Math.hypot(x - view.centre.x, y - view.centre.y);
  const stops = () => (shown()?.places ?? []).filter(wanted).sort((a, b) => away(a) - away(b));
  startTour(title, stops());
  repeat = () => mark(stops().length > 0 ? title : `${title} is no longer in this world`, stops());
}

/** @param {{prop: string} | {rule: string}} what */
export function findStatics(what) {
  const name = "prop" in what ? what.prop : what.rule;
  const rule = "rule" in what ? name : undefined;
  let answered = false;
  const search = async () => {
    const map = shown();
    if (!map) return;
    const exists = rule ? map.rules.some((other) => other.name === rule) : map.props.some(({ id }) => id === name);
    if (answered && !exists) return mark(`${name} is no longer in the project`, []);
    const [x, y] = [Math.min(view.centre.x, map.width - 1), Math.min(view.centre.y, map.height - 1)].map(Math.floor);
    const found = await ask({ ...what, x, y });
    if (!found) return;
    const none = rule ? `${name} places nothing in this world` : `${name} stands nowhere in this world`;
    mark(found.hits.length > 0 ? name : none, found.hits, found.all);
    // Only the first answer moves the camera.
    if (answered) return;
    answered = true;
    if (rule) showRules([rule], true);
    if (rule && found.hits.length === 0) select(view.tile, rule);
    step(0);
  };
  startTour(`Looking for ${name}…`, []);
  repeat = search;
  search();
}

on(["state"], () => repeat?.());
part("tour-back").addEventListener("click", () => step(-1));
part("tour-on").addEventListener("click", () => step(1));
part("tour-end").addEventListener("click", endTour);

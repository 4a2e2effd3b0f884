// Steps through the places that a search has found.
import { asker } from "./api.js";
import { lookAtTile, size, toPixels } from "./camera.js";
import { part } from "./dom.js";
import { marks } from "./overlay.js";
import { announce, select, showRules, shown, view } from "./view.js";

/** @typedef {import("./view.js").Point & {radius?: number, rule?: string, name?: string}} Stop */

/** @type {(question: import("./api.js").Question | null) => Promise<{hits: Stop[], all: boolean} | undefined>} */
const ask = asker("find");

let tour = { title: "", stops: /** @type {Stop[]} */ ([]), all: true, at: 0 };

/** @param {string} text */
function say(text) {
  part("tour").hidden = text === "";
  part("tour-text").textContent = text;
  part("tour-back").hidden = part("tour-on").hidden = tour.stops.length < 2;
}

/**
 * @param {string} title
 * @param {Stop[]} stops
 */
export function startTour(title, stops, all = true) {
  ask(null);
  tour = { title, stops, all, at: 0 };
  marks.found = stops;
  announce("marks");
  say(title);
  step(0);
}

export const endTour = () => startTour("", []);

/** @param {number} by */
export function step(by) {
  const { title, stops, all } = tour;
  if (stops.length === 0) return;
  tour.at = (tour.at + by + stops.length) % stops.length;
  const { x, y, radius, rule, name } = stops[tour.at];
  const which = stops.length > 1 || !all ? `: ${tour.at + 1} of ${all ? "" : "the nearest "}${stops.length}` : "";
  say(title + which + (name && name !== title ? `, ${name}` : ""));
  select({ x, y }, rule);
  // A place is shown whole, and a prop near enough to be seen.
  const across = (toPixels({ x: 1, y: 1 }).y * 1.5 * (radius ?? 0)) || 1;
  const fitting = 2 ** Math.floor(Math.log2(size.y / across));
  const near = Math.min(64 / (shown()?.tile[0] ?? 64), 2);
  lookAtTile({ x, y }, radius ? Math.min(fitting, near) : by !== 0 ? view.zoom : Math.max(view.zoom, near));
}

/** @param {{prop: string} | {rule: string}} what */
export async function findStatics(what) {
  const [map, name] = [shown(), "prop" in what ? what.prop : what.rule];
  if (!map) return;
  startTour(`Looking for ${name}…`, []);
  const [x, y] = [Math.min(view.centre.x, map.width - 1), Math.min(view.centre.y, map.height - 1)].map(Math.floor);
  const found = await ask({ ...what, x, y });
  if (!found) return;
  const rule = "rule" in what ? name : undefined;
  if (rule) showRules([rule], true);
  if (found.hits.length > 0) return startTour(name, found.hits, found.all);
  say(rule ? `${name} places nothing in this world` : `${name} stands nowhere in this world`);
  if (rule) select(view.tile, rule);
}

part("tour-back").addEventListener("click", () => step(-1));
part("tour-on").addEventListener("click", () => step(1));
part("tour-end").addEventListener("click", endTour);

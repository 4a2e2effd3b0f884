// The page's address holds the view, so that it can be linked to and outlives a reload.
import { addRules } from "./api.js";
import { timeText } from "./clock.js";
import { defaultLayers, on, view } from "./view.js";

const kept = "propmaster-view";

/** @param {string | null} text */
function pointOf(text) {
  const [x, y] = (text ?? "").split(",").map(parseFloat);
  return Number.isFinite(x) && Number.isFinite(y) ? { x, y } : null;
}

/** Sets the view from the address or, coming back from another page, from the last. It returns what else is asked for. */
export function readLink() {
  const query = new URLSearchParams(location.hash.slice(1) || (sessionStorage.getItem(kept) ?? ""));
  const [at, tile, zoom] = [pointOf(query.get("at")), pointOf(query.get("tile")), Number(query.get("zoom"))];
  view.tile = tile && { x: Math.floor(tile.x), y: Math.floor(tile.y) };
  view.centre = at ?? view.tile ?? view.centre;
  view.zoom = at || tile ? (zoom > 0 ? zoom : 1) : 0;
  view.rule = query.get("rule") ?? "";
  view.creature = query.get("creature") ?? "";
  view.layers = new Set(query.get("show")?.split(",").filter(Boolean) ?? defaultLayers);
  view.rules = { only: query.has("only"), names: new Set(query.getAll(query.has("only") ? "only" : "hide").filter(Boolean)) };
  const time = /^(\d+):(\d+)(?::(\d+))?$/.exec(query.get("time") ?? "");
  if (time) Object.assign(view, { paused: true, time: ((Number(time[1]) * 60 + Number(time[2])) * 60 + Number(time[3] ?? 0)) / (24 * 60 * 60) });
  return { world: query.get("world") ?? "", prop: query.get("prop") ?? "" };
}

/** Brings the address up to date, and returns it. */
export function writeLink() {
  const { state, centre, zoom, tile, rule, creature, layers } = view;
  if (!state.map || !zoom) return location.href;
  const query = new URLSearchParams({ world: state.world, at: [centre.x, centre.y].map((n) => Number(n.toFixed(2))).join(), zoom: `${Number(zoom.toPrecision(4))}` });
  if (tile) query.set("tile", `${tile.x},${tile.y}`);
  if (rule) query.set("rule", rule);
  if (creature) query.set("creature", creature);
  if ([...layers].sort().join() !== defaultLayers.toSorted().join()) query.set("show", [...layers].join());
  if (view.paused) query.set("time", timeText(view.time));
  addRules(query);
  const text = `${query}`.replaceAll("%2C", ",").replaceAll("%3A", ":");
  history.replaceState(null, "", `#${text}`);
  sessionStorage.setItem(kept, text);
  document.querySelector('nav a[href^="walk/"]')?.setAttribute("href", `walk/${encodeURIComponent(state.world)}/#at=${query.get("at")}`);
  return location.href;
}

/** Keeps the view in the browser's history, so that Back returns to it. Call it before the camera jumps. */
export function remember() {
  if (view.state.map && view.zoom) history.pushState(null, "", writeLink());
}

let timer = 0;
// Browsers refuse to change the address as often as a drag moves the map.
on(["camera", "look", "selection", "clock"], () => {
  clearTimeout(timer);
  timer = setTimeout(writeLink, 200);
});

// Follows the project: waits for each save, and tells the other modules.
import "./controls.js";
import "./creature.js";
import "./inspector.js";
import "./pointer.js";
import "./problems.js";
import "./rules.js";
import "./search.js";
import "./tiles.js";
import "./town.js";
import { look, lookAtWorld, size } from "./camera.js";
import { byId, make, notify, part } from "./dom.js";
import { readLink, remember } from "./link.js";
import { endTour, findStatics } from "./tour.js";
import { announce, view } from "./view.js";

const chooser = byId("world", HTMLSelectElement);
let wanted = readLink();
let following = new AbortController();

/** @param {import("./view.js").State} state */
function take(state) {
  if (wanted.world && state.world !== wanted.world) {
    notify(`No world is called ${wanted.world}.`, 8);
    Object.assign(view, { zoom: 0, tile: null });
  }
  [view.state, wanted.world] = [state, state.world];
  chooser.replaceChildren(...state.worlds.map((name) => make("option", { value: name, selected: name === state.world }, name)));
  chooser.hidden = state.worlds.every((name) => name === state.world);
  if (!state.worlds.includes(state.world)) chooser.selectedIndex = -1;
  const failed = state.problems.some(({ severity }) => severity === "error");
  Object.assign(part("status"), { className: failed ? "alarm" : "", textContent: `${failed ? "Errors at" : "Read at"} ${new Date().toLocaleTimeString()}` });
  part("map").classList.remove("reading");
  announce("state");
  if (view.zoom) look(view.centre);
  else lookAtWorld();
  if (state.map && wanted.prop) {
    findStatics({ prop: wanted.prop });
    wanted.prop = "";
  }
}

/** A hidden page does not wait, so that it takes neither a connection nor the server's time. */
async function follow() {
  following.abort();
  const { signal } = (following = new AbortController());
  for (let seen = "", told = false; !signal.aborted && !document.hidden; ) {
    /** @type {URLSearchParams} */
    const query = new URLSearchParams({ world: wanted.world, seen });
    if (!told) query.set("tell", "");
    /** @type {import("./view.js").State | "reading" | null} */
    const state = await fetch(`api/state?${query}`, { signal })
      .then((response) => (response.status === 202 ? "reading" : response.json()))
      .catch(() => null);
    if (signal.aborted) return;
    if (state === "reading") showReading();
    else if (!state) await retry();
    else if (state.revision !== seen || told) take(state);
    told = state === "reading";
    if (state !== "reading") seen = state?.revision ?? "";
  }
}

function showReading() {
  Object.assign(part("status"), { className: "", textContent: "Reading the project…" });
  part("map").classList.add("reading");
}

function retry() {
  const text = "The server has stopped. Run propmaster serve again, and this page will carry on.";
  Object.assign(part("status"), { className: "alarm", textContent: "Not connected" });
  notify(text, 2);
  return new Promise((done) => setTimeout(done, 1000));
}

function measure() {
  const { width, height } = part("map").getBoundingClientRect();
  Object.assign(size, { x: Math.max(width, 1), y: Math.max(height, 1) });
  if (view.zoom) announce("camera");
}

/** @param {typeof wanted} next */
function open(next) {
  wanted = next;
  endTour();
  if (next.world !== view.state.world) view.state = { ...view.state, map: null, before: null, problems: [] };
  showReading();
  announce("state", "look", "selection", "clock");
  follow();
}

chooser.addEventListener("change", () => {
  remember();
  Object.assign(view, { zoom: 0, tile: null, creature: "" });
  open({ world: chooser.value, prop: "" });
  part("map").focus();
});
addEventListener("hashchange", () => open(readLink()));
document.addEventListener("visibilitychange", follow);
new ResizeObserver(measure).observe(part("map"));
measure();
follow();

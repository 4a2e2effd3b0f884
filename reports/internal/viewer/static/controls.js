// The buttons and keys.
import { inWorld, level, lookAtWorld, onScreen, pan, size, tileAt, zoomStep, zoomTo } from "./camera.js";
import { togglePause } from "./clock.js";
import { copy, make, part } from "./dom.js";
import { stepThroughCreatures } from "./life.js";
import { remember, writeLink } from "./link.js";
import { selectAt } from "./pointer.js";
import { endTour, step } from "./tour.js";
import { announce, on, select, shown, view } from "./view.js";

const layerButtons = [...part("layers").querySelectorAll("button")];

/** @param {string} layer */
function toggleLayer(layer) {
  if (!view.layers.delete(layer)) view.layers.add(layer);
  announce("look");
}

function toggleRules(hidden = !part("rules").hidden) {
  part("rules").hidden = hidden;
  part("rules-button").ariaPressed = `${!hidden}`;
}

/** @param {boolean} wanted */
function lookBack(wanted) {
  if (view.lookingBack === (wanted && view.state.before !== null)) return;
  view.lookingBack = !view.lookingBack;
  announce("look");
}

/** @param {{name: string, colour: string}} terrain */
function swatch({ name, colour }) {
  const square = make("i");
  square.style.background = colour;
  return [square, `${name} `];
}

function draw() {
  const map = shown();
  for (const button of layerButtons) {
    const { layer = "", verb } = button.dataset;
    button.ariaPressed = `${view.layers.has(layer)}`;
    button.hidden = verb !== undefined && !map?.rules.some((rule) => rule.verb === verb);
    if (layer === "meaning") button.hidden = !map?.terrains.length;
    button.classList.toggle("far", verb !== undefined && level() >= (map?.lifeLevels ?? 0));
  }
  if (view.layers.has("meaning")) part("terrains").replaceChildren(...(map?.terrains ?? []).flatMap(swatch));
  for (const legend of part("legends").querySelectorAll("p")) legend.hidden = !view.layers.has(legend.dataset.legend ?? "");
  Object.assign(part("before"), { disabled: !view.state.before, ariaPressed: `${view.lookingBack}` });
  part("clock").classList.toggle("far", level() >= (map?.lifeLevels ?? 0));
  const bare = map && level() >= map.bakedLevels ? "Zoom in to see props · " : "";
  part("scale").textContent = map ? `${bare}${Number((100 * view.zoom).toPrecision(3))}% · ${map.width}×${map.height} · seed ${map.seed}` : "";
}

const middle = () => ({ x: size.x / 2, y: size.y / 2 });

/**
 * An arrow key moves the map or, with Shift, the selection.
 * @param {number} x
 * @param {number} y
 * @returns {(event: KeyboardEvent) => void}
 */
function arrow(x, y) {
  const stride = 120;
  return (event) => (event.shiftKey ? selectNeighbour(x, y) : pan({ x: x * stride, y: y * stride }));
}

/**
 * @param {number} x
 * @param {number} y
 */
function selectNeighbour(x, y) {
  const next = view.tile ? { x: view.tile.x + x, y: view.tile.y + y } : tileAt(middle());
  if (!next || !inWorld(next)) return;
  select(next);
  // The map follows when the tile comes near an edge, or near the inspector.
  const margin = 60;
  const at = onScreen(next);
  const right = size.x - part("inspector").offsetWidth;
  /** @type {(place: number, end: number) => number} */
  const beyond = (place, end) => place - Math.min(Math.max(place, margin), end - margin);
  pan({ x: beyond(at.x, right), y: beyond(at.y, size.y) });
}

function jumpToWorld() {
  remember();
  lookAtWorld();
}

/** @type {Map<string, (event: KeyboardEvent) => void>} */
const keys = new Map(
  Object.entries({
    arrowleft: arrow(-1, 0),
    arrowright: arrow(1, 0),
    arrowup: arrow(0, -1),
    arrowdown: arrow(0, 1),
    j: (/** @type {KeyboardEvent} */ event) => stepThroughCreatures(event.shiftKey ? -1 : 1),
    "+": () => zoomStep(1),
    "=": () => zoomStep(1),
    "-": () => zoomStep(-1),
    0: jumpToWorld,
    1: () => zoomTo(1),
    "/": () => part("search").focus(),
    n: (/** @type {KeyboardEvent} */ event) => step(event.shiftKey ? -1 : 1),
    t: togglePause,
    r: () => toggleRules(),
    b: () => lookBack(true),
    escape: () => (part("inspector").hidden ? endTour() : select(null)),
  }),
);

for (const button of layerButtons) {
  button.addEventListener("click", () => toggleLayer(button.dataset.layer ?? ""));
  keys.set(button.dataset.key ?? "", () => button.click());
}
for (const [id, action] of Object.entries({
  "zoom-in": () => zoomStep(1),
  "zoom-out": () => zoomStep(-1),
  "zoom-full": () => zoomTo(1),
  "zoom-world": jumpToWorld,
  "rules-button": () => toggleRules(),
  link: () => copy(writeLink()),
})) {
  part(id).addEventListener("click", action);
}

addEventListener("keydown", (event) => {
  const action = keys.get(event.key?.toLowerCase());
  const typing = event.target instanceof Element && event.target.matches("input[type=search], select");
  const sliding = event.target === part("time") && event.key.startsWith("Arrow");
  if (!action || typing || sliding || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event);
});
part("before").addEventListener("pointerdown", () => lookBack(true));
part("before").addEventListener("keydown", ({ key }) => (key === "Enter" || key === " ") && lookBack(true));
part("map").addEventListener("keydown", (event) => event.key === "Enter" && event.target === part("map") && selectAt(middle(), event.shiftKey));
for (const type of ["keyup", "pointerup", "blur"]) {
  addEventListener(type, (event) => {
    if (!(event instanceof KeyboardEvent) || ["b", "enter", " "].includes(event.key?.toLowerCase())) lookBack(false);
  });
}

// Beside an editor, the window is too narrow for the list as well.
toggleRules(innerWidth < 1200);
on(["state", "look", "camera"], draw);

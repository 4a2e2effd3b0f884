// The buttons and keys.
import { level, lookAtWorld, pan, zoomStep, zoomTo } from "./camera.js";
import { togglePause } from "./clock.js";
import { copy, part } from "./dom.js";
import { writeLink } from "./link.js";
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

function draw() {
  const map = shown();
  for (const button of layerButtons) {
    const { layer = "", verb } = button.dataset;
    button.ariaPressed = `${view.layers.has(layer)}`;
    button.hidden = verb !== undefined && !map?.rules.some((rule) => rule.verb === verb);
    button.classList.toggle("far", verb !== undefined && level() >= (map?.lifeLevels ?? 0));
  }
  for (const legend of part("legends").querySelectorAll("p")) legend.hidden = !view.layers.has(legend.dataset.legend ?? "");
  Object.assign(part("before"), { disabled: !view.state.before, ariaPressed: `${view.lookingBack}` });
  part("clock").classList.toggle("far", level() >= (map?.lifeLevels ?? 0));
  const bare = map && level() >= map.bakedLevels ? "Zoom in to see props · " : "";
  part("scale").textContent = map ? `${bare}${Number((100 * view.zoom).toPrecision(3))}% · ${map.width}×${map.height} · seed ${map.seed}` : "";
}

const stride = 120;

/** @type {Map<string, (event: KeyboardEvent) => void>} */
const keys = new Map(
  Object.entries({
    arrowleft: () => pan({ x: -stride, y: 0 }),
    arrowright: () => pan({ x: stride, y: 0 }),
    arrowup: () => pan({ x: 0, y: -stride }),
    arrowdown: () => pan({ x: 0, y: stride }),
    "+": () => zoomStep(1),
    "=": () => zoomStep(1),
    "-": () => zoomStep(-1),
    0: lookAtWorld,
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
  "zoom-world": lookAtWorld,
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
for (const type of ["keyup", "pointerup", "blur"]) {
  addEventListener(type, (event) => {
    if (!(event instanceof KeyboardEvent) || event.key?.toLowerCase() === "b") lookBack(false);
  });
}

// Beside an editor, the window is too narrow for the list as well.
toggleRules(innerWidth < 1200);
on(["state", "look", "camera"], draw);

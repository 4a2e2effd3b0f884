// The large view of one prop, and the way from it to the next.
import { byId, element, make } from "./dom.js";
import { announce, changes, chipOf, faultOf, partsOf, propOf } from "./data.js";
import { linkWith, showAbout, versionName } from "./about.js";
import { address } from "./filters.js";
import { chosenProps } from "./queue.js";
import { comparisons } from "./scenes.js";
import { fitStage, setSubject, stepFrames, togglePlay } from "./stage.js";

/** @typedef {import("./data.js").Prop} Prop */

/** The prop on the screen. It keeps its art while it is open, even if other art is delivered. @type {Prop | null} */
export let opened = null;
/** The marks that the reviewer has made, and not yet sent. @type {import("./data.js").Mark[]} */
export const draftMarks = [];
/** The ids to step through. They stay as they were, so that Previous leads to a prop that was just judged. @type {string[]} */
let route = [];

const modeButtons = [...byId("modes").querySelectorAll("button")];
const versionSelect = element("with", HTMLSelectElement);
const backgroundSelect = element("background", HTMLSelectElement);

/**
 * Changes the address, with no new step for Back.
 * @param {Record<string, string>} values
 */
export function amend(values) {
  history.replaceState(history.state, "", linkWith(values));
  dispatchEvent(new Event("hashchange"));
}

/**
 * Returns the version that the address asks for, or else the last that was judged, or else the one before.
 * @param {Prop} prop
 */
function otherVersion({ versions, current }) {
  const asked = Number(address().get("with")) - 1;
  if (versions[asked] && asked !== current) return asked;
  const judged = versions.findLastIndex(({ verdicts, parts }, i) => i !== current && verdicts.length > 0 && parts.length > 0);
  return judged >= 0 ? judged : versions.findLastIndex((_, i) => i !== current);
}

/**
 * Shows the views that a prop has, and returns the one to use.
 * @param {Prop} prop
 * @param {number} other
 */
function showModes(prop, other) {
  const moves = partsOf(prop).some(({ frames }) => frames.length > 1);
  for (const button of modeButtons) {
    const name = button.dataset.mode ?? "";
    button.disabled = comparisons.includes(name) ? other < 0 : name === "frames" && !moves;
  }
  const chosen = modeButtons.find((button) => button.dataset.mode === address().get("mode") && !button.disabled) ?? modeButtons[0];
  for (const button of modeButtons) button.ariaPressed = `${button === chosen}`;
  const options = prop.versions.map((version, i) => {
    const dropped = version.parts.some(({ frames }) => frames[0].page < 0) ? " (pixels dropped)" : "";
    return make("option", { value: `${i + 1}`, selected: i === other }, `with ${i + 1}: ${versionName(version)}${dropped}`);
  });
  versionSelect.replaceChildren(...options.filter((_, i) => i !== prop.current).reverse());
  versionSelect.hidden = other < 0;
  byId("playback").hidden = !moves;
  byId("swiping").hidden = chosen.dataset.mode !== "swipe";
  return chosen.dataset.mode ?? "";
}

export function showLarge() {
  if (!opened) return;
  const other = otherVersion(opened);
  const mode = showModes(opened, other);
  const given = opened.state === "retake" ? opened.versions[opened.current]?.verdicts.at(-1)?.marks : undefined;
  byId("name").replaceChildren(opened.id, chipOf(opened));
  byId("position").textContent = `${route.indexOf(opened.id) + 1} of ${route.length}`;
  byId("changed").hidden = propOf(opened.id)?.hash === opened.hash;
  showAbout(opened);
  setSubject({ prop: opened, mode, other, marks: draftMarks.length ? draftMarks : (given ?? []) });
  // The next prop's pages load while this one is looked at.
  const following = propOf(route[route.indexOf(opened.id) + 1] ?? "");
  if (following) faultOf(partsOf(following));
}

/**
 * Opens a prop, or with null closes the view.
 * @param {Prop | null} prop
 */
export function openProp(prop) {
  const isOther = prop?.id !== opened?.id;
  if (prop && (!opened || !route.includes(prop.id))) {
    route = chosenProps().map(({ id }) => id);
    if (!route.includes(prop.id)) route.unshift(prop.id);
  }
  if (isOther || prop?.hash === opened?.hash) opened = prop;
  byId("large").hidden = !prop;
  if (!prop) setSubject(null);
  if (isOther) startAfresh();
  showLarge();
}

function startAfresh() {
  draftMarks.length = 0;
  announce("opened");
  if (opened) byId("name").focus({ preventScroll: true });
}

/** Shows the art that the open prop has now. */
export function showNewArt() {
  if (!opened || propOf(opened.id)?.hash === opened.hash) return;
  opened = propOf(opened.id) ?? opened;
  startAfresh();
  showLarge();
}

/** @param {number} steps */
export function stepProps(steps) {
  const id = route[route.indexOf(opened?.id ?? "") + steps];
  if (id !== undefined) amend({ prop: id, with: "" });
}

/** Goes on to the next prop that waits, or leaves the view if none does. */
export function openNextWaiting() {
  const place = route.indexOf(opened?.id ?? "");
  const next = [...route.slice(place + 1), ...route.slice(0, place)].find((id) => propOf(id)?.state === "delivered");
  if (next !== undefined) amend({ prop: next, with: "" });
  else if (address().has("from")) showLarge();
  else amend({ prop: "", mode: "", with: "" });
}

/** Returns to the page that linked here, or else to the queue. */
export function closeLarge() {
  if (address().has("from") && history.length > 1) history.back();
  else amend({ prop: "", mode: "", with: "", from: "" });
}

/** @param {string} colour */
function setBackground(colour) {
  byId("screen").style.background = colour;
}

export function nextBackground() {
  backgroundSelect.selectedIndex = (backgroundSelect.selectedIndex + 1) % backgroundSelect.length;
  setBackground(backgroundSelect.value);
}

/** @param {number} index */
export function chooseMode(index) {
  modeButtons[index]?.click();
}

for (const button of modeButtons) button.addEventListener("click", () => amend({ mode: button.dataset.mode ?? "" }));
versionSelect.addEventListener("input", () => {
  const mode = address().get("mode") ?? "";
  amend({ with: versionSelect.value, mode: comparisons.includes(mode) ? mode : "side" });
});
backgroundSelect.addEventListener("input", () => setBackground(backgroundSelect.value));
byId("colour").addEventListener("input", () => setBackground(element("colour", HTMLInputElement).value));
// A list gives the keys back once it has been used.
for (const select of [versionSelect, backgroundSelect]) select.addEventListener("change", () => select.blur());
byId("close").addEventListener("click", closeLarge);
byId("previous").addEventListener("click", () => stepProps(-1));
byId("next").addEventListener("click", () => stepProps(1));
byId("fit").addEventListener("click", () => fitStage(false));
byId("whole").addEventListener("click", () => fitStage(true));
byId("play").addEventListener("click", togglePlay);
byId("step-back").addEventListener("click", () => stepFrames(-1));
byId("step").addEventListener("click", () => stepFrames(1));
byId("show-new").addEventListener("click", showNewArt);
changes.addEventListener("loaded", () => opened && showAbout(opened));

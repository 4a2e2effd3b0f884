// The review page. Its address says what it shows: the queue, or one prop large.
import { byId } from "./dom.js";
import { changes, propOf, sheet } from "./data.js";
import { linkWith } from "./about.js";
import { refresh, toast } from "./desk.js";
import { address, watchFilters } from "./filters.js";
import { follow } from "./follow.js";
import { chooseMode, closeLarge, nextBackground, opened, openProp, stepProps } from "./large.js";
import { cardFor, chosenProps, filtersForm, selectAll, showQueue } from "./queue.js";
import { fitStage, stepFrames, togglePlay } from "./stage.js";
import { startUploads } from "./uploads.js";
import { approveSelected, askForRetake, judgeOpened, startVerdicts, undoVerdict } from "./verdicts.js";

const pageTitle = document.title;

function showAddress() {
  const id = address().get("prop");
  const prop = propOf(id ?? "") ?? null;
  const left = opened;
  if (id && !prop) toast(`The order has no prop ${id}.`);
  document.title = prop ? `${prop.id} · ${pageTitle}` : pageTitle;
  byId("queue").hidden = prop !== null;
  openProp(prop);
  if (prop) return;
  showQueue();
  if (left) cardFor(left.id)?.focus();
}

function openFirst() {
  const [first] = chosenProps();
  if (first) location.hash = linkWith({ prop: first.id });
}

/** @type {Record<string, () => void>} */
const queueKeys = { enter: openFirst };
/** @type {Record<string, () => void>} */
const largeKeys = {
  arrowright: () => stepProps(1),
  arrowleft: () => stepProps(-1),
  escape: closeLarge,
  f: () => fitStage(false),
  w: () => fitStage(true),
  g: () => byId("guides").click(),
  b: nextBackground,
  " ": togglePlay,
  ",": () => stepFrames(-1),
  ".": () => stepFrames(1),
};
for (let i = 0; i < 7; i++) largeKeys[i + 1] = () => chooseMode(i);

/**
 * Reports whether the focused control has its own use for a key.
 * @param {HTMLElement} target
 * @param {string} key
 */
function isTaken(target, key) {
  if (target.matches("textarea, select, input:not([type=checkbox], [type=range], [type=color])")) return true;
  if (key.startsWith("arrow")) return target.matches("[type=range]");
  return (key === "enter" || key === " ") && target.matches("a, button, input");
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const { target } = event;
  const key = event.key.toLowerCase();
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (target instanceof HTMLElement && isTaken(target, key)) {
    if (key === "escape") target.blur();
    return;
  }
  const action = (opened ? largeKeys : queueKeys)[key];
  if (!action) return;
  event.preventDefault();
  // A key that is held down must not judge props that nobody has seen.
  if (!event.repeat || /^(arrow.*|[,.])$/.test(key)) action();
}

if (sheet.desk) {
  Object.assign(queueKeys, { s: selectAll, a: approveSelected, u: undoVerdict });
  Object.assign(largeKeys, { a: () => judgeOpened("approved"), r: askForRetake, u: undoVerdict });
  startVerdicts();
  startUploads();
}
watchFilters(filtersForm, showQueue);
byId("start").addEventListener("click", openFirst);
addEventListener("keydown", pressKey);
addEventListener("hashchange", showAddress);
changes.addEventListener("sheet", showAddress);
showAddress();
follow(refresh);

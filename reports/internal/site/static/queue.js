// The queue: the props that the filters choose, as cards. They are made as they scroll into view.
import { byId, element, fold, make, matcher } from "./dom.js";
import { changes, chipOf, faultOf, isLoaded, isReturn, partsOf, sheet, warningsOf } from "./data.js";
import { linkWith } from "./about.js";
import { address, readFilters } from "./filters.js";
import { around, drawFrame, sizeOf, visibleBox } from "./paint.js";

/** @typedef {import("./data.js").Prop} Prop */

export const filtersForm = element("filters", HTMLFormElement);
const cardsAtOnce = 36;

/** The hash of each selected prop's art, as it was when it was selected. @type {Map<string, string>} */
export const selected = new Map();
/** @type {Prop[]} */
let listed = [];
let cardCount = 0;
/** Cards whose pictures wait for their pages. @type {Map<HTMLCanvasElement, Prop>} */
const unpainted = new Map();

/** @type {Record<string, (prop: Prop) => boolean>} */
const lists = {
  "": ({ state }) => state === "delivered",
  returned: isReturn,
  retake: ({ state }) => state === "retake",
  approved: ({ state }) => state === "approved",
  all: () => true,
};

/** @type {Record<string, (prop: Prop) => string>} */
const columns = {
  batch: (prop) => prop.versions[prop.current]?.batch ?? "",
  group: ({ group }) => group,
  owner: ({ owner }) => owner,
};

/** Returns the props that the address asks for, in its order. */
export function chosenProps() {
  const wanted = address();
  const list = wanted.get("list") ?? "";
  let props = Object.hasOwn(lists, list) ? sheet.props.filter(lists[list]) : [];
  for (const [name, valueOf] of Object.entries(columns)) {
    if (wanted.get(name)) props = props.filter((prop) => `:${valueOf(prop)}` === wanted.get(name));
  }
  if (wanted.get("sort") === "share") props.sort((a, b) => b.share - a.share);
  if (wanted.get("sort") === "returned") props.sort((a, b) => Number(isReturn(b)) - Number(isReturn(a)));
  const search = wanted.get("q")?.trim();
  if (!search) return props;
  const matches = matcher(search);
  /** @param {Prop} prop */
  const isExact = ({ id }) => fold(id) === fold(search);
  props = props.filter(({ id, description }) => matches(fold(`${id}\n${description}`)));
  return [...props.filter(isExact), ...props.filter((prop) => !isExact(prop))];
}

function fillFilters() {
  for (const [name, valueOf] of Object.entries(columns)) {
    const select = /** @type {HTMLSelectElement} */ (filtersForm.elements.namedItem(name));
    const values = [...new Set(sheet.props.map(valueOf))].sort((a, b) => a.localeCompare(b));
    select.replaceChildren(select.options[0], ...values.map((value) => make("option", { value: `:${value}` }, value || "(none)")));
  }
}

/**
 * Draws the first frame of each facing, with their anchors on one line.
 * @param {HTMLCanvasElement} canvas
 * @param {Prop} prop
 */
function paintThumbnail(canvas, prop) {
  const gap = 4;
  const frames = partsOf(prop).map((part) => part.frames[0]);
  const { top, bottom } = around(frames.map(visibleBox));
  const width = frames.reduce((sum, { rect }) => sum + rect[2] + gap, -gap);
  const fitting = Math.min((canvas.width - 16) / width, (canvas.height - 16) / (bottom - top), 3 * devicePixelRatio);
  const scale = fitting > 2 ? Math.floor(fitting) : fitting;
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.imageSmoothingQuality = "high";
  pen.setTransform(scale, 0, 0, scale, Math.round((canvas.width - width * scale) / 2), Math.round((canvas.height - (top + bottom) * scale) / 2));
  for (const frame of frames) {
    pen.translate(-visibleBox(frame).left, 0);
    drawFrame(pen, frame);
    pen.translate(visibleBox(frame).left + sizeOf(visibleBox(frame))[0] + gap, 0);
  }
}

function paintThumbnails() {
  for (const [canvas, prop] of unpainted) {
    const fault = faultOf(partsOf(prop));
    if (fault) canvas.replaceWith(make("span", { className: prop.current < 0 ? "faint" : "alarm" }, fault));
    else if (isLoaded(partsOf(prop))) paintThumbnail(canvas, prop);
    else continue;
    unpainted.delete(canvas);
  }
  byId("cards").ariaBusy = `${unpainted.size > 0}`;
}

function showWarnings() {
  // The server reads every sprite for them, which would hold up the pictures.
  if (unpainted.size > 0) return;
  const lines = [...byId("cards").getElementsByClassName("warnings")];
  for (const [i, line] of lines.entries()) line.textContent = warningsOf(listed[i]).join("; ");
}

/** @param {Prop} prop */
function checkboxOf(prop) {
  const box = make("input", { type: "checkbox", checked: selected.has(prop.id) });
  box.ariaLabel = `Select ${prop.id}`;
  box.addEventListener("change", () => {
    if (box.checked) selected.set(prop.id, prop.hash);
    else selected.delete(prop.id);
    showSelection();
  });
  return box;
}

/** @param {Prop} prop */
function cardOf(prop) {
  const canvas = make("canvas", { width: 170 * devicePixelRatio, height: 145 * devicePixelRatio });
  unpainted.set(canvas, prop);
  const share = address().get("sort") === "share" ? `${(100 * prop.share).toFixed(2)}% of the world` : prop.owner;
  const card = make(
    "article",
    { className: prop.state },
    make("a", { className: "art", href: linkWith({ prop: prop.id }), ariaLabel: `Show ${prop.id} large` }, canvas),
    sheet.desk && prop.hash ? checkboxOf(prop) : "",
    make(
      "div",
      { className: "facts" },
      make("h3", {}, make("a", { href: linkWith({ prop: prop.id }), tabIndex: -1 }, prop.id)),
      make("p", {}, chipOf(prop), " ", make("span", { className: "faint" }, share)),
      make("p", { className: "alarm warnings" }),
    ),
  );
  card.dataset.id = prop.id;
  return card;
}

/** @param {number} count */
function addCards(count) {
  const more = listed.slice(cardCount, cardCount + count);
  cardCount += more.length;
  byId("cards").append(...more.map(cardOf));
  const nothing = address().size ? "No prop matches." : "Nothing waits for a review.";
  byId("more").textContent = cardCount < listed.length ? "Scroll for more." : listed.length ? "" : nothing;
  paintThumbnails();
  showWarnings();
  // Observing anew tells at once whether the end is still in view.
  endWatcher.disconnect();
  if (cardCount < listed.length) endWatcher.observe(byId("more"));
}

const endWatcher = new IntersectionObserver(([end]) => end.isIntersecting && addCards(cardsAtOnce), { rootMargin: "400px" });

function showSelection() {
  if (!sheet.desk) return;
  byId("selected").textContent = `${selected.size} selected`;
  element("approve-selected", HTMLButtonElement).disabled = selected.size === 0;
}

/** Selects all that is listed and can be judged or, if it is all selected, nothing. */
export function selectAll() {
  const judgeable = listed.filter(({ hash }) => hash);
  const hadAll = selected.size === judgeable.length;
  selected.clear();
  for (const { id, hash } of hadAll ? [] : judgeable) selected.set(id, hash);
  for (const box of byId("cards").querySelectorAll("input")) box.checked = !hadAll;
  showSelection();
}

/** Shows the queue afresh. A prop stays selected only while it is listed with the same art. */
export function showQueue() {
  const shownBefore = cardCount;
  const focused = document.activeElement?.closest("article")?.dataset.id;
  if (!filtersForm.contains(document.activeElement)) fillFilters();
  readFilters(filtersForm);
  listed = chosenProps();
  const hashes = new Map(listed.map(({ id, hash }) => [id, hash]));
  for (const [id, hash] of selected) if (hashes.get(id) !== hash) selected.delete(id);
  cardCount = 0;
  unpainted.clear();
  byId("cards").replaceChildren();
  addCards(Math.max(cardsAtOnce, scrollY > 0 ? shownBefore : 0));
  if (focused) cardFor(focused)?.focus({ preventScroll: true });
  element("count", HTMLOutputElement).value = `${listed.length} of ${sheet.props.length}`;
  element("start", HTMLButtonElement).disabled = listed.length === 0;
  showSelection();
}

/**
 * Returns the link on a prop's card, if it has one yet.
 * @param {string} id
 */
export function cardFor(id) {
  return byId("cards").children[listed.findIndex((prop) => prop.id === id)]?.querySelector("a");
}

changes.addEventListener("loaded", () => {
  paintThumbnails();
  showWarnings();
});

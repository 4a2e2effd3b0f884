// The box that finds a tile, a place, a rule or a prop.
import { inWorld } from "./camera.js";
import { byId, count, fold, make, part } from "./dom.js";
import { findPlaces, findStatics, startTour } from "./tour.js";
import { on, shown } from "./view.js";

/** @typedef {{name: string, sort: string, about: string, keywords?: string, go: () => void}} Entry */

const input = byId("search", HTMLInputElement);
const list = part("results");
const most = 40;

/** @type {Entry[]} */
let entries = [];
let chosen = 0;

/**
 * @param {import("./view.js").Version} map
 * @returns {Entry[]}
 */
function everything({ places, rules, props }) {
  const kinds = [...new Set(places.map(({ kind }) => kind))].map((kind) => {
    const all = places.filter((place) => place.kind === kind);
    return { name: kind, sort: all[0].sort, about: count(all.length, "place"), go: () => findPlaces(kind, (place) => place.kind === kind) };
  });
  return [
    ...places.flatMap(({ name, sort, kind }) => (name ? [{ name, sort, about: kind, go: () => findPlaces(name, (place) => place.name === name && place.kind === kind) }] : [])),
    ...kinds,
    ...props.map(({ id, description, keywords }) => ({ name: id, sort: "prop", about: description, keywords, go: () => findStatics({ prop: id }) })),
    ...rules.map(({ name, verb }) => ({ name, sort: "rule", about: verb, go: () => findStatics({ rule: name }) })),
  ];
}

/**
 * @param {string} text
 * @returns {Entry[]}
 */
function matches(text) {
  const map = shown();
  const sought = fold(text).trim();
  const numbers = /^[([]?\s*(?:x\W*)?(\d+)[\s,;]+(?:y\W*)?(\d+)\s*[)\]]?$/.exec(sought);
  if (!map || !sought) return [];
  const tile = numbers && { x: Number(numbers[1]), y: Number(numbers[2]) };
  if (tile && inWorld(tile)) return [{ name: `${tile.x},${tile.y}`, sort: "tile", about: "", go: () => startTour("", [tile]) }];
  // Without its plural ending, a word is still a part of the plural.
  const words = sought.split(/\s+/).map((word) => word.replace(/(?<=...)s$/, ""));
  const ranked = everything(map).map((entry) => {
    const [name, about] = [fold(entry.name), fold(`${entry.about} ${entry.keywords ?? ""}`)];
    const tests = [name === sought, name.startsWith(sought), words.every((word) => name.includes(word)), words.every((word) => `${name} ${about}`.includes(word))];
    return { entry, rank: tests.indexOf(true) };
  });
  return ranked.filter(({ rank }) => rank >= 0).sort((a, b) => a.rank - b.rank).slice(0, most).map(({ entry }) => entry);
}

function draw() {
  const rows = entries.map(({ name, about, sort }, i) => {
    const row = make("li", { id: `result-${i}`, role: "option", ariaSelected: `${i === chosen}` }, make("b", {}, name), make("span", { className: "faint" }, about), make("small", {}, sort));
    // The press would otherwise take the focus from the box, and so close the list, before the click.
    row.onmousedown = (event) => event.preventDefault();
    row.onclick = () => go(i);
    return row;
  });
  list.replaceChildren(...(rows.length > 0 ? rows : [make("li", { className: "faint" }, "Nothing matches.")]));
  list.hidden = document.activeElement !== input || input.value.trim() === "";
  input.ariaExpanded = `${!list.hidden}`;
  input.setAttribute("aria-activedescendant", rows[chosen]?.id ?? "");
  rows[chosen]?.scrollIntoView({ block: "nearest" });
}

/** @param {number} i */
function go(i) {
  if (!entries[i]) return;
  part("map").focus();
  entries[i].go();
}

function update() {
  [entries, chosen] = [matches(input.value), 0];
  draw();
}

on(["state"], () => !list.hidden && update());
input.addEventListener("input", update);
input.addEventListener("focus", () => {
  input.select();
  update();
});
input.addEventListener("blur", () => (list.hidden = true));
input.addEventListener("keydown", (event) => {
  if (event.key === "Enter") go(chosen);
  else if (event.key === "Escape") part("map").focus();
  else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    event.preventDefault();
    chosen = (chosen + (event.key === "ArrowDown" ? 1 : entries.length - 1)) % Math.max(entries.length, 1);
    draw();
  }
});

// The panel beside the large view: a prop's warnings, its spec, its references and its history.
import { byId, make } from "./dom.js";
import { isReturn, partsOf, verdictBefore, warningsOf } from "./data.js";
import { address } from "./filters.js";

/**
 * @typedef {import("./data.js").Prop} Prop
 * @typedef {import("./data.js").Verdict} Verdict
 */

/**
 * Returns the address with some values changed. An empty one is left out.
 * @param {Record<string, string>} values
 */
export function linkWith(values) {
  const query = address();
  for (const [name, value] of Object.entries(values)) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  return `#${query}`;
}

/**
 * Makes links of the web addresses in a text.
 * @param {string} text
 */
function withLinks(text) {
  const pieces = text.split(/(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)])/);
  return pieces.map((piece, i) => (i % 2 ? make("a", { href: piece, target: "_blank", rel: "noreferrer" }, piece) : piece));
}

/** @param {Verdict} verdict */
function remarksOf({ note, marks = [] }) {
  const lines = marks.map(({ text }, i) => make("p", {}, make("b", { className: "mark" }, `${i + 1}`), text));
  return note ? [make("p", {}, ...withLinks(note)), ...lines] : lines;
}

/** @param {Verdict} verdict */
function verdictLines(verdict) {
  const day = verdict.date && new Date(verdict.date).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const signed = [verdict.by, day].filter(Boolean).join(", ");
  const chip = make("span", { className: `chip ${verdict.verdict === "withdrawn" ? "ordered" : verdict.verdict}` }, verdict.verdict);
  return [make("p", {}, chip, " ", make("span", { className: "faint" }, signed)), ...remarksOf(verdict)];
}

/** @param {import("./data.js").Version} version */
export function versionName({ blockout, batch, author }) {
  if (blockout) return "blockout";
  return batch ? batch + (author && ` by ${author}`) : "art that the catalog does not know";
}

/** @param {Prop} prop */
function historyOf(prop) {
  const entries = prop.versions.map((version, i) => {
    const name = versionName(version);
    const title = i === prop.current ? make("b", {}, `${name} (now)`) : make("a", { href: linkWith({ mode: "side", with: `${i + 1}` }) }, name);
    return make("li", {}, title, ...version.verdicts.toReversed().flatMap(verdictLines));
  });
  return entries.length ? [make("h2", {}, "History"), make("ol", { reversed: true }, ...entries.reverse())] : [];
}

/** @param {Prop} prop */
function whereabouts(prop) {
  /** @type {Map<number, string>} */
  const pages = new Map();
  for (const { page, id } of partsOf(prop).flatMap(({ frames }) => frames)) pages.set(page, pages.get(page) ?? id);
  const links = [...pages].map(([page, id]) => make("a", { href: `atlas.html#sprite-${encodeURIComponent(id)}` }, `Atlas page ${page + 1}`));
  // Only the live viewer has a map.
  if (document.querySelector('nav a[href="map.html"]')) {
    links.push(make("a", { id: "find", href: `map.html#${new URLSearchParams({ prop: partsOf(prop)[0]?.id ?? prop.id })}` }, "Find on the map"));
  }
  for (const twin of prop.twins ?? []) links.push(make("a", { href: linkWith({ prop: twin, with: "" }) }, twin));
  return make("p", {}, ...links.flatMap((link, i) => (i ? [" · ", link] : [link])));
}

/** @param {Prop} prop */
function referencesOf({ references = [] }) {
  const pictures = references.map(({ name, href }) => make("a", { href, target: "_blank", title: name }, make("img", { src: href, alt: name })));
  return pictures.length ? [make("h2", {}, "References"), ...pictures] : [];
}

/** @param {Prop} prop */
export function showAbout(prop) {
  const asked = isReturn(prop) && verdictBefore(prop);
  const warnings = warningsOf(prop).map((text) => make("li", {}, text));
  const facts = (prop.facts ?? []).flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, ...withLinks(value))]);
  byId("about").className = "facts";
  byId("about").replaceChildren(
    asked ? make("div", { className: "notice" }, make("b", {}, "It was sent back for this:"), ...remarksOf(asked)) : "",
    warnings.length ? make("ul", { id: "warnings", className: "alarm" }, ...warnings) : "",
    make("h2", {}, prop.group || "Spec"),
    make("p", {}, ...withLinks(prop.description)),
    make("p", { className: "faint" }, prop.spec),
    make("dl", {}, ...facts),
    whereabouts(prop),
    ...referencesOf(prop),
    ...historyOf(prop),
  );
}

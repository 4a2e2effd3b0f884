// What stands on the selected tile, the text of its rule, and why each other rule placed nothing there.
import { address, asker } from "./api.js";
import { inWorld } from "./camera.js";
import { make, part, textButton } from "./dom.js";
import { linesOf, placeOf } from "./quote.js";
import { findStatics } from "./tour.js";
import { announce, isShown, on, select, showOnly, showRules, shown, view } from "./view.js";

/**
 * @typedef {import("./view.js").Pos} Pos
 * @typedef {{prop: string, rule: string, x: number, y: number}} Standing
 * @typedef {{rule: string, stage: string, why: string}} Refusal
 * @typedef {{x: number, y: number, facts: string[], lasting?: string, statics: Standing[], rules: Refusal[]}} Explanation
 * @typedef {Pos & Partial<import("./view.js").Excerpt> & {name: string}} Definition
 */

/** @type {(question: {x: number, y: number} | null) => Promise<Explanation | undefined>} */
const askTile = asker("explain");
/** @type {(question: {rule: string} | null) => Promise<Definition[] | undefined>} */
const askSource = asker("source");

const stages = { rejected: "Tried here, and was rejected", passed: "Could have, but did not try here", unsuited: "Not for this tile" };
/** The folds that are open stay so from one tile, and one save, to the next. */
const open = new Set(["rejected", "passed"]);

/** @type {Explanation | undefined} */
let explanation;
/** @type {Definition[]} */
let definitions = [];
/** What those two are about, so that nothing is asked twice. */
const asked = { tile: "", rule: "" };

/**
 * @param {string} key
 * @param {(Node | string)[]} summary
 * @param {(Node | string)[]} body
 */
function folded(key, summary, ...body) {
  const details = make("details", { open: open.has(key) }, make("summary", {}, ...summary), ...body);
  details.ontoggle = () => (details.open ? open.add(key) : open.delete(key));
  return details;
}

/** @param {string} rule */
const ruleButton = (rule) =>
  textButton(rule, () => {
    select(view.tile, rule);
    part("source").scrollIntoView({ block: "nearest" });
  });

/** @param {Standing} standing */
function describe({ prop, rule }) {
  const ordered = shown()?.props.find(({ id }) => id === prop);
  const gallery = make("a", { href: `gallery.html#${new URLSearchParams({ q: prop })}` }, "gallery");
  return make(
    "div",
    { className: "static" },
    make("div", { className: "art" }, make("img", { src: address("sprite", { prop }), alt: "" })),
    make(
      "div",
      {},
      make("h3", {}, prop),
      make("p", {}, ordered?.description ?? ""),
      make("p", {}, "By ", ruleButton(rule), " · ", textButton("find more", () => findStatics({ prop })), " · ", gallery),
      placeOf(ordered ?? {}),
    ),
  );
}

/** @param {number} n */
const times = (n) => (n > 1 ? ` ×${n}` : "");

function drawTile() {
  if (!view.tile || !explanation) {
    part("standing").replaceChildren(...(view.tile ? [make("h2", {}, `Tile ${view.tile.x},${view.tile.y}`)] : []));
    part("refusals").replaceChildren();
    return;
  }
  const { x, y, facts, lasting, statics, rules } = explanation;
  part("standing").replaceChildren(
    make("h2", {}, `Tile ${x},${y}`),
    make("div", { className: "tags" }, ...[...new Set(facts)].map((fact) => make("span", {}, fact + times(facts.filter((other) => other === fact).length)))),
    ...(statics.length > 0 ? statics.map(describe) : [make("p", {}, "Nothing stands here.")]),
    lasting ? make("p", {}, make("b", {}, `Scatter stays off this tile, because ${lasting}.`)) : "",
  );
  const lists = Object.entries(stages).flatMap(([stage, title]) => {
    const rows = rules.filter((refusal) => refusal.stage === stage);
    const list = make("dl", {}, ...rows.flatMap(({ rule, why }) => [make("dt", {}, ruleButton(rule)), make("dd", {}, why)]));
    return rows.length > 0 ? [folded(stage, [`${title} `, make("span", { className: "faint" }, `${rows.length}`)], list)] : [];
  });
  part("refusals").replaceChildren(...lists);
}

/** @param {Definition} definition */
const textOf = ({ first, lines }) => (first && lines ? linesOf({ first, lines }) : "");

function drawRule() {
  const { rule } = view;
  if (!rule) return part("source").replaceChildren();
  const [own, ...used] = definitions[0]?.name === rule ? definitions : [];
  if (!shown()?.rules.some(({ name }) => name === rule)) return part("source").replaceChildren(make("h2", {}, rule), make("p", {}, "There is no such rule now."));
  const alone = view.rules.only && view.rules.names.size === 1 && isShown(rule);
  const why = explanation?.rules.find((refusal) => refusal.rule === rule)?.why;
  part("source").replaceChildren(
    make("h2", {}, make("span", { className: "faint" }, "Rule "), rule),
    own ? placeOf(own) : "",
    own ? textOf(own) : "",
    view.tile && why ? make("p", {}, make("b", {}, "Not on this tile: "), why) : "",
    make(
      "div",
      { className: "actions" },
      make("button", { ariaPressed: `${!isShown(rule)}`, onclick: () => showRules([rule], !isShown(rule)) }, "Hide"),
      make("button", { ariaPressed: `${alone}`, onclick: () => showOnly(alone ? undefined : rule) }, "Show alone"),
      make("button", { onclick: () => findStatics({ rule }) }, "Find"),
    ),
    ...used.map((definition) => folded(`$${definition.name}`, [`$${definition.name}`], placeOf(definition), textOf(definition))),
  );
}

async function explainTile() {
  const question = view.tile && inWorld(view.tile) ? view.tile : null;
  const about = JSON.stringify([shown()?.id, question]);
  if (about !== asked.tile) {
    asked.tile = about;
    if (explanation?.x !== question?.x || explanation?.y !== question?.y) explanation = undefined;
    drawTile();
    const answer = await askTile(question);
    if (!answer) {
      if (question && asked.tile === about) asked.tile = ""; // the server has stopped
      return;
    }
    explanation = answer;
    drawTile();
    drawRule();
  }
  if (!view.rule && explanation?.statics[0]) {
    view.rule = explanation.statics[0].rule;
    announce("selection");
  }
}

async function quoteRule() {
  const about = JSON.stringify([shown()?.id, view.rule]);
  if (about === asked.rule) return;
  asked.rule = about;
  const answer = await askSource(view.rule ? { rule: view.rule } : null);
  if (view.rule && !answer && asked.rule === about) asked.rule = "";
  definitions = answer ?? definitions;
  drawRule();
}

on(["state", "look", "selection"], () => {
  part("inspector").hidden = !shown() || (!view.tile && !view.rule);
  if (!shown()) return;
  drawRule();
  quoteRule();
});
// To explain a tile the server plans the world again. After a save, the picture goes first.
on(["selection", "drawn"], () => shown() && explainTile());
part("close").addEventListener("click", () => select(null));

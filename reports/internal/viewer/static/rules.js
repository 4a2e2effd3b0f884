// The list of rules by file, with how many statics each has in view and how the last save changed that.
import { asker } from "./api.js";
import { frame } from "./camera.js";
import { byId, count, fold, make, part, textButton } from "./dom.js";
import { isShown, on, select, showOnly, showRules, view } from "./view.js";

/**
 * @typedef {Map<string, number>} Counts
 * @typedef {import("./view.js").Rule} Rule
 */

/** @type {((question: import("./api.js").Question | null) => Promise<Record<string, number> | null | undefined>)[]} */
const askers = [asker("counts"), asker("counts")];
const filter = byId("rule-filter", HTMLInputElement);
const inView = byId("in-view", HTMLInputElement);

/** @type {Counts | null} */
let now = null;
/** @type {Counts | null} */
let before = null;
let counted = "";
let timer = 0;

/** @param {string} rule */
const change = (rule) => (now && before ? (now.get(rule) ?? 0) - (before.get(rule) ?? 0) : 0);

/**
 * Rows are made once for a list of rules and then updated in place, so that a count which comes during a click loses neither it nor the focus.
 * @typedef {{element: HTMLElement, update: () => void}} Row
 * @type {{about: string, rows: Row[]}}
 */
let made = { about: "", rows: [] };

/**
 * A filter looks through all rules, since the one that is sought is often the one that places nothing here.
 * @param {Rule} rule
 */
function isListed({ name, file, verb }) {
  if (!filter.value.trim()) return !inView.checked || !now || now.has(name) || change(name) !== 0 || name === view.rule;
  const text = fold(`${name} ${file?.split("/").pop()} ${verb}`);
  return fold(filter.value).split(/\s+/).every((word) => text.includes(word));
}

/**
 * @param {Rule[]} rules
 * @returns {Row}
 */
function fileRow(rules) {
  const name = rules[0].file?.split("/").pop() ?? "Hand edits";
  const listed = () => rules.filter(isListed).map((rule) => rule.name);
  const box = make("input", { type: "checkbox", onchange: () => showRules(filter.value.trim() ? listed() : rules.map((rule) => rule.name), box.checked) });
  const element = make("label", { className: "file", title: rules[0].file ?? "" }, box, name);
  const update = () => {
    const names = listed();
    element.hidden = names.length === 0;
    Object.assign(box, { checked: names.every(isShown), indeterminate: !names.every(isShown) && names.some(isShown) });
  };
  return { element, update };
}

/**
 * @param {Rule} rule
 * @returns {Row}
 */
function ruleRow(rule) {
  const { name, verb } = rule;
  const box = make("input", { type: "checkbox", name, ariaLabel: `Show ${name}`, onchange: () => showRules([name], box.checked) });
  const [changed, total] = [make("span", { title: "Since the save before" }), make("span", { className: "count" })];
  const buttons = [textButton(name, () => select(view.tile, name), "name"), textButton("only", () => showOnly(name), "only")];
  const element = make("div", { className: "rule", title: `${name} (${verb})` }, box, ...buttons, changed, total);
  const update = () => {
    const by = change(name);
    Object.assign(element, { hidden: !isListed(rule), ariaCurrent: name === view.rule ? "true" : null });
    Object.assign(changed, { hidden: by === 0, className: `change ${by < 0 ? "fewer" : ""}`, textContent: by < 0 ? `−${-by}` : `+${by}` });
    box.checked = isShown(name);
    total.textContent = now?.get(name)?.toLocaleString("en") ?? "";
  };
  return { element, update };
}

function draw() {
  const all = (view.state.map?.rules ?? []).toSorted((a, b) => (a.file ?? "").localeCompare(b.file ?? "", "en", { numeric: true }) || (a.line ?? 0) - (b.line ?? 0));
  const about = JSON.stringify(all.map(({ name, file, verb }) => [name, file, verb]));
  if (about !== made.about) {
    const byFile = [...new Set(all.map(({ file }) => file))].map((file) => all.filter((rule) => rule.file === file));
    made = { about, rows: byFile.flatMap((rules) => [fileRow(rules), ...rules.map(ruleRow)]) };
    part("rule-list").replaceChildren(...made.rows.map(({ element }) => element));
  }
  for (const { update } of made.rows) update();
  part("no-rule").hidden = all.length === 0 || all.some(isListed);
  part("no-rule").textContent = filter.value.trim() ? "No rule matches." : "No rule places anything in view.";

  const hidden = all.filter(({ name }) => !isShown(name)).length;
  const [only] = view.rules.names;
  part("hiding").hidden = hidden === 0;
  part("hiding-text").textContent = view.rules.only && view.rules.names.size === 1 && only ? `Only ${only}` : `${count(hidden, "rule")} hidden`;
}

async function recount() {
  const { map, before: last } = view.state;
  const about = JSON.stringify([map?.id, frame()]);
  if (!map || about === counted || part("rules").hidden) return;
  counted = about;
  const answers = await Promise.all([map, last].map((version, i) => askers[i](version && { ...frame(), version: version.id })));
  if (answers[0] === undefined) {
    if (counted === about) counted = ""; // the server has stopped
    return;
  }
  [now, before] = answers.map((answer) => (answer ? new Map(Object.entries(answer)) : null));
  draw();
}

filter.addEventListener("input", draw);
inView.addEventListener("change", draw);
part("show-all").addEventListener("click", () => showOnly());
on(["state", "look", "selection"], draw);
// Counting waits for the picture, and for the camera to rest.
on(["camera", "drawn"], () => clearTimeout(timer));
on(["drawn"], () => (timer = setTimeout(recount, 120)));

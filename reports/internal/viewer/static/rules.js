// The list of rules by file, with how many statics each has in view and how the last save changed that.
import { asker } from "./api.js";
import { frame } from "./camera.js";
import { byId, count, fold, make, part, textButton } from "./dom.js";
import { isShown, on, select, showOnly, showRules, view } from "./view.js";

/** @typedef {Map<string, number>} Counts */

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
 * @param {string[]} rules
 * @param {string} name
 */
function checkbox(rules, name) {
  const checked = rules.every(isShown);
  const box = make("input", { type: "checkbox", name, ariaLabel: `Show ${name}`, checked, indeterminate: !checked && rules.some(isShown) });
  box.onchange = () => showRules(rules, box.checked);
  return box;
}

/** @param {import("./view.js").Rule} rule */
function row({ name, verb }) {
  const by = change(name);
  return make(
    "div",
    { className: "rule", title: `${name} (${verb})`, ariaCurrent: name === view.rule ? "true" : null },
    checkbox([name], name),
    textButton(name, () => select(view.tile, name), "name"),
    textButton("only", () => showOnly(name), "only"),
    by === 0 ? "" : make("span", { className: `change ${by < 0 ? "fewer" : ""}`, title: "Since the save before" }, by < 0 ? `−${-by}` : `+${by}`),
    make("span", { className: "count" }, now?.get(name)?.toLocaleString("en") ?? ""),
  );
}

function draw() {
  const all = view.state.map?.rules ?? [];
  const words = fold(filter.value).split(/\s+/);
  // A filter looks through all rules, since the one that is sought is often the one that places nothing here.
  const listed = all.filter(({ name, file, verb }) =>
    filter.value.trim()
      ? words.every((word) => fold(`${name} ${file?.split("/").pop()} ${verb}`).includes(word))
      : !inView.checked || !now || now.has(name) || change(name) !== 0 || name === view.rule,
  );
  listed.sort((a, b) => (a.file ?? "").localeCompare(b.file ?? "", "en", { numeric: true }) || (a.line ?? 0) - (b.line ?? 0));
  const rows = [...new Set(listed.map(({ file }) => file))].flatMap((file) => {
    const rules = listed.filter((rule) => rule.file === file);
    const name = file?.split("/").pop() ?? "Hand edits";
    return [make("label", { className: "file", title: file ?? "" }, checkbox(rules.map((rule) => rule.name), name), name), ...rules.map(row)];
  });
  const list = part("rule-list");
  const focused = list.contains(document.activeElement) ? document.activeElement?.getAttribute("name") : null;
  const none = filter.value.trim() ? "No rule matches." : "No rule places anything in view.";
  list.replaceChildren(...(rows.length > 0 || all.length === 0 ? rows : [make("p", { className: "faint" }, none)]));
  [...list.querySelectorAll("input")].find(({ name }) => name === focused)?.focus({ preventScroll: true });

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
  if (answers[0] === undefined) return;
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

// Gives verdicts. The page shows each at once and moves on; if the server refuses it, the page says so and takes it back.
import { byId, counted, element, make } from "./dom.js";
import { announce, changes, propOf, sheet } from "./data.js";
import { post, refresh, toast } from "./desk.js";
import { amend, draftMarks, opened, openNextWaiting, showLarge } from "./large.js";
import { selectAll, selected } from "./queue.js";
import { isShown, onMark } from "./stage.js";

/**
 * @typedef {import("./data.js").Mark} Mark
 * @typedef {{note?: string, marks?: Mark[]}} Remarks
 * @typedef {{states: Map<string, string>, remarks: Remarks, records?: Record<string, string>}} Given States are those from before.
 */

/** @type {Given[]} */
const givenVerdicts = [];
/** What was typed for each prop and not stored, so that it is there again on the way back. @type {Map<string, Remarks>} */
const drafts = new Map();

/** @param {Map<string, string>} states */
function setStates(states) {
  for (const [id, state] of states) {
    const prop = propOf(id);
    if (prop) prop.state = state;
  }
}

/** @param {Map<string, string>} byProp */
function nameOf(byProp) {
  return byProp.size === 1 ? [...byProp.keys()][0] : counted(byProp.size, "prop");
}

function showUndo() {
  for (const button of document.querySelectorAll("button.undo")) button.toggleAttribute("disabled", givenVerdicts.length === 0);
}

/**
 * @param {string} verdict
 * @param {Map<string, string>} seen The hash of the art that was looked at, by prop.
 * @param {Remarks} remarks
 */
async function give(verdict, seen, remarks) {
  const ids = [...seen.keys()];
  /** @type {Given} */
  const given = { states: new Map(ids.map((id) => [id, propOf(id)?.state ?? ""])), remarks };
  givenVerdicts.push(given);
  showUndo();
  setStates(new Map(ids.map((id) => [id, verdict])));
  toast(`${verdict === "approved" ? "Approved" : "Sent back"} ${nameOf(seen)}`);
  const answer = await post("verdict", () => ({ verdict, seen: Object.fromEntries(seen), ...remarks }));
  given.records = answer.records;
  if (answer.records) return;
  if (givenVerdicts.includes(given)) givenVerdicts.splice(givenVerdicts.indexOf(given), 1);
  showUndo();
  setStates(given.states);
  announce("sheet");
  if (answer.ok) return;
  if (ids.length === 1) drafts.set(`${ids[0]} ${seen.get(ids[0])}`, remarks);
  toast(`The review of ${nameOf(seen)} was not stored:\n${answer.messages.join("\n")}`, true);
  await refresh().catch(() => false);
}

/** @returns {Remarks} */
function typedRemarks() {
  const note = element("note", HTMLTextAreaElement).value.trim();
  return { note: note || undefined, marks: draftMarks.length ? structuredClone(draftMarks) : undefined };
}

/** @param {string} verdict */
export function judgeOpened(verdict) {
  if (!opened) return;
  if (!isShown(opened.hash) || ["cut", "on_hold"].includes(opened.state)) {
    toast(isShown(opened.hash) ? `${opened.id} is ${opened.state.replace("_", " ")}.` : `${opened.id} has no delivered art on the screen.`);
    return;
  }
  drafts.delete(`${opened.id} ${opened.hash}`);
  give(verdict, new Map([[opened.id, opened.hash]]), typedRemarks());
  openNextWaiting();
}

/** Asks for a note first, unless there is a remark already. */
export function askForRetake() {
  const { note, marks } = typedRemarks();
  if (note || marks) judgeOpened("retake");
  else byId("note").focus();
}

export function approveSelected() {
  if (selected.size === 0) return;
  give("approved", new Map(selected), {});
  selected.clear();
  announce("sheet");
}

export async function undoVerdict() {
  const given = givenVerdicts.pop();
  showUndo();
  if (!given) return;
  const [id] = given.states.keys();
  const statesNow = new Map([...given.states.keys()].map((each) => [each, propOf(each)?.state ?? ""]));
  setStates(given.states);
  if (given.states.size === 1) {
    drafts.set(`${id} ${propOf(id)?.hash}`, given.remarks);
    if (opened) amend({ prop: id, with: "" });
  }
  announce("sheet");
  toast(`Took back the review of ${nameOf(given.states)}`);
  // The verdict's own answer, with its records, comes before this is sent.
  const answer = await post("undo", () => ({ records: given.records }));
  if (answer.ok || !given.records) return;
  setStates(statesNow);
  announce("sheet");
  toast(`The review was not taken back:\n${answer.messages.join("\n")}`, true);
}

function keepDraft() {
  if (opened) drafts.set(`${opened.id} ${opened.hash}`, typedRemarks());
}

/** @param {KeyboardEvent} event */
function sendOnEnter(event) {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  judgeOpened(event.ctrlKey || event.metaKey ? "approved" : "retake");
}

/**
 * @param {Mark} mark
 * @param {number} index
 */
function markLine(mark, index) {
  const input = make("input", { value: mark.text, placeholder: "What is wrong here?", ariaLabel: `Remark ${index + 1}`, onkeydown: sendOnEnter });
  input.addEventListener("input", () => {
    mark.text = input.value;
    keepDraft();
  });
  const remove = make("button", { ariaLabel: `Remove mark ${index + 1}` }, "×");
  remove.addEventListener("click", () => {
    draftMarks.splice(index, 1);
    showMarks();
  });
  return make("li", {}, make("b", { className: "mark" }, `${index + 1}`), input, remove);
}

function showMarks() {
  byId("marks").replaceChildren(...draftMarks.map(markLine));
  keepDraft();
  showLarge();
}

function restoreDraft() {
  const { note = "", marks = [] } = drafts.get(`${opened?.id} ${opened?.hash}`) ?? {};
  element("note", HTMLTextAreaElement).value = note;
  draftMarks.push(...marks);
  byId("marks").replaceChildren(...draftMarks.map(markLine));
  byId("verdict").hidden = !opened?.hash;
}

export function startVerdicts() {
  byId("by").textContent = sheet.desk?.by || "nobody";
  byId("approve").addEventListener("click", () => judgeOpened("approved"));
  byId("retake").addEventListener("click", askForRetake);
  byId("note").addEventListener("keydown", sendOnEnter);
  byId("note").addEventListener("input", keepDraft);
  byId("select-all").addEventListener("click", selectAll);
  byId("approve-selected").addEventListener("click", approveSelected);
  for (const button of document.querySelectorAll("button.undo")) button.addEventListener("click", undoVerdict);
  changes.addEventListener("opened", restoreDraft);
  onMark((mark) => {
    if (!opened?.hash) return;
    draftMarks.push(mark);
    showMarks();
    byId("marks").lastElementChild?.querySelector("input")?.focus();
  });
  showUndo();
}

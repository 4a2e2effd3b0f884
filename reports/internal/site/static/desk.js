// Sends changes to the server, one at a time, and keeps the page's data up to date.
import { byId } from "./dom.js";
import { announce, setSheet, sheet } from "./data.js";
import { fetchFresh } from "./follow.js";

/**
 * @typedef {{ticket: string, kind: string, summary: string, changes: string[][], possible: boolean}} Preview
 * @typedef {{ok: boolean, messages: string[], records?: Record<string, string>, preview?: Preview}} Answer
 */

/** @type {Promise<unknown>} */
let lastChange = Promise.resolve();
let changesSent = 0;
let changesAnswered = 0;
let toastTimer = 0;

/**
 * Shows a message for a moment. That of a failure stays until it is clicked, and only another failure replaces it.
 * @param {string} text
 */
export function toast(text, failed = false) {
  const box = byId("toast");
  if (box.className === "failed" && !failed) return;
  clearTimeout(toastTimer);
  box.textContent = failed ? `${text}\n(Click to close.)` : text;
  box.className = failed ? "failed" : "";
  if (!failed) toastTimer = setTimeout(() => (box.textContent = ""), 3000);
}

/**
 * @param {string} action
 * @param {object} body
 * @returns {Promise<Answer>}
 */
async function send(action, body) {
  try {
    const response = await fetch(`desk/${action}`, {
      method: "POST",
      headers: { "X-Propmaster-Token": sheet.desk?.token ?? "" },
      body: body instanceof FormData ? body : JSON.stringify(body),
    });
    return { ...(await response.json()), ok: response.ok };
  } catch {
    return { ok: false, messages: ["The server does not answer. Is propmaster serve --review still running?"] };
  }
}

/**
 * Sends a change after those before it.
 * @param {string} action
 * @param {() => object} body It is called when the change's turn has come.
 */
export function post(action, body) {
  changesSent++;
  document.body.dataset.saving = "true";
  const answer = lastChange.then(() => send(action, body()));
  lastChange = answer.then(() => {
    changesAnswered++;
    document.body.dataset.saving = `${changesAnswered < changesSent}`;
  });
  return answer;
}

/** Takes the project as it is now. It returns false if that must wait, since the page shows a change that is not stored yet. */
export async function refresh() {
  const sent = changesSent;
  if (changesAnswered < sent) return false;
  const fresh = await (await fetchFresh("review.json"))?.json();
  if (changesSent > sent) return false;
  if (fresh && fresh.revision !== sheet.revision) {
    setSheet(fresh);
    announce("sheet");
  }
  return true;
}

byId("toast").addEventListener("click", () => Object.assign(byId("toast"), { textContent: "", className: "" }));
addEventListener("beforeunload", (event) => changesAnswered < changesSent && event.preventDefault());

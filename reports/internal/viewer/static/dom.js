// Elements are only ever built from text, so nothing in a user's files can become markup.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export const part = (id) => byId(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * A button that looks like a link.
 * @param {string} text
 * @param {() => void} onclick
 */
export const textButton = (text, onclick, className = "") => make("button", { className: `text ${className}`, onclick }, text);

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas, alpha = true) {
  const context = canvas.getContext("2d", { alpha });
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/**
 * Letter case, accents and the choice between a space and an underscore make no difference to a search.
 * @param {string} text
 */
export const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("_", " ");

/**
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

let noticeTimer = 0;

/**
 * Shows a remark over the map for a while.
 * @param {string} text
 */
export function notify(text, seconds = 3) {
  const notice = part("notice");
  notice.textContent = text;
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), seconds * 1000);
}

/** @param {string} text */
export function copy(text) {
  navigator.clipboard.writeText(text).then(
    () => notify(`Copied ${text}`),
    () => notify(text, 10),
  );
}

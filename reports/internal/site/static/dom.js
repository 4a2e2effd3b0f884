// Small helpers for the pages' scripts.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export function byId(id) {
  return element(id, HTMLElement);
}

/**
 * Makes an element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * @param {number} n
 * @param {string} noun
 */
export function counted(n, noun) {
  return `${n} ${noun}${n === 1 ? "" : "s"}`;
}

/** @type {Record<string, string>} */
const plainLetters = { đ: "d", ð: "d", ø: "o", ł: "l", æ: "ae", œ: "oe", þ: "th", ß: "ss", ı: "i", ς: "σ", _: " " };

/**
 * Letter case, accents and the choice between a space and an underscore make no difference to a search.
 * @param {string} text
 */
export function fold(text) {
  const bare = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return bare.replace(/[đðøłæœþßıς_]/g, (letter) => plainLetters[letter]);
}

/**
 * Each word of a search is looked for by itself, and an id such as oak_s as a whole.
 * @param {string} search
 * @returns {(folded: string) => boolean}
 */
export function matcher(search) {
  const words = search.split(/\s+/).map(fold);
  return (text) => words.every((word) => text.includes(word));
}

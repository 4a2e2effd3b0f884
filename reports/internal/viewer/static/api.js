// Questions to the server about a version of the map.
import { notify } from "./dom.js";
import { shown, view } from "./view.js";

/** @typedef {Record<string, string | number>} Question */

/**
 * The address of an answer about the version on screen, as it is being looked at.
 * @param {string} route
 * @param {Question} question
 */
export function address(route, question) {
  const query = new URLSearchParams({ world: view.state.world, version: shown()?.id ?? "" });
  for (const [name, value] of Object.entries(question)) query.set(name, `${value}`);
  if (["tile", "pick", "life"].includes(route)) {
    addRules(query);
    for (const layer of route === "life" ? [] : ["blocking", "heat", "detail", "meaning"]) if (view.layers.has(layer)) query.set(layer, "");
    if (route === "tile" && view.layers.has("blocking")) query.set("solid", "");
  }
  return `api/${route}?${query}`;
}

/** @param {URLSearchParams} query */
export function addRules(query) {
  const { only, names } = view.rules;
  for (const name of only && names.size === 0 ? [""] : names) query.append(only ? "only" : "hide", name);
}

/**
 * Gives nothing if the question was dropped, a save has overtaken it, or the server has stopped: each of those is
 * followed by a new question. Any other failure is shown.
 * @param {string} url
 * @param {AbortSignal} [signal]
 */
export async function request(url, signal) {
  const gone = 410;
  try {
    const response = await fetch(url, { signal });
    if (response.ok) return await response.arrayBuffer();
    if (response.status !== gone) notify(await response.text(), 10);
  } catch {
    // It was dropped, or the server has stopped.
  }
  return undefined;
}

/**
 * Makes a function that asks one question at a time: a new one drops the last, which then gives nothing.
 * @template T
 * @param {string} route
 * @returns {(question: Question | null) => Promise<T | undefined>}
 */
export function asker(route) {
  let last = new AbortController();
  return async (question) => {
    last.abort();
    const { signal } = (last = new AbortController());
    const bytes = question && (await request(address(route, question), signal));
    return bytes && !signal.aborted ? JSON.parse(new TextDecoder().decode(bytes)) : undefined;
  };
}

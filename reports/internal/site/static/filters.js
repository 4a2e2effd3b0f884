// The address holds a page's filters, so that a view can be linked to and Back returns to the one before.
import { make } from "./dom.js";

/** Returns what the address asks for. */
export function address() {
  return new URLSearchParams(location.hash.slice(1));
}

/** @param {HTMLFormElement} form */
function controlsOf(form) {
  return [...form.querySelectorAll("input"), ...form.querySelectorAll("select")];
}

/**
 * Sets a form from the address. A value that a list no longer has stays chosen, and so matches nothing.
 * @param {HTMLFormElement} form
 */
export function readFilters(form) {
  const wanted = address();
  for (const gone of form.querySelectorAll("option.gone")) gone.remove();
  for (const control of controlsOf(form)) {
    const value = wanted.get(control.name) ?? "";
    if (control instanceof HTMLSelectElement && ![...control.options].some((option) => option.value === value)) {
      control.append(make("option", { value, className: "gone" }, `${value.replace(/^:/, "") || "(none)"} (no prop has it)`));
    }
    if (control.value !== value) control.value = value;
  }
}

/**
 * Writes each change of a form to the address. All that is typed into one search is one step back.
 * @param {HTMLFormElement} form
 * @param {() => void} show
 */
export function watchFilters(form, show) {
  let typing = false;
  form.addEventListener("input", ({ target }) => {
    const chosen = controlsOf(form).filter(({ value }) => value !== "");
    const link = `#${new URLSearchParams(chosen.map(({ name, value }) => [name, value]))}`;
    const typed = target instanceof HTMLInputElement;
    if (typing && typed) history.replaceState(null, "", link);
    else history.pushState(null, "", link);
    typing = typed;
    show();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("hashchange", () => (typing = false));
}

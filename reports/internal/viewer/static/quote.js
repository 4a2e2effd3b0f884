// Lines of users' files, and the places that they come from.
import { copy, make, textButton } from "./dom.js";
import { view } from "./view.js";

/**
 * A place, which a click copies, and a link that opens it in an editor.
 * @param {import("./view.js").Pos} pos
 */
export function placeOf({ file, line, column, cell }) {
  if (!file) return "";
  const within = cell ? `:${cell}` : [line, column].filter(Boolean).map((n) => `:${n}`).join("");
  const button = textButton(file + within, () => copy(file + within));
  button.title = "Copy this place";
  if (!line || cell) return make("span", { className: "place" }, button);
  const path = (/^(\/|[a-z]:)/i.test(file) ? file : `${view.state.folder}/${file}`).split(/[\\/]/).filter(Boolean);
  const href = `vscode://file/${path.map((name) => encodeURIComponent(name).replace("%3A", ":")).join("/")}${within}`;
  return make("span", { className: "place" }, button, make("a", { href, title: "Open in Visual Studio Code" }, "edit"));
}

/**
 * Numbered lines. If a fault is given, its line is tinted and the word at its column is marked.
 * @param {import("./view.js").Excerpt} excerpt
 * @param {import("./view.js").Pos} fault
 */
export function linesOf({ first, lines }, fault = {}) {
  const rows = lines.map((text, i) => {
    const row = make("div", { className: first + i === fault.line ? "at" : "" }, make("span", {}, text));
    row.dataset.line = `${first + i}`;
    if (first + i === fault.line && fault.column) {
      const before = [...text].slice(0, fault.column - 1).join("");
      const word = /^(?:"[^"]*"|[^\s,:|}\]]+|.?)/u.exec(text.slice(before.length))?.[0] ?? "";
      row.replaceChildren(make("span", {}, before, make("mark", {}, word), text.slice(before.length + word.length)));
    }
    return row;
  });
  return make("div", { className: "code" }, ...rows);
}

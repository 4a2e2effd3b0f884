// Errors lie over the last good picture until they are mended. Warnings wait behind a button.
import { count, make, part } from "./dom.js";
import { linesOf, placeOf } from "./quote.js";
import { on, view } from "./view.js";

let warningsOpen = false;

/** @param {import("./view.js").Problem} problem */
function describe(problem) {
  const { severity, message, hint, excerpt } = problem;
  const said = make("p", {}, make("b", { className: severity === "error" ? "alarm" : "" }, `${severity}: `), message, hint ? `; ${hint}` : "");
  return make("article", {}, placeOf(problem), said, excerpt ? linesOf(excerpt, problem) : "");
}

function draw() {
  const { problems, moreProblems, map } = view.state;
  const errors = problems.filter(({ severity }) => severity === "error");
  const warnings = problems.length - errors.length;
  const listed = warningsOpen ? problems : errors;
  const title = errors.length === 0 ? "Warnings" : map ? `${count(errors.length, "error")}; the map is from the last save that had none` : "There is no map yet";
  const more = moreProblems > 0 && listed.length === problems.length ? make("p", {}, `And ${moreProblems} more.`) : "";
  Object.assign(part("problems"), { hidden: listed.length === 0, className: errors.length > 0 ? "errors" : "" });
  part("problems").replaceChildren(make("h2", {}, title), ...listed.map(describe), more);
  Object.assign(part("warnings"), { hidden: warnings === 0, textContent: count(warnings + moreProblems, "warning"), ariaPressed: `${warningsOpen}` });
  // The tab tells of an error even while the editor covers the page.
  document.title = document.title.replace(/^(✕ )?/, errors.length > 0 ? "✕ " : "");
}

part("warnings").addEventListener("click", () => {
  warningsOpen = !warningsOpen;
  draw();
});
on(["state"], draw);

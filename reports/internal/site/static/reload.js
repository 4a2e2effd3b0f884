// Loads a served page again when the project's files change. Its filters are in the address, and the browser keeps its place.
import { fetchFresh, follow } from "./follow.js";

const quietMillis = 3000;
let lastKey = -quietMillis;
addEventListener("keydown", () => (lastKey = performance.now()));

follow(async () => {
  if (performance.now() - lastKey < quietMillis) return false;
  if (await fetchFresh(location.pathname)) location.reload();
  return true;
});

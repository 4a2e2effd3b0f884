// The gallery's search and filters.
import { byId, element, fold, matcher } from "./dom.js";
import { address, readFilters, watchFilters } from "./filters.js";

const form = element("filters", HTMLFormElement);
const cards = [...document.querySelectorAll("article")].map((card) => ({
  card,
  id: fold(card.dataset.id ?? ""),
  share: Number(card.dataset.share),
  text: fold([...card.querySelectorAll("h3, p, dd")].map((part) => part.textContent).join("\n")),
}));
let arranged = cards;

/**
 * Puts the prop whose id was searched for first.
 * @param {string} search
 * @param {boolean} byShare
 */
function arrange(search, byShare) {
  const id = fold(search.trim());
  const wanted = cards.toSorted((a, b) => Number(b.id === id) - Number(a.id === id) || (byShare ? b.share - a.share : 0));
  if (wanted.every((entry, i) => entry === arranged[i])) return;
  arranged = wanted;
  const list = byId("cards");
  for (const { card } of wanted) list.append(card);
}

function filter() {
  const wanted = address();
  const search = wanted.get("q") ?? "";
  const matches = matcher(search);
  const chosen = ["group", "state", "owner", "problem"].filter((name) => wanted.get(name));
  let shown = 0;
  for (const { card, text } of cards) {
    card.hidden = !matches(text) || !chosen.every((name) => card.dataset[name]?.split(" ").includes(wanted.get(name) ?? ""));
    if (!card.hidden) shown++;
  }
  arrange(search, wanted.get("sort") === "share");
  element("count", HTMLOutputElement).value = `${shown} of ${cards.length}`;
  byId("nothing").hidden = shown > 0;
}

function followAddress() {
  readFilters(form);
  filter();
}

watchFilters(form, filter);
addEventListener("hashchange", followAddress);
// A browser fills in the form by itself on the way back, after this script has run.
addEventListener("pageshow", followAddress);
followAddress();

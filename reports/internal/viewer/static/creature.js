// The inspector's part on the creature that was clicked.
import { address } from "./api.js";
import { timeText } from "./clock.js";
import { make, part } from "./dom.js";
import { chosenCreature } from "./life.js";
import { on } from "./view.js";

/** @param {import("../../web/client/routine.js").Routine} routine */
function stopsOf({ steps, period }) {
  const stops = steps.map(({ activity, start }, i) => ({ activity, seconds: ((steps[i + 1]?.start ?? period) - start) / 1000 }));
  return stops.filter(({ activity }) => activity !== "walk").map(({ activity, seconds }) => `${activity} ${Math.round(seconds)} s`);
}

on(["life", "selection"], () => {
  const creature = chosenCreature();
  if (!creature) return part("creature").replaceChildren();
  const { name, props, looks, height, home, routine } = creature;
  const hours = [routine.from, routine.from + routine.span].map((time) => timeText(time / routine.day).slice(0, 5));
  const traits = Object.entries(looks ?? {}).flatMap(([trait, value]) => (value ? [`${trait} ${value}`] : []));
  const facts = [`home ${home}`, routine.span < routine.day ? `out ${hours.join(" to ")}` : "always out", `height ${height}%`, ...traits];
  const about = make("div", {}, make("h3", {}, name ? props[0] : ""), make("p", {}, stopsOf(routine).join(", ")));
  part("creature").replaceChildren(
    make("h2", {}, name || creature.props[0]),
    make("div", { className: "tags" }, ...facts.map((fact) => make("span", {}, fact))),
    make("div", { className: "static" }, make("div", { className: "art" }, make("img", { src: address("sprite", { prop: props[0] }), alt: "" })), about),
  );
});

// Names the settlement that the camera is in. From close by, its label on the map is off the screen.
import { size, toPixels } from "./camera.js";
import { part } from "./dom.js";
import { on, shown, view } from "./view.js";

/** @param {import("./view.js").Place} place */
function fillsTheScreen({ sort, x, y, radius }) {
  const inside = Math.hypot(x - view.centre.x, y - view.centre.y) <= radius;
  const halfHeight = toPixels({ x: radius / 2, y: radius / 2 }).y * view.zoom;
  return sort === "settlement" && inside && halfHeight > size.y / 4;
}

on(["state", "camera", "look"], () => {
  const town = view.layers.has("places") ? shown()?.places.find(fillsTheScreen) : undefined;
  part("town").hidden = !town;
  part("town").textContent = town?.name ? `${town.name} (${town.kind})` : (town?.kind ?? "");
});

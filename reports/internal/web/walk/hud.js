// The page's text and controls.
/** @import {Sprite, World} from "./propmaster.js" */

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Shows a text in an element, or hides the element if there is none. @param {HTMLElement} element @param {string} text */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
  if (element.hidden !== !text) element.hidden = !text;
}

/** @param {World} world @param {{goTo: (place: {x: number, y: number}) => void, setTime: (minutes: number) => void, act: () => void}} actions */
export function setUpControls({ index, props }, { goTo, setTime, act }) {
  const places = /** @type {HTMLSelectElement} */ (part("places"));
  const time = /** @type {HTMLInputElement} */ (part("time"));
  document.title = `Walk · ${index.world}`;
  places.append(...index.places.map(({ name }, i) => new Option(name, `${i}`)));
  places.hidden = index.places.length === 0;
  places.addEventListener("change", () => {
    const { x, y } = index.places[Number(places.value)];
    goTo({ x: x + 0.5, y: y + 0.5 });
    places.value = "";
  });
  time.addEventListener("input", () => setTime(time.valueAsNumber));
  part("act").addEventListener("click", act);
  // A control gives the keys back to the player once it has been used.
  for (const control of [places, time]) control.addEventListener("change", () => control.blur());
  part("act").addEventListener("click", () => part("act").blur());
  for (const bar of document.querySelectorAll(".bar")) bar.removeAttribute("hidden");
  if (props.some(({ missing }) => missing)) part("keys").append(" A coloured spot is a prop without art.");
}

/** @param {number} minutes */
export const timeText = (minutes) => new Date(minutes * 60000).toISOString().slice(11, 16);

/** @param {World} world @param {{x: number, y: number}} player @param {number} minutes @param {string} action */
export function showStatus(world, { x, y }, minutes, action) {
  const facts = [`${Math.floor(x)},${Math.floor(y)}`, world.deck(x, y) ? "deck" : world.ground(x, y)?.terrain, `level ${world.height(x, y)}`];
  if (world.footstep(x, y)) facts.push(`footstep ${world.footstep(x, y)}`);
  write(part("where"), facts.join(" · "));
  write(part("act"), action);
  if (part("time-text").textContent === timeText(minutes)) return;
  write(part("time-text"), timeText(minutes));
  /** @type {HTMLInputElement} */ (part("time")).valueAsNumber = minutes;
}

/** Puts a bubble over each creature that speaks. @param {Sprite[]} creatures @param {{x: number, y: number}} camera @param {number} zoom */
export function showBubbles(creatures, camera, zoom) {
  const bubbles = part("bubbles");
  const speakers = creatures.filter(({ pose }) => pose?.line);
  while (bubbles.children.length > speakers.length) bubbles.lastChild?.remove();
  speakers.forEach(({ x, box, pose }, i) => {
    const bubble = /** @type {HTMLElement} */ (bubbles.children[i] ?? bubbles.appendChild(document.createElement("p")));
    write(bubble, pose?.line ?? "");
    bubble.style.translate = `calc(${Math.round((x - camera.x) * zoom)}px - 50%) calc(${Math.round((box.top - camera.y) * zoom) - 6}px - 100%)`;
  });
}

// The world's clock, which runs, pauses and is scrubbed.
import { byId, part } from "./dom.js";
import { modulo } from "../../web/client/routine.js";
import { announce, on, shown, view } from "./view.js";

const slider = byId("time", HTMLInputElement);
const speed = byId("speed", HTMLSelectElement);
const secondsInDay = 24 * 60 * 60;

let rate = 1;
let since = performance.now();
let ticker = 0;

const dayLength = () => shown()?.day || 1;

/** The time of day, from 0 to 1. */
function timeOfDay() {
  const passed = view.paused ? 0 : ((performance.now() - since) * rate) / dayLength();
  return modulo(view.time + passed, 1);
}

/** The milliseconds since midnight. */
export const clock = () => Math.round(timeOfDay() * dayLength());

/** @param {number} time From 0 to 1. */
export const timeText = (time) => new Date(Math.round(time * secondsInDay) * 1000).toISOString().slice(11, 19);

/**
 * @param {number} time
 * @param {boolean} paused
 */
function set(time, paused) {
  // A whole second, so that a link to a paused view shows just that moment.
  Object.assign(view, { time: paused ? Math.round(time * secondsInDay) / secondsInDay : time, paused });
  [since, rate] = [performance.now(), Number(speed.value)];
  announce("clock");
}

export const togglePause = () => set(timeOfDay(), !view.paused);

function drawTime() {
  const time = timeOfDay();
  slider.valueAsNumber = Math.floor(time * 24 * 60 + 1e-6);
  part("time-text").textContent = slider.ariaValueText = timeText(time).slice(0, 5);
}

slider.addEventListener("input", () => set(slider.valueAsNumber / (24 * 60), true));
speed.addEventListener("change", () => set(timeOfDay(), view.paused));
part("pause").addEventListener("click", togglePause);
on(["state", "look", "clock"], () => {
  const wanted = view.layers.has("creatures") && shown()?.rules.some(({ verb }) => verb === "ambient");
  part("clock").hidden = !wanted;
  part("pause").textContent = view.paused ? "Run" : "Pause";
  drawTime();
  clearInterval(ticker);
  if (wanted && !view.paused) ticker = setInterval(drawTime, 500 / Math.min(rate, 5));
});

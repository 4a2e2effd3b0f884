// Where a creature is at a time. This is a port of Routine.At and Routine.InReach in dress/statics.

/**
 * @typedef {{start: number, x: number, y: number, facing: number, activity: string, lines?: string[]}} Step
 * @typedef {{period: number, phase: number, day: number, from: number, span: number, leash: number, steps: Step[]}} Routine
 * @typedef {{out: boolean, x: number, y: number, facing: number, activity: string, line: string}} Pose x and y are in units.
 */

/** How many units a tile is cut into, in a creature's positions. */
export const unit = 256;
const lineTime = 4500;

/** @type {(a: number, n: number) => number} */
export const modulo = (a, n) => ((a % n) + n) % n;

/**
 * @param {Routine} routine
 * @param {number} clock Whole milliseconds, from a midnight that all clients agree on.
 * @returns {Pose}
 */
export function poseAt({ period, phase, day, from, span, steps }, clock) {
  const t = modulo(clock + phase, period);
  const i = steps.findLastIndex(({ start }) => start <= t);
  const step = steps[i];
  const next = steps[i + 1] ?? steps[0];
  const done = t - step.start;
  const left = (steps[i + 1]?.start ?? period) - t;
  return {
    out: modulo(clock - t - from, day) < span,
    x: Math.floor((step.x * left + next.x * done) / (done + left)),
    y: Math.floor((step.y * left + next.y * done) / (done + left)),
    facing: step.facing,
    activity: step.activity,
    line: step.lines?.[Math.floor(done / lineTime)] ?? "",
  };
}

/**
 * Whether a player can deal with a creature: it is out, and the player is within its leash.
 * @param {Routine} routine
 * @param {number} clock
 * @param {number} x In units.
 * @param {number} y
 */
export function inReach(routine, clock, x, y) {
  const pose = poseAt(routine, clock);
  return pose.out && (x - pose.x) ** 2 + (y - pose.y) ** 2 <= routine.leash ** 2;
}

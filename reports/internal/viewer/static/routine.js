// Where a creature is at a time: a port of Routine.At in dress/statics, as docs/reference/life.md describes it.

/**
 * @typedef {{start: number, x: number, y: number, facing: number, activity: string, lines?: string[]}} Step
 * @typedef {{period: number, phase: number, day: number, from: number, span: number, steps: Step[]}} Routine
 * @typedef {{out: boolean, x: number, y: number, facing: number, activity: string, line: string}} Pose
 */

/** How many steps a tile is cut into. */
export const unit = 256;
const lineTime = 4500;

/**
 * @param {number} a
 * @param {number} n
 */
export const modulo = (a, n) => ((a % n) + n) % n;

/**
 * @param {Routine} routine
 * @param {number} clock Whole milliseconds.
 * @returns {Pose}
 */
export function poseAt({ period, phase, day, from, span, steps }, clock) {
  const t = modulo(clock + phase, period);
  const i = steps.findLastIndex(({ start }) => start <= t);
  const [step, next] = [steps[i], steps[i + 1] ?? { ...steps[0], start: period }];
  const [done, left] = [t - step.start, next.start - t];
  return {
    out: modulo(clock - t - from, day) < span,
    x: Math.floor((step.x * left + next.x * done) / (done + left)),
    y: Math.floor((step.y * left + next.y * done) / (done + left)),
    facing: step.facing,
    activity: step.activity,
    line: step.lines?.[Math.floor(done / lineTime)] ?? "",
  };
}

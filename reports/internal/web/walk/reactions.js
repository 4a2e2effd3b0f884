// How creatures react to the player. A reaction only moves a creature on this screen. Its routine goes on, and it goes back to that.
import { inReach, poseAt, unit } from "./propmaster.js";
/** @import {Sprite, World} from "./propmaster.js" */

/**
 * @typedef {NonNullable<Sprite["creature"]>} Creature
 * @typedef {NonNullable<Sprite["pose"]>} Pose
 * @typedef {{x: number, y: number}} Point
 * @typedef {{at: Point, facing: number, until: number, trail: Point[], seen: number}} Errand The trail is its way back.
 */

// These are in tiles, tiles a second, and milliseconds.
const startledWithin = 1.6;
const pettedWithin = 0.2;
const fleeingSpeed = 4.5;
const walkingSpeed = 2;
const waryFor = 1200;
const pettedFor = 6000;

/**
 * A rule can say how its creatures react, with the trait `reacts` in its looks. Otherwise those that talk or have
 * looks are people, who take no notice. An animal with a name is a pet, and any other animal flees.
 * @param {Creature} creature
 */
export function temperOf({ looks, name, routine }) {
  if (looks.reacts) return looks.reacts;
  if (Object.keys(looks).length > 0 || routine.steps.some(({ lines }) => lines?.length)) return "ignore";
  return name ? "pet" : "flee";
}

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(from: Point, to: Point, length: number) => Point} */
function towards(from, to, length) {
  const share = length / (distance(from, to) || 1);
  return { x: (to.x - from.x) * share, y: (to.y - from.y) * share };
}

/** @type {(step: Point) => number} */
function facingOf({ x, y }) {
  if (Math.abs(x) > Math.abs(y)) return x > 0 ? 1 : 3;
  return y > 0 ? 0 : 2;
}

/** @param {World} world @param {Point} player */
export function newReactions(world, player) {
  /** @type {Map<string, Errand>} */
  const errands = new Map();
  let now = 0;
  let seconds = 0;

  /** A pet sits to the right of the player, where neither hides the other. */
  const besidePlayer = () => ({ x: player.x + (world.index.isometric ? 0.5 : 0.7), y: player.y - (world.index.isometric ? 0.4 : 0) });

  /** A creature keeps to its own ground, and within its leash. @type {(creature: Creature, errand: Errand, step: Point, due: Point) => void} */
  function leave({ props, routine }, errand, step, due) {
    const swims = props[0].on === "water";
    const next = swims ? { x: errand.at.x + step.x, y: errand.at.y + step.y } : world.slide(errand.at, step, 0.1);
    if ((swims && world.ground(next.x, next.y)?.ground !== "water") || distance(next, due) * unit > routine.leash) return;
    if (distance(errand.trail.at(-1) ?? due, errand.at) > 0.2) errand.trail.push(errand.at);
    errand.at = next;
    errand.facing = facingOf(step);
  }

  /** It goes back the way that it came, and reports whether it has arrived. @type {(errand: Errand, due: Point) => boolean} */
  function goBack(errand, due) {
    const stride = walkingSpeed * seconds;
    while (errand.trail.length > 0 && distance(errand.at, errand.trail[errand.trail.length - 1]) <= stride) errand.trail.pop();
    const step = towards(errand.at, errand.trail.at(-1) ?? due, stride);
    errand.at = { x: errand.at.x + step.x, y: errand.at.y + step.y };
    errand.facing = facingOf(step);
    return errand.trail.length === 0 && distance(errand.at, due) <= stride;
  }

  /** @type {(creature: Creature, pose: Pose, until: number) => Errand} */
  function setOut({ id }, pose, until) {
    const errand = errands.get(id) ?? { at: { x: pose.x / unit, y: pose.y / unit }, facing: pose.facing, until, trail: [], seen: now };
    errand.until = until;
    errands.set(id, errand);
    return errand;
  }

  /** @type {(creature: Creature, pose: Pose) => Pose} */
  function react(creature, pose) {
    const due = { x: pose.x / unit, y: pose.y / unit };
    let errand = errands.get(creature.id);
    const away = distance(errand?.at ?? due, player);
    if (!errand && away >= startledWithin) return pose;
    const temper = temperOf(creature);
    if (temper === "flee" && away < startledWithin) errand = setOut(creature, pose, now + waryFor);
    if (!errand) return pose;
    errand.seen = now;
    if (now >= errand.until) {
      if (goBack(errand, due)) errands.delete(creature.id);
    } else if (temper === "flee" && away < 1.5 * startledWithin) {
      leave(creature, errand, towards(errand.at, player, -fleeingSpeed * seconds), due);
    } else if (temper === "pet" && distance(errand.at, besidePlayer()) > pettedWithin) {
      leave(creature, errand, towards(errand.at, besidePlayer(), walkingSpeed * seconds), due);
    }
    const line = temper === "pet" && now < errand.until ? "♥" : pose.line;
    return { ...pose, x: errand.at.x * unit, y: errand.at.y * unit, facing: errand.facing, line };
  }

  return {
    react,
    /** Call it once a frame. @param {number} milliseconds */
    tick(milliseconds) {
      for (const [id, { seen }] of errands) if (seen < now) errands.delete(id);
      now += milliseconds;
      seconds = milliseconds / 1000;
    },
    /** The nearest pet in view that has the player within its leash. @param {Sprite[]} creatures @param {number} clock */
    petIn(creatures, clock) {
      const isPet = (/** @type {Sprite} */ { creature }) => creature && temperOf(creature) === "pet" && inReach(creature.routine, clock, player.x * unit, player.y * unit);
      return creatures.filter(isPet).sort((a, b) => distance(a.ground, player) - distance(b.ground, player))[0]?.creature;
    },
    /** It comes to the player for a while. @param {Creature} creature @param {number} clock */
    pet: (creature, clock) => void setOut(creature, poseAt(creature.routine, clock), now + pettedFor),
  };
}

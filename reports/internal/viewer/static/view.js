// What the page shows. Other modules change it, and then announce what they changed.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{file?: string, line?: number, column?: number, cell?: string}} Pos
 * @typedef {{first: number, lines: string[]}} Excerpt
 * @typedef {Pos & {severity: string, message: string, hint?: string, excerpt?: Excerpt}} Problem
 * @typedef {Pos & {name: string, verb: string}} Rule
 * @typedef {Pos & {id: string, description: string, keywords: string}} Prop
 * @typedef {Point & {sort: string, kind: string, name?: string, rule?: string, radius: number}} Place
 */

/**
 * A world as one save left it.
 * @typedef {object} Version
 * @property {string} id
 * @property {number} width
 * @property {number} height
 * @property {[number, number]} tile
 * @property {boolean} isometric
 * @property {string} seed
 * @property {string} art
 * @property {number} day
 * @property {Rule[]} rules
 * @property {Prop[]} props
 * @property {Place[]} places
 * @property {{name: string, colour: string}[]} terrains
 * @property {number} lifeLevels
 * @property {number} spriteLevels
 * @property {number} bakedLevels
 */

/**
 * @typedef {object} State
 * @property {string} revision
 * @property {string} folder
 * @property {string} world
 * @property {string[]} worlds
 * @property {Problem[]} problems
 * @property {number} moreProblems
 * @property {Version | null} map
 * @property {Version | null} before
 */

export const defaultLayers = ["places", "creatures", "detail"];

export const view = {
  /** @type {State} */
  state: { revision: "", folder: "", world: "", worlds: [], problems: [], moreProblems: 0, map: null, before: null },
  /** Whether the map from before the last save is shown. */
  lookingBack: false,
  /** The tile in the middle of the map, with fractions. */
  centre: { x: 0, y: 0 },
  /** Screen pixels to a sprite's pixel, or 0 until it is chosen. */
  zoom: 0,
  layers: new Set(defaultLayers),
  /** The rules that are hidden or, if `only` is set, those that are not. */
  rules: { only: false, names: /** @type {Set<string>} */ (new Set()) },
  /** @type {Point | null} */
  tile: null,
  /** The rule whose text is shown. */
  rule: "",
  /** The id of the creature whose routine is shown. */
  creature: "",
  /** The time of day, from 0 to 1, when the clock was last set. */
  time: 0.5,
  paused: matchMedia("(prefers-reduced-motion)").matches,
};

/** The version that is on screen. */
export const shown = () => (view.lookingBack && view.state.before) || view.state.map;

/** @typedef {"state" | "camera" | "look" | "selection" | "marks" | "drawn" | "clock" | "life"} Topic */

/** @type {{topics: Topic[], listener: () => void}[]} */
const listeners = [];

/**
 * @param {Topic[]} topics
 * @param {() => void} listener
 */
export function on(topics, listener) {
  listeners.push({ topics, listener });
}

/** @param {Topic[]} changed */
export function announce(...changed) {
  for (const { topics, listener } of listeners) if (topics.some((topic) => changed.includes(topic))) listener();
}

/** @param {string} rule */
export const isShown = (rule) => view.rules.names.has(rule) === view.rules.only;

/**
 * @param {string[]} rules
 * @param {boolean} wanted
 */
export function showRules(rules, wanted) {
  for (const rule of rules) {
    if (wanted === view.rules.only) view.rules.names.add(rule);
    else view.rules.names.delete(rule);
  }
  announce("look");
}

/**
 * Shows one rule alone, or with none given, all.
 * @param {string} [rule]
 */
export function showOnly(rule) {
  view.rules = { only: rule !== undefined, names: new Set(rule === undefined ? [] : [rule]) };
  announce("look");
}

/**
 * @param {Point | null} tile
 * @param {string} rule With none, the inspector takes that of what stands on the tile.
 */
export function select(tile, rule = "", creature = "") {
  Object.assign(view, { tile, rule, creature });
  announce("selection");
}

// Loads what is wanted, tries again after a failure, and frees what is no longer wanted.
import { Refusal } from "./art.js";

const retryDelays = [250, 500, 1000, 2000];
const pauseAfterFailure = 5000;

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** @template T @param {() => Promise<T>} attempt */
export async function retrying(attempt) {
  for (const delay of retryDelays) {
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      await sleep(delay);
    }
  }
  return attempt();
}

/** @param {string} url @param {RequestInit} [init] */
export async function fetched(url, init) {
  const response = await fetch(url, init);
  if (response.ok) return response;
  const reason = response.headers.get("Content-Type")?.startsWith("text/plain") ? await response.text() : "";
  throw new Error(`Cannot load ${url}: the server answered ${response.status}. ${reason.slice(0, 500)}`.trim());
}

/** @template K, V */
export class Shelf {
  /** @type {Map<K, {value: V | undefined, wantedAt: number, failedAt: number, loading: Promise<V> | null}>} */
  #slots = new Map();
  #turn = 0;

  /** @param {{load: (key: K) => Promise<V>, free?: (value: V, key: K) => void, onError: (error: Error) => void}} hooks */
  constructor(hooks) {
    this.hooks = hooks;
  }

  /** @param {K} key */
  get(key) { return this.#slots.get(key)?.value; }

  /** What is loaded. */
  values() { return [...this.#slots.values()].flatMap(({ value }) => (value === undefined ? [] : [value])); }

  /** The loads that are under way, and those of this turn that failed. */
  pending() {
    return [...this.#slots.values()].flatMap(({ loading, wantedAt }) => (loading && wantedAt === this.#turn ? [loading] : []));
  }

  /** Keeps something, and starts to load it if need be. @param {K} key */
  want(key) {
    let slot = this.#slots.get(key);
    if (!slot || (slot.failedAt > 0 && Date.now() > slot.failedAt + pauseAfterFailure)) slot = this.#start(key);
    slot.wantedAt = this.#turn;
  }

  /** @param {K} key */
  #start(key) {
    const loading = retrying(() => this.hooks.load(key));
    /** @type {{value: V | undefined, wantedAt: number, failedAt: number, loading: Promise<V> | null}} */
    const slot = { value: undefined, wantedAt: 0, failedAt: 0, loading };
    this.#slots.set(key, slot);
    loading.then(
      (value) => {
        Object.assign(slot, { value, loading: null });
        if (this.#slots.get(key) !== slot) this.hooks.free?.(value, key);
      },
      (error) => {
        slot.failedAt = Date.now();
        this.hooks.onError(error);
      },
    );
    return slot;
  }

  /** Starts a new turn, and frees what was not wanted for some turns. @param {number} turns */
  sweep(turns) {
    this.#turn++;
    for (const [key, slot] of this.#slots) {
      const isLoading = slot.loading && !slot.failedAt;
      if (this.#turn - slot.wantedAt <= turns || (isLoading && turns > 0)) continue;
      this.#slots.delete(key);
      if (slot.value !== undefined) this.hooks.free?.(slot.value, key);
    }
  }
}

// What the page remembers. Where the browser refuses storage, values are kept in the tab's history
// entry instead, which still survives a reload.

const PREFIX = "seabattle.";

/** @type {Record<string, string>} */
const fallback = { ...history.state?.spare };

/** Copies the values that storage refused into the current history entry. */
export function keepFallback() {
  if (Object.keys(fallback).length) attempt(() => history.replaceState({ spare: fallback }, ""));
}

/**
 * @template T
 * @param {() => T} action
 */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

class Store {
  #area;

  /** @param {"localStorage" | "sessionStorage"} area */
  constructor(area) {
    this.#area = area;
  }

  /**
   * @param {string} key
   * @returns {any} Null if there is no such value, or it can't be read.
   */
  get(key) {
    const text =
      fallback[this.#area + key] ?? attempt(() => window[this.#area].getItem(PREFIX + key));
    return attempt(() => JSON.parse(text ?? "null")) ?? null;
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    const text = JSON.stringify(value);
    try {
      window[this.#area].setItem(PREFIX + key, text);
      delete fallback[this.#area + key];
    } catch {
      fallback[this.#area + key] = text;
    }
    keepFallback();
  }

  /** @param {string} key */
  remove(key) {
    attempt(() => window[this.#area].removeItem(PREFIX + key));
    delete fallback[this.#area + key];
    keepFallback();
  }

  /**
   * The values whose keys begin with `start`.
   * @param {string} start
   */
  values(start) {
    /** @type {(keys: string[], prefix: string) => string[]} */
    const under = (keys, prefix) =>
      keys.filter((key) => key.startsWith(prefix + start)).map((key) => key.slice(prefix.length));
    const stored = attempt(() => Object.keys(window[this.#area])) ?? [];
    const keys = new Set([...under(stored, PREFIX), ...under(Object.keys(fallback), this.#area)]);
    return [...keys].map((key) => this.get(key)).filter((value) => value !== null);
  }
}

/** Shared by this browser's tabs, and kept when they close. */
export const device = new Store("localStorage");
/** This tab's alone, so that two tabs can be the two players. */
export const tab = new Store("sessionStorage");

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

/** @param {"localStorage" | "sessionStorage"} area */
function store(area) {
  /**
   * @param {string} key
   * @returns {any} Null if there is no such value, or it can't be read.
   */
  function get(key) {
    const text = fallback[area + key] ?? attempt(() => window[area].getItem(PREFIX + key));
    return attempt(() => JSON.parse(text ?? "null")) ?? null;
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  function set(key, value) {
    const text = JSON.stringify(value);
    try {
      window[area].setItem(PREFIX + key, text);
      delete fallback[area + key];
    } catch {
      fallback[area + key] = text;
    }
    keepFallback();
  }

  /** @param {string} key */
  function remove(key) {
    attempt(() => window[area].removeItem(PREFIX + key));
    delete fallback[area + key];
    keepFallback();
  }

  /** @param {string} start */
  function keys(start) {
    /** @type {(keys: string[], prefix: string) => string[]} */
    const under = (keys, prefix) =>
      keys.filter((key) => key.startsWith(prefix + start)).map((key) => key.slice(prefix.length));
    const stored = attempt(() => Object.keys(window[area])) ?? [];
    return [...new Set([...under(stored, PREFIX), ...under(Object.keys(fallback), area)])];
  }

  /**
   * The values whose keys begin with `start`.
   * @param {string} start
   */
  function values(start) {
    return keys(start)
      .map(get)
      .filter((value) => value !== null);
  }

  return { get, set, remove, keys, values };
}

/** Shared by this browser's tabs, and kept when they close. */
export const device = store("localStorage");
/** This tab's alone, so that two tabs can be the two players. */
export const tab = store("sessionStorage");

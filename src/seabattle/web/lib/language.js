// The player's language. Every word on the page comes from `t`, and so from a file in `languages`.
// That file is loaded after the modules, so none may call `t` as it is imported.

import { formatter, parse } from "./message-format.js";

/** @import { Part, Values } from "./message-format.js" */
/** @typedef {keyof typeof import("../languages/en.js").default} Key */

/** @type {Record<string, string>} */
let messages = {};
/** @type {Map<string, Part[]>} */
let parsed = new Map();
/** @type {ReturnType<typeof formatter>} */
let format = () => [];

/** For `Intl`. It has the browser's region, if that is one of the language's. */
export let locale = "en";

/** @type {(tag: string, words: Record<string, string>) => void} */
export function speak(tag, words) {
  [locale, messages, parsed, format] = [tag, words, new Map(), formatter(tag)];
}

/**
 * The language that serves the first of the `wanted` tags that any of them does.
 * @type {(wanted: readonly string[], available: string[]) => string | undefined}
 */
export function matchLanguage(wanted, available) {
  const primary = (/** @type {string} */ tag) => tag.split("-")[0].toLowerCase();
  for (const tag of wanted) {
    const alike = available.filter((language) => primary(language) === primary(tag));
    if (alike.length) return alike.includes(tag) ? tag : alike.sort()[0];
  }
}

/**
 * For a key that is made from what the server sent.
 * @param {string} key
 * @returns {key is Key}
 */
export const has = (key) => Object.hasOwn(messages, key);

/** @type {(key: Key, values?: Values) => string} */
export const t = (key, values) => rich(key, values).join("");

/** @type {(key: Key, values?: Values) => Child[]} A message whose values may be elements. */
export function rich(key, values = {}) {
  const parts = parsed.get(key) ?? parse(messages[key] ?? "");
  parsed.set(key, parts);
  return /** @type {Child[]} */ (format(parts, values));
}

/** @type {(...texts: unknown[]) => string} Whole sentences in a row. Empty ones are left out. */
export const sentences = (...texts) => texts.filter(Boolean).join(t("between.sentences"));

/** @type {(...texts: unknown[]) => string} Labels that each stand alone, as in "B7, hit, sunk". */
export const labels = (...texts) => texts.filter(Boolean).join(t("between.labels"));

/** @type {(items: string[]) => string} As in "a, b or c". An array among values gets "and". */
export const anyOf = (items) => new Intl.ListFormat(locale, { type: "disjunction" }).format(items);

/** @type {(value: number, options?: Intl.NumberFormatOptions) => string} */
export const number = (value, options) => value.toLocaleString(locale, options);

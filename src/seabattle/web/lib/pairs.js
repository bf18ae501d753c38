// The two seats of a game on one device. Tokens last through a series, and so does a pair.

import { device } from "./storage.js";

/** @typedef {{format: number, tokens: string[], mode: Together}} Pair `tokens` are by seat. */

/** @type {(token: string | null) => Pair | null} */
export const pairOf = (token) => device.get(`pair.${token}`);

/** @type {(tokens: string[], mode: Together) => void} */
export function savePair(tokens, mode) {
  for (const token of tokens) device.set(`pair.${token}`, { format: 1, tokens, mode });
}

/** @param {string} token */
export function forgetPair(token) {
  for (const each of pairOf(token)?.tokens ?? []) device.remove(`pair.${each}`);
}

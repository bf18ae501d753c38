// The arithmetic of the plot of skill.

import { number } from "../lib/language.js";

/** The games in the running average. */
export const RECENT = 5;

/** @param {PlayedGame[]} games Their shots lost per 100 shots. A long game weighs more. */
export function lostPer100(games) {
  const total = (/** @type {"lost" | "shots"} */ part) =>
    games.reduce((sum, game) => sum + game[part], 0);
  return (100 * total("lost")) / (total("shots") || 1);
}

/** @param {PlayedGame[]} games */
export const runningAverage = (games) =>
  games.map((_, index) => lostPer100(games.slice(Math.max(0, index + 1 - RECENT), index + 1)));

/**
 * Moves labels just far enough apart, keeping them between 0 and 1.
 * @param {number[]} places In rising order.
 * @param {number} gap
 */
export function spreadOut(places, gap) {
  let last = -Infinity;
  return places.map((place, index) => {
    last = Math.min(Math.max(place, last + gap), 1 - gap * (places.length - 1 - index));
    return last;
  });
}

/** @param {number} value */
export const rounded = (value) => number(value, { maximumFractionDigits: value < 10 ? 1 : 0 });

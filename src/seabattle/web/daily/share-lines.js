// The result as a few lines to send to friends.

import { labels, number, t } from "../lib/language.js";

const SHOTS_A_SQUARE = 10;

/**
 * Made from the totals alone. Even the order of hits and misses would draw the fleet, for anyone
 * who knows the order in which this player shoots.
 * @param {{date: string, shots: number, par: number, streak: number, link: string}} result
 */
export function shareLines({ date, shots, par, streak, link }) {
  /** @type {(square: string, count: number) => string} */
  const bar = (square, count) => square.repeat(Math.round(count / SHOTS_A_SQUARE));
  return [
    `⚓ ${labels(t("daily.title"), date)}`,
    `${bar(shots <= par ? "🟩" : "🟧", shots)}💥 ${t("daily.shots")} ${number(shots)}`,
    `${bar("🟦", par)}⛳ ${t("daily.par")} ${number(par)}`,
    ...(streak > 1 ? [`🔥 ${t("streak.days", { count: streak })}`] : []),
    link,
  ];
}

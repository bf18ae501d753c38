// The sentences that a review has codes for. Its own are English, so they are made again here.

import { has, number, sentences, t } from "../lib/language.js";
import { playerName, shipName } from "../lib/names.js";
import { percent, usesInWords, WEAPONS } from "../lib/words.js";

/** @type {(rules: Rules, answer: Answer) => string} */
export function reasonInWords(rules, answer) {
  const better = has(`reason.${answer.reason_code}`) && betterInWords(answer.reason_values ?? {});
  return sentences(causeInWords(rules, answer), better);
}

/** @type {(rules: Rules, answer: Answer) => string} The reason, without giving a better cell away. */
export function causeInWords(rules, { reason, reason_code, reason_values: values = {} }) {
  const key = `reason.${reason_code}`;
  const ship = values.ship && shipName(rules, String(values.ship));
  return has(key) ? t(key, { ...values, ship }) : reason;
}

/** @param {number} lost */
export const lossInWords = (lost) =>
  t("review.shot_lost", { lost: number(lost, { maximumFractionDigits: 1 }) });

/** @param {{habit: string}} lesson */
export function lessonInWords({ habit }) {
  const [title, advice] = [`lesson.${habit}.title`, `lesson.${habit}.advice`];
  return { title: has(title) ? t(title) : habit, advice: has(advice) ? t(advice) : "" };
}

/** @param {Record<string, string | number>} values They may name a better cell or aim. */
function betterInWords({ better, better_chance, better_row, better_aim }) {
  const chance = Number(better_chance);
  if (better && better_chance === undefined) return t("review.better.plain", { at: better });
  if (better && chance > 1 - 1e-9) return t("review.better.certain", { at: better });
  if (better) return t("review.better.cell", { at: better, chance: percent(chance) });
  if (better_row) return t("review.better.row", { row: better_row });
  return better_aim && t("review.better.aim", { at: better_aim });
}

/** @param {Review} review */
export function endingInWords({ ending_code, winner: seat, players }) {
  if (seat === null && ending_code === "abandoned") return t("review.called_off");
  const [winner, loser] = (seat ? [...players].reverse() : players).map(playerName);
  return t(`review.ending.${ending_code}`, { winner, loser });
}

/** @param {Partial<Record<Weapon, number>>} unused */
export function unusedInWords(unused) {
  const left = WEAPONS.filter((weapon) => unused[weapon]);
  return t("review.unused", {
    uses: left.map((weapon) => usesInWords(weapon, unused[weapon] ?? 0)),
  });
}

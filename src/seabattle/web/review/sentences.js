// The sentences that a review has codes for. Its own are English, so they are made again here.

import { has, sentences, t } from "../lib/language.js";
import { playerName } from "../lib/names.js";
import { percent, usesInWords, WEAPONS } from "../lib/words.js";

/** @param {GradedShot} shot */
export function reasonInWords({ reason, reason_code, reason_values = {} }) {
  const key = `reason.${reason_code}`;
  return has(key) ? sentences(t(key, reason_values), betterInWords(reason_values)) : reason;
}

/** @param {Record<string, string | number>} values They may name a better cell or aim. */
function betterInWords({ better, better_chance, better_row, better_aim }) {
  const chance = Number(better_chance);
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

// The words and signs that a review's parts share.

import { h, setVars } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { playerName } from "../lib/names.js";

/** Each grade has a sign as well as a colour. */
export const GRADES = { best: "!", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {Grade | null} grade */
export const isSound = (grade) => grade === "best" || grade === "good";

/** @type {(side: Side) => number} A weapon's use counts once, and a backfire not at all. */
export const gradedBy = ({ grades }) => Object.values(grades).reduce((sum, count) => sum + count);

/** @param {Grade | null} grade */
export function gradeSign(grade) {
  const sign = grade ? GRADES[grade] : "–";
  return h(`span.grade-sign.${gradeClass(grade)}`, { "aria-hidden": "true" }, sign);
}

/** @param {Grade | null} grade */
export function gradeClass(grade) {
  return `grade-${grade ?? "none"}`;
}

/**
 * A player's name, set apart so that a right-to-left one does not reorder its sentence.
 * @param {Review} review
 * @param {number} seat
 */
export function nameOf(review, seat) {
  return h(`bdi.name.review-name.seat-${seat}`, playerName(review.players[seat]));
}

/** @param {{grade: Grade | null, use?: Use}} shot */
export function gradeInWords({ grade, use }) {
  const step = use ? "move" : "shot";
  if (grade === "best") return t("review.best_step", { step });
  if (grade === "good") return t("review.good_step", { step });
  return grade ? t(`review.grade.${grade}`) : t("review.not_graded");
}

/** @param {string} kind */
export function legendKey(kind) {
  return h(`span.review-key.key-${kind}`, { "aria-hidden": "true" });
}

/**
 * A row of a `dl.review-bars`.
 * @param {string} label
 * @param {number} share From 0 to 1.
 * @param {string} figure
 */
export function barRow(label, share, figure) {
  const bar = setVars(h("span.review-bar"), { share });
  return h("div", h("dt", label), h("dd", bar, h("b", figure)));
}

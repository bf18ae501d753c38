// The words and signs that a review's parts share.

import { h, setVars } from "../lib/dom.js";
import { capitalised } from "../lib/words.js";

/** Each grade has a sign as well as a colour. */
export const GRADES = { best: "!", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {Grade} grade */
export function gradeSign(grade) {
  return h(`span.grade-sign.grade-${grade}`, { "aria-hidden": "true" }, GRADES[grade]);
}

/** @param {Shot} shot */
export function answerInWords({ result, ship, clue }) {
  if (result === "sunk") return `sank the ${ship}`;
  if (ship) return `hit the ${ship}`;
  return clue === undefined ? result : `miss, clue ${clue}`;
}

/**
 * A player's name, set apart so that a right-to-left one does not reorder its sentence.
 * @param {Review} review
 * @param {number} seat
 */
export function nameOf(review, seat) {
  return h(`bdi.name.review-name.seat-${seat}`, review.players[seat].name);
}

/** @param {GradedShot} shot */
export function gradeInWords({ grade }) {
  return grade === "best" || grade === "good" ? `${capitalised(grade)} shot` : capitalised(grade);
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

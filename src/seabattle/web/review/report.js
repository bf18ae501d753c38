// The shape of a review, as docs/review.md gives it, and the words and signs that its parts share.

import { h, setVars } from "../lib/dom.js";
import { capitalised } from "../lib/words.js";

/** @typedef {keyof typeof GRADES} Grade */

/**
 * @typedef {object} Grading
 * @property {string} at
 * @property {number} chance
 * @property {number} best_chance
 * @property {Cell} best_cell
 * @property {boolean} exact
 * @property {Grade} grade
 * @property {string} reason
 * @property {number} chart
 */

/** @typedef {Shot & Grading} GradedShot */

/**
 * @typedef {object} Side
 * @property {number} shots
 * @property {number} hits
 * @property {number} expected_hits
 * @property {number} luck_margin
 * @property {string} luck
 * @property {number} sound
 * @property {Record<Grade, number>} grades
 * @property {number[]} worst
 */

/**
 * @typedef {object} Hiding
 * @property {number[]} trials
 * @property {number} shots
 * @property {number} typical
 * @property {number} margin
 * @property {string} verdict
 */

/**
 * @typedef {object} Review
 * @property {string} game
 * @property {Rules} rules
 * @property {{name: string}[]} players
 * @property {(Fleet | null)[]} fleets
 * @property {number | null} winner
 * @property {string} ending
 * @property {Side[]} sides
 * @property {GradedShot[]} shots
 * @property {number[][]} charts
 */

/** Each grade has a sign as well as a colour. */
export const GRADES = { best: "!", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {Grade} grade */
export function gradeSign(grade) {
  return h("span", { class: `grade-sign grade-${grade}`, "aria-hidden": "true" }, GRADES[grade]);
}

/**
 * Rounded, but never to an impossibility or a certainty.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.01) return "<1%";
  return chance > 0.99 && chance < 1 - 1e-9 ? ">99%" : `${Math.round(chance * 100)}%`;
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
  return h("bdi", { class: `review-name seat-${seat}` }, review.players[seat].name);
}

/** @param {GradedShot} shot */
export function gradeInWords({ grade }) {
  return grade === "best" || grade === "good" ? `${capitalised(grade)} shot` : capitalised(grade);
}

/** @param {string} kind */
export function legendKey(kind) {
  return h("span", { class: `review-key key-${kind}`, "aria-hidden": "true" });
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

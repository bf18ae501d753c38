// The shape of a review, as docs/review.md gives it. These types are global.

/** @typedef {"best" | "good" | "inaccuracy" | "mistake" | "blunder"} Grade */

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

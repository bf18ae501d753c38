// The shape of a review, as docs/review.md gives it. These types are global.

/** @typedef {{game: string, you: number | null} | {file: File}} ReviewSource */
/** @typedef {"best" | "good" | "inaccuracy" | "mistake" | "blunder"} Grade */

/**
 * @typedef {{at: string, chance: number, best_chance: number, best_cell: Cell, exact: boolean,
 *   grade: Grade, reason: string, chart: number}} Grading
 */

/** @typedef {Shot & Grading} GradedShot */

/**
 * @typedef {{shots: number, hits: number, expected_hits: number, luck_margin: number, luck: string,
 *   sound: number, grades: Record<Grade, number>, worst: number[]}} Side
 */

/**
 * @typedef {{trials: number[], shots: number, typical: number, margin: number,
 *   verdict: string}} Hiding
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

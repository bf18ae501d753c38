// The shape of a review, as docs/review.md gives it. These types are global.

/** @typedef {{game: string, you: number | null} | {file: File}} ReviewSource */
/** @typedef {"best" | "good" | "inaccuracy" | "mistake" | "blunder"} Grade */

/** @typedef {{reach: Cell[], share: number, better_aim?: Cell, better_reach?: Cell[]}} Use */

/**
 * @typedef {{at: string, result: Shot["result"] | "radar" | "dud", count?: number, use?: Use,
 *   chance: number, best_chance: number, best_cell: Cell, exact: boolean, grade: Grade | null,
 *   reason: string, reason_code: string, reason_values?: Record<string, string | number>,
 *   chart: number}} Grading
 */

/** @typedef {Omit<Shot, "type" | "result"> & Grading} GradedShot */
/** @typedef {GradedShot & {index: number, shots: GradedShot[]}} Step Its first shot, and all. */

/**
 * @typedef {{shots: number, hits: number, expected_hits: number, luck_margin: number,
 *   luck_code: "very_unlucky" | "unlucky" | "ordinary" | "lucky" | "very_lucky", sound: number,
 *   grades: Record<Grade, number>, worst: number[], unused?: Partial<Record<Weapon, number>>}} Side
 */

/**
 * @typedef {{trials: number[], shots: number, typical: number, margin: number,
 *   verdict_code: "easy" | "perhaps_easy" | "typical" | "perhaps_hard" | "hard"}} Hiding
 */

/**
 * @typedef {object} Review
 * @property {string} game
 * @property {Rules} rules
 * @property {{name: string, level?: string, level_name?: string}[]} players
 * @property {(Fleet | null)[]} fleets
 * @property {(Cell[] | null)[]} [mines]
 * @property {number | null} winner
 * @property {"sunk" | "resigned" | "time" | "abandoned" | "limit"} ending_code
 * @property {Side[]} sides
 * @property {GradedShot[]} shots
 * @property {number[][]} charts
 */

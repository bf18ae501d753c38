// The shape of a review, as docs/review.md gives it. These types are global.

/** @typedef {{game: string, you: number | null} | {daily: string, you: 0} | {file: File}} ReviewSource */
/** @typedef {"best" | "good" | "inaccuracy" | "mistake" | "blunder"} Grade */

/** @typedef {{reach: Cell[], share: number, better_aim?: Cell, better_reach?: Cell[]}} Use */

/**
 * @typedef {{grade: Grade | null, reason: string, reason_code: string,
 *   reason_values?: Record<string, string | number>}} Answer
 */

/**
 * @typedef {{at: string, result: Shot["result"] | "radar" | "dud", count?: number, use?: Use,
 *   chance: number, best_chance: number, best_cell: Cell, exact: boolean, lost: number,
 *   better_cell?: Cell, chart: number} & Answer} Grading
 */

/** @typedef {Omit<Shot, "type" | "result"> & Grading} GradedShot */
/** @typedef {GradedShot & {index: number, shots: GradedShot[]}} Step Its first shot, and all. */

/**
 * @typedef {{shots: number, hits: number, expected_hits: number, luck_margin: number,
 *   luck_code: "very_unlucky" | "unlucky" | "ordinary" | "lucky" | "very_lucky", sound: number,
 *   grades: Record<Grade, number>, worst: number[], unused?: Partial<Record<Weapon, number>>,
 *   lost: number, lessons: Lesson[], verdict?: Verdict,
 *   hiding_tip?: {values: {ship: string, other: string}}}} Side
 */

/** @typedef {{habit: string, lost: number, shots: number[], pattern?: Cell[]}} Lesson */
/** @typedef {{shot: number, lost: number[], answer: number[], answers: Answer[]}} Exercise */

/**
 * @typedef {{margin: number, skill: number, luck: number, cause: "skill" | "luck" | "both"}} Verdict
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
 * @property {Exercise[]} exercises
 * @property {number} [par] For the daily fleet, at which seat 0 shoots alone.
 */

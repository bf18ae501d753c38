// The shapes of the server's messages, as docs/protocol.md gives them. These types are global.

/** @typedef {[number, number]} Cell Row and column, both from 0. */
/** @typedef {{cell: Cell, down: boolean}} Placement A ship's top or left cell, and its heading. */
/** @typedef {Placement[]} Fleet In the order of `Rules.ships`. */
/** @typedef {{name: string, length: number, letter?: string}} Ship */
/** @typedef {{rows: number, columns: number, first_row: number}} Grid */

/**
 * @typedef {object} Rules
 * @property {string} name
 * @property {number} rows
 * @property {number} columns
 * @property {number} first_row
 * @property {boolean} touching
 * @property {"one" | "until-miss" | "salvo"} shots
 * @property {"refused" | "wasted"} repeats
 * @property {boolean} clues
 * @property {"chosen" | "random"} placement
 * @property {"sunk" | "hit"} announce
 * @property {string} level
 * @property {Ship[]} ships
 */

/** @typedef {{ship: string, length: number} & Placement} Wreck */

/**
 * @typedef {object} Shot
 * @property {"shot"} type
 * @property {number} turn
 * @property {number} seat The shooter.
 * @property {Cell} cell
 * @property {"miss" | "hit" | "sunk" | "wasted"} result
 * @property {string} [ship]
 * @property {number} [length]
 * @property {number} [clue]
 * @property {Wreck[]} [wrecks]
 */

/** @typedef {{type: "said", seat: number, text: string}} Said */
/** @typedef {"offered" | "accepted" | "declined" | "withdrawn"} RematchAnswer */
/** @typedef {{type: "rematch", seat: number, answer: RematchAnswer}} RematchNote */
/** @typedef {{type: "returned", seat: number, at: number}} Returned */
/** @typedef {Shot | Said | RematchNote | Returned} Entry */

/**
 * @typedef {{name: string, placed: boolean, seal: string | null, level?: string, present?: boolean,
 *   claim_in?: number, rematch?: boolean, tunnel?: boolean, cut_off?: boolean, awaited?: boolean,
 *   left?: number}} Player
 */

/** @typedef {{number: number, seat: number, shots: number, left?: number}} Turn */

/**
 * @typedef {{winner: number | null, reason: "sunk" | "resigned" | "time" | "abandoned" | "limit",
 *   fleets: (Fleet | null)[], sealed: (string | null)[]}} Outcome
 */

/**
 * @typedef {object} View
 * @property {"view"} type
 * @property {string} game
 * @property {number | null} you
 * @property {Rules} rules
 * @property {"placing" | "battle" | "over"} phase
 * @property {(Player | null)[]} players
 * @property {Fleet | null} fleet
 * @property {Turn | null} turn
 * @property {number} from
 * @property {Entry[]} log
 * @property {Outcome | null} outcome
 * @property {string | null} next
 * @property {string | null} previous
 * @property {number[]} series
 * @property {number | null} clock
 * @property {number} spectators
 * @property {boolean} hurry
 * @property {boolean} [edited]
 */

/**
 * @typedef {{type: "place", ships: Fleet}
 *   | {type: "fire", turn: number, cells: Cell[]}
 *   | {type: "say", text: string}
 *   | {type: "rematch", accept: boolean}
 *   | {type: "resign" | "claim" | "cancel"}} Command
 */

/**
 * @typedef {object} ServerError
 * @property {string} code
 * @property {string} message
 * @property {boolean} [retry] Whether the same request may succeed later.
 * @property {boolean} [overtaken] Whether the game has moved on without the command.
 * @property {string} [id] Of the command that was refused.
 */

/** @typedef {View | {type: "done", id: string} | ({type: "error"} & ServerError)} Message */
/** @typedef {{clock: number | null, hurry: boolean, listed: boolean}} GameOptions */
/** @typedef {{rules: string | Rules, opponent: string, name: string} & GameOptions} NewGame */
/** @typedef {{name: string, key: string}} Join */
/** @typedef {{pass: string, key: string}} Resume */
/** @typedef {{state: "unused" | "used" | "replaced" | "expired", seconds: number}} PassState */
/** @typedef {{cells: Cell[], chances: number[]}} Hint */
/** @typedef {{rules: Rules, file: string, ships: Fleet}} CheckedRules */

/**
 * @typedef {object} ServerInfo
 * @property {string} version
 * @property {{name: string, summary: string, rules: Rules}[]} presets
 * @property {{name: string, summary: string}[]} levels
 * @property {{name: number, message: number, side: number, ships: number, clock: number[]}} limits
 * @property {Invite} invite
 * @property {"host" | "direct" | "tunnel"} caller
 */

/**
 * @typedef {{base: string, others: string[], reach: "computer" | "network" | "internet",
 *   tailscale: string | null}} Invite
 */

/**
 * @typedef {object} Sharing
 * @property {"off" | "connecting" | "checking" | "on" | "failed"} state
 * @property {string[]} providers
 * @property {string | null} provider
 * @property {string | null} address
 * @property {{provider: string, cause: string}[]} failures
 * @property {boolean} dropped
 * @property {boolean} moved
 * @property {Invite} invite
 */

/**
 * @typedef {{game: string, name: string, rules: string, rows: number, columns: number,
 *   clock: number | null, hurry?: boolean}} OpenGame
 */

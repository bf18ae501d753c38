// The shapes of the server's messages, as docs/protocol.md gives them. These types are global.

/** @typedef {[number, number]} Cell Row and column, both from 0. */
/**
 * A straight ship's top or left cell and its heading. Under protocol 2, any ship's `cells` too.
 * @typedef {{cell: Cell, down: boolean, cells?: Cell[]}} Placement
 */
/** @typedef {Placement[]} Fleet In the order of `Rules.ships`. */
/** @typedef {{name: string, length: number, letter?: string, shape?: string[]}} Ship */
/** @typedef {"bomb" | "torpedo" | "radar"} Weapon */
/** @typedef {Partial<Record<Weapon, number>>} Uses */

/**
 * @typedef {{rows: number, columns: number, first_row: number, letters?: string,
 *   lettered?: "columns" | "rows", islands?: Cell[], name?: string}} Grid
 */

/**
 * @typedef {object} Rules
 * @property {number} [format] 2 if it uses a key that format 1 lacks.
 * @property {string} name
 * @property {number} rows
 * @property {number} columns
 * @property {number} first_row
 * @property {boolean | "corners"} touching
 * @property {"one" | "until-miss" | "salvo" | number} shots
 * @property {"refused" | "wasted"} repeats
 * @property {boolean} clues
 * @property {"chosen" | "random"} placement
 * @property {"sunk" | "hit" | "never"} announce
 * @property {string} level
 * @property {string} [letters]
 * @property {"columns" | "rows"} [lettered]
 * @property {Cell[]} [islands]
 * @property {number} [mines]
 * @property {Uses} [weapons]
 * @property {Ship[]} ships
 */

/** @typedef {{ship: string, length: number} & Placement} Wreck */

/**
 * @typedef {object} Shot
 * @property {"shot"} type
 * @property {number} turn
 * @property {number} seat The shooter.
 * @property {Cell} cell
 * @property {"miss" | "hit" | "sunk" | "wasted" | "mine"} result
 * @property {string} [ship]
 * @property {number} [length]
 * @property {number} [clue]
 * @property {Wreck[]} [wrecks]
 * @property {Weapon} [weapon]
 * @property {Cell} [aim] Where that weapon was aimed.
 * @property {boolean} [backfire] Nobody chose it: the other seat has shot a mine on this cell.
 */

/** @typedef {{type: "radar", turn: number, seat: number, cell: Cell, count: number}} Radar */
/** @typedef {{type: "dud", turn: number, seat: number, cell: Cell, weapon: Weapon}} Dud */
/** @typedef {Shot | Radar | Dud} Move */
/** @typedef {{type: "said", seat: number, text: string}} Said */
/** @typedef {"offered" | "accepted" | "declined" | "withdrawn"} RematchAnswer */
/** @typedef {{type: "rematch", seat: number, answer: RematchAnswer}} RematchNote */
/** @typedef {{type: "returned", seat: number, at: number}} Returned */
/** @typedef {Move | Said | RematchNote | Returned} Entry */

/**
 * @typedef {{name: string, placed: boolean, seal: string | null, level?: string,
 *   level_name?: string, present?: boolean, claim_in?: number, rematch?: boolean, tunnel?: boolean, cut_off?: boolean, awaited?: boolean,
 *   left?: number}} Player
 */

/** @typedef {{number: number, seat: number, shots: number, left?: number, weapons?: Uses}} Turn */

/**
 * @typedef {{winner: number | null, reason: "sunk" | "resigned" | "time" | "abandoned" | "limit",
 *   fleets: (Fleet | null)[], sealed: (string | null)[], mines?: (Cell[] | null)[]}} Outcome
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
 * @property {Cell[] | null} [mines]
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
 * @property {boolean} [chat]
 * @property {string} [tournament]
 * @property {Together} [together] The page adds this, in a game on one device.
 */

/**
 * @typedef {{type: "place", ships: Fleet, mines?: Cell[]}
 *   | {type: "fire", turn: number, cells: Cell[], weapon?: Weapon}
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
 * @property {string} [reason] The key of the sentence, such as `bad_rules.letter_twice`.
 * @property {Record<string, unknown>} [values] What fills that sentence in.
 * @property {string} [id] Of the command that was refused.
 */

/** @typedef {View | {type: "done", id: string} | ({type: "error"} & ServerError)} Message */
/** @typedef {{clock: number | null, hurry: boolean, listed: boolean}} GameOptions */
/**
 * @typedef {{rules: string | Rules, opponent: string, name: string, profile?: string}
 *   & GameOptions} NewGame
 */
/** @typedef {{name: string, key: string}} Join */
/** @typedef {{pass: string, key: string}} Resume */
/** @typedef {{state: "unused" | "used" | "replaced" | "expired", seconds: number}} PassState */
/** @typedef {{cells: Cell[], chances: number[], weapon?: Weapon}} Hint */
/** @typedef {{rules: Rules, file: string, ships: Fleet, mines?: Cell[]}} CheckedRules */

/**
 * @typedef {object} ServerInfo
 * @property {string} version
 * @property {{name: string, summary: string, rules: Rules}[]} presets
 * @property {{name: string, summary: string}[]} levels
 * @property {{name: number, message: number, side: number, ships: number, shapes: number,
 *   letters: number, uses: number, clock: number[], players: number, rounds: number}} limits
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

/** @typedef {{now: number, best: number}} Streak In days. */

/**
 * @typedef {{game: string | null, day: string | null, at: number, level: string | null,
 *   won: boolean | null, sank: boolean, shots: number, lost: number}} PlayedGame
 */

/**
 * @typedef {{code: "too_few" | "unpredictable" | "somewhat" | "predictable", found: number,
 *   chance: number}} Predictability
 */

/**
 * @typedef {object} RulesProgress
 * @property {Rules} rules
 * @property {boolean} [edited]
 * @property {Record<string, number>} marks Each level's shots lost per 100 shots.
 * @property {PlayedGame[]} games Oldest first.
 * @property {{fewest_shots: PlayedGame | null, least_lost: PlayedGame | null,
 *   strongest_beaten: string | null}} bests
 * @property {{habit: string, lost: number} | null} habit
 * @property {{fleets: number, cells: number[], predictability: Predictability} | null} hiding
 */

/** @typedef {{pending: number, remembered: number, streak: Streak, rules: RulesProgress[]}} Progress */

/**
 * @typedef {{players: number, beaten: number, tied: number, best: number, median: number,
 *   counts: Record<string, number>}} DailyResults
 */

/**
 * @typedef {object} Daily
 * @property {string} day As in 2026-12-30.
 * @property {number} next_in The seconds until the next fleet.
 * @property {boolean} today
 * @property {number} par
 * @property {View} view
 * @property {string | null} unfinished An earlier day whose try is still open.
 * @property {Streak} streak
 * @property {DailyResults | null} results
 */

/** @typedef {{turn: number, cell: Cell, offset: number}} DailyShot */

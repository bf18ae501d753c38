// A tournament as the server describes it. A file with no import or export makes its types global.

/** @typedef {"entry" | "round" | "break" | "over"} TournamentPhase */
/** @typedef {"played" | "bye" | "absent" | "unplaced" | "left" | "hits" | "organiser" | "unreadable"} Why */

/**
 * @typedef {{players: (number | null)[], game: string | null,
 *   result: {points: number[], why: Why} | null}} Pairing
 */

/**
 * @typedef {{place: number, player: number, name: string, bot: boolean, out: boolean,
 *   points: number, wins: number, draws: number, losses: number, byes: number, opponents: number,
 *   beaten: number}} Standing
 */

/**
 * @typedef {{name: string, system: string, rules: string | Rules, clock: number, minutes: number,
 *   rounds: number | null, chat: boolean}} NewTournament
 */

/**
 * @typedef {object} Tournament
 * @property {string} tournament Its code.
 * @property {number} version
 * @property {string} name
 * @property {"swiss" | "knockout"} system
 * @property {Rules} rules
 * @property {boolean} edited
 * @property {number} clock
 * @property {number} minutes
 * @property {TournamentPhase} phase
 * @property {number} planned
 * @property {boolean} paused
 * @property {boolean} locked
 * @property {boolean} too_few
 * @property {string | null} closed Why nobody can enter.
 * @property {Standing[]} standings
 * @property {Pairing[][]} rounds
 */

/** @typedef {{game: string, turn: number | null, waiting_for: number[], seas: string[]}} LiveGame */

/**
 * @typedef {{version: number, phase: TournamentPhase, round: number, left: number | null,
 *   player: number | null, out: boolean, knocked_out: boolean, game: string | null,
 *   live?: LiveGame[]}} TournamentStatus
 */

/** @typedef {{token: string, player: number | null, name?: string | null}} Grant */

/**
 * @typedef {{type: "start" | "pause"} | {type: "end", drop?: boolean} | {type: "lock", on: boolean}
 *   | {type: "rename", player: number, name: string}
 *   | {type: "remove" | "leave" | "return", player?: number}
 *   | {type: "decide", game: string, winner: number | string}} TournamentCommand
 */

/**
 * All that the tournament's screen draws.
 * @typedef {object} Visit
 * @property {Tournament} view
 * @property {TournamentStatus} status
 * @property {number} statusAt When it came, by `performance.now`.
 * @property {boolean} online
 * @property {ServerInfo} info
 * @property {string | null} token The player's.
 * @property {boolean} inherited Whether this tab took the place over from another, unasked.
 * @property {string | null} organiser The organiser's token.
 * @property {(command: TournamentCommand, token: string | null) => Promise<void>} send
 */

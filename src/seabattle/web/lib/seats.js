// The seats that this browser holds. Each has a key of its own, so tabs never overwrite each other.

import { device, tab } from "./storage.js";

/** @typedef {"waiting" | "placing" | "your turn" | "their turn"} Running */

/**
 * @typedef {object} SavedSeat
 * @property {string} game
 * @property {number} seat
 * @property {string} token
 * @property {string} rules The rule set's name.
 * @property {string | null} opponent
 * @property {string | null} level
 * @property {Running | "won" | "lost" | "drawn" | "missing"} state
 * @property {boolean} [unplaced] Whether this player has yet to place a fleet.
 * @property {boolean} [cutOff] Whether the opponent can't reach the game.
 * @property {number} started
 * @property {(string | null)[]} seals As first seen, which a player does before the first shot.
 */

const MAX_FINISHED = 200;

/** @param {SavedSeat} saved */
export function isRunning({ state }) {
  return !["won", "lost", "drawn", "missing"].includes(state);
}

/** @param {SavedSeat} saved */
export function isDue({ state, unplaced }) {
  return state === "your turn" || (state === "placing" && Boolean(unplaced));
}

/** @param {SavedSeat} saved */
function urgency(saved) {
  if (isDue(saved)) return saved.level ? 2 : 3; // a friend before the computer
  return isRunning(saved) ? 1 : 0;
}

/**
 * This browser's seats, in one game or in all. First come the games that wait for this player, then
 * the other running ones, and of each kind the newest.
 * @returns {SavedSeat[]}
 */
export function savedSeats(game = "") {
  return device
    .values(`seat.${game}`)
    .filter((saved) => saved.token && saved.game && saved.rules)
    .sort((a, b) => urgency(b) - urgency(a) || b.started - a.started);
}

/**
 * Brings the saved seat up to date with a player's view.
 * @param {View} view
 * @param {string} token
 */
export function saveSeat(view, token) {
  const seat = view.you ?? 0;
  const key = keyOf({ game: view.game, seat });
  /** @type {SavedSeat | null} */
  const before = device.get(key);
  // Another tab may have seen the end since this view was sent.
  if (before && !isRunning(before) && before.state !== "missing" && !view.outcome) return before;
  const opponent = view.players[1 - seat];
  /** @type {SavedSeat} */
  const saved = {
    game: view.game,
    seat,
    token,
    rules: view.rules.name,
    opponent: opponent?.name ?? null,
    level: opponent?.level ?? null,
    state: stateOf(view),
    unplaced: !view.players[seat]?.placed,
    cutOff: Boolean(opponent?.cut_off),
    started: before?.started ?? Date.now(),
    seals: view.players.map((player, index) => before?.seals?.[index] ?? player?.seal ?? null),
  };
  device.set(key, saved);
  if (before && isRunning(before) && !isRunning(saved)) countResult(saved);
  return saved;
}

/**
 * Notes that the server has no such game. The tokens are kept, since the server may only have been
 * started with another database.
 * @param {string} game
 */
export function markMissing(game) {
  for (const saved of savedSeats(game)) device.set(keyOf(saved), { ...saved, state: "missing" });
}

/** @param {{game: string, seat: number}} saved */
function keyOf({ game, seat }) {
  return `seat.${game}.${seat}`;
}

/**
 * Wins and losses against each of the computer's levels.
 * @returns {Record<string, {won: number, lost: number} | undefined>}
 */
export function tally() {
  return device.get("tally") ?? {};
}

/** @param {SavedSeat} saved */
function countResult({ level, state }) {
  if (level && (state === "won" || state === "lost")) {
    const score = tally()[level] ?? { won: 0, lost: 0 };
    device.set("tally", { ...tally(), [level]: { ...score, [state]: score[state] + 1 } });
  }
  const finished = savedSeats().filter((saved) => !isRunning(saved));
  for (const old of finished.slice(MAX_FINISHED)) device.remove(keyOf(old));
}

/**
 * @param {View} view
 * @returns {SavedSeat["state"]}
 */
function stateOf({ outcome, turn, players, you }) {
  if (outcome?.winner === null) return "drawn";
  if (outcome) return outcome.winner === you ? "won" : "lost";
  if (turn) return turn.seat === you ? "your turn" : "their turn";
  return players.includes(null) ? "waiting" : "placing";
}

/** @type {(game: string) => string | null} The token with which this tab plays `game`. */
export const tabToken = (game) => tab.get(`token.${game}`);

/** @type {(game: string, token: string | null) => void} */
export const setTabToken = (game, token) => tab.set(`token.${game}`, token);

// The seats that this browser holds. Each has a key of its own, so tabs never overwrite each other.

import { EDITED, levelOf } from "./names.js";
import { forgetPair, pairOf } from "./pairs.js";
import { noteResult } from "./scores.js";
import { device, tab } from "./storage.js";

/** @typedef {"waiting" | "placing" | "your turn" | "their turn"} Running */

/**
 * @typedef {object} SavedSeat
 * @property {number} [format] 1 if absent.
 * @property {string} game
 * @property {number} seat
 * @property {string} token
 * @property {string} rules The rule set's name.
 * @property {string | null} opponent
 * @property {string | null} level
 * @property {string} [firstPlayer] Only in a game on one device, which is saved as seat 0 alone.
 * @property {Running | "won" | "lost" | "drawn" | "missing"} state Only format 1 has "missing".
 * @property {boolean} [unplaced] Whether this player has yet to place a fleet.
 * @property {boolean} [cutOff] Whether the opponent can't reach the game.
 * @property {boolean} [unseen] Whether the game has ended, and its player has not been shown how.
 * @property {"mine" | "theirs"} [offer] Of a rematch.
 * @property {string | null} [next] The rematch.
 * @property {number} [missing] When the server last said that it has no such game.
 * @property {number} started
 * @property {(string | null)[]} seals As first seen, which a player does before the first shot.
 */

const FORMAT = 2;
const MAX_FINISHED = 200;

/** @param {SavedSeat} saved */
export function isRunning({ state }) {
  return !["won", "lost", "drawn", "missing"].includes(state);
}

/** @param {SavedSeat} saved */
export function isDue({ state, unplaced, offer, firstPlayer }) {
  if (firstPlayer) return false; // nobody is kept waiting
  return state === "your turn" || (state === "placing" && Boolean(unplaced)) || offer === "theirs";
}

/** @param {SavedSeat} saved */
function urgency(saved) {
  if (isDue(saved)) return saved.level ? 2 : 3; // a friend before the computer
  return isRunning(saved) || saved.offer ? 1 : 0;
}

/**
 * This browser's seats, in one game or in all. First come the games that wait for this player, then
 * the other running ones, and of each kind the newest.
 * @returns {SavedSeat[]}
 */
export function savedSeats(game = "") {
  return device
    .values(game ? `seat.${game}.` : "seat.")
    .filter((saved) => saved.token && saved.game && saved.rules)
    .map((saved) => {
      const missing = device.get(`game.${saved.game}.missing`) ?? Number(saved.state === "missing");
      return { ...saved, missing };
    })
    .sort((a, b) => urgency(b) - urgency(a) || b.started - a.started);
}

/**
 * Brings the saved seat up to date with a player's view.
 * @param {View} view
 * @param {string} token
 * @param {boolean} shown Whether the player is being shown the view.
 */
export function saveSeat(view, token, shown) {
  const { game, outcome, players } = view;
  const pair = pairOf(token);
  const seat = pair ? 0 : (view.you ?? 0);
  /** @type {SavedSeat | null} */
  const before = device.get(keyOf({ game, seat }));
  const ended = before !== null && !isRunning(before);
  device.remove(`game.${game}.missing`);
  // Another tab may have seen the end since this view was sent.
  if (ended && before.state !== "missing" && !outcome) return before;
  const [own, opponent] = [players[seat], players[1 - seat]];
  /** @type {SavedSeat} */
  const saved = {
    format: FORMAT,
    game,
    seat,
    token: pair?.tokens[0] ?? token,
    firstPlayer: pair ? own?.name : undefined,
    rules: view.rules.name + (view.edited ? EDITED : ""),
    opponent: opponent?.name ?? null,
    level: (opponent && levelOf(opponent)) ?? null,
    state: stateOf({ ...view, you: seat }),
    unplaced: !own?.placed,
    cutOff: Boolean(opponent?.cut_off),
    unseen: outcome !== null && !shown && (!ended || before.unseen),
    offer: view.next ? undefined : opponent?.rematch ? "theirs" : own?.rematch ? "mine" : undefined,
    next: view.next ?? before?.next,
    started: before?.started ?? Date.now(),
    seals: players.map((player, index) => before?.seals?.[index] ?? player?.seal ?? null),
  };
  noteResult(saved, ended && !before.format);
  device.set(keyOf(saved), saved);
  if (outcome && !ended) forgetOldest();
  return saved;
}

/**
 * Notes that the server has no such game. The seats are kept, since the server may only have been
 * started with another database.
 * @param {string} game
 */
export function markMissing(game) {
  if (savedSeats(game).length) device.set(`game.${game}.missing`, Date.now());
}

/** @param {{game: string, seat: number}} saved */
const keyOf = ({ game, seat }) => `seat.${game}.${seat}`;

function forgetOldest() {
  const finished = savedSeats().filter((saved) => !isRunning(saved));
  for (const old of finished.slice(MAX_FINISHED)) {
    noteResult(old, !old.format);
    const keys = [keyOf(old), ...device.keys(`game.${old.game}.`)];
    for (const key of keys) device.remove(key);
    if (old.firstPlayer && !savedSeats().some(({ token }) => token === old.token))
      forgetPair(old.token);
  }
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

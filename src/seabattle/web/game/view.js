// Small questions about a view.

/** @import { Shot, View } from "../lib/protocol.js" */

/**
 * The seat whose sea is the lower grid: your own, or for a spectator the first.
 * @param {View} view
 */
export function nearSeat(view) {
  return view.you ?? 0;
}

/**
 * Null for a spectator, and until the other seat is taken.
 * @param {View} view
 */
export function opponentOf(view) {
  return view.you === null ? null : view.players[1 - view.you];
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function nameOf({ players, you }, seat) {
  const name = players[seat]?.name ?? "Your opponent";
  // Players have "You" to tell namesakes apart by. Spectators need numbers.
  return you === null && players[0]?.name === players[1]?.name ? `${name} ${seat + 1}` : name;
}

/**
 * The player's name, or "You".
 * @param {View} view
 * @param {number} seat
 */
export function nameOrYou(view, seat) {
  return seat === view.you ? "You" : nameOf(view, seat);
}

/** @param {View} view */
export function isYourTurn(view) {
  return view.turn !== null && view.turn.seat === view.you;
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function shotsBy(view, seat) {
  return /** @type {Shot[]} */ (
    view.log.filter((entry) => entry.type === "shot" && entry.seat === seat)
  );
}

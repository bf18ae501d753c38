// Follows a series of rematches. A seat keeps its tokens from each game to the next.

import { api, Refusal } from "./api.js";
import { isRunning, markMissing, savedSeats, saveSeat } from "./seats.js";

/** @import { SavedSeat } from "./seats.js" */

/**
 * Brings a seat up to date, and saves its seats in the rematches since.
 * @param {{game: string, token: string}} saved
 * @param {AbortSignal} signal
 * @returns {Promise<View[]>} The games that could be had, in order.
 */
export async function catchUp({ game, token }, signal) {
  try {
    const view = await api.view(game, signal, token);
    saveSeat(view, token, false);
    return [view, ...(view.next ? await catchUp({ game: view.next, token }, signal) : [])];
  } catch (error) {
    if (error instanceof Refusal && error.code === "no_such_game") markMissing(game);
    return [];
  }
}

/**
 * The series' newest game, if it is running, or has an offer or a result that its player has missed.
 * @type {(game: string, signal: AbortSignal) => Promise<string | null>}
 */
export async function liveGame(game, signal) {
  const ended = savedSeats(newestSaved(game)).filter((saved) => !isRunning(saved));
  await Promise.all(ended.map((saved) => catchUp(saved, signal)));
  const seats = savedSeats(newestSaved(game)).filter(({ missing }) => !missing);
  return seats.find((saved) => isRunning(saved) || saved.offer || saved.unseen)?.game ?? null;
}

/** @type {(game: string) => string} */
function newestSaved(game) {
  const next = savedSeats(game).find((saved) => saved.next)?.next;
  return next && savedSeats(next).length ? newestSaved(next) : game;
}

/**
 * This browser's seats in the nearest earlier or later game in which it has any.
 * @type {(view: View, way: "previous" | "next", signal: AbortSignal) => Promise<SavedSeat[]>}
 */
export async function seatsAlong(view, way, signal) {
  const game = view[way];
  if (!game || !savedSeats().length) return [];
  if (savedSeats(game).length) return savedSeats(game);
  const neighbour = await api.view(game, signal).catch((error) => {
    if (!(error instanceof Refusal) || error.retry) throw error;
  });
  return neighbour ? seatsAlong(neighbour, way, signal) : [];
}

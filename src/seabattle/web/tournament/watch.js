// Asks for a tournament's status again and again. Those requests are also what moves it on.

import { api, Refusal } from "../lib/api.js";
import { navigate } from "../lib/router.js";
import { setTabToken } from "../lib/seats.js";
import { tab } from "../lib/storage.js";

const ANSWER_MS = 10_000;

/**
 * @typedef {object} Watcher
 * @property {number} everyMs
 * @property {boolean} live Whether to ask for the games' pictures.
 * @property {(status: TournamentStatus, signal: AbortSignal) => unknown} status
 * @property {(refusal: Refusal) => void} failed Watching ends unless it says to retry.
 */

/**
 * @param {string} code
 * @param {string | null} token
 * @param {AbortSignal} signal
 * @param {Watcher} watcher
 * @returns {() => Promise<void>} Asks at once.
 */
export function watchTournament(code, token, signal, watcher) {
  let timer = 0;
  let request = new AbortController();

  async function ask() {
    clearTimeout(timer);
    request.abort();
    if (signal.aborted) return;
    const own = new AbortController();
    request = own;
    timer = setTimeout(ask, ANSWER_MS); // a dead connection never answers
    let wait = watcher.everyMs;
    try {
      const status = await api.tournamentStatus(code, token, watcher.live, own.signal);
      await watcher.status(status, own.signal);
      if (status.phase === "over") wait *= 5; // only a correction can follow
    } catch (error) {
      if (own.signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      watcher.failed(error);
      if (!error.retry) return clearTimeout(timer);
    }
    if (own.signal.aborted) return;
    clearTimeout(timer);
    timer = setTimeout(ask, wait);
  }

  document.addEventListener("visibilitychange", () => document.hidden || ask(), { signal });
  signal.addEventListener("abort", ask);
  ask();
  return ask;
}

/** @type {(code: string, game: string, token: string | null) => void} */
export function goToGame(code, game, token) {
  tab.set(`tournament.${code}.game`, game);
  setTabToken(game, token);
  navigate(`/g/${game}`);
}

/**
 * Takes the player to their game, once: they may leave it to look at the standings.
 * @type {(code: string, game: string | null, token: string | null) => void}
 */
export function takeToGame(code, game, token) {
  if (game && tab.get(`tournament.${code}.game`) !== game) goToGame(code, game, token);
}

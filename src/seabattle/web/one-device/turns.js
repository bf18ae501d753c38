// Runs a game on one device as a row of ordinary sessions, one seat's at a time. Each ends, and its
// screen leaves the page, before the next begins. So the page never holds both fleets.

import { startSession } from "../game/session.js";
import { dueSeat, needsCover, viewTogether } from "../game/state/hand-over.js";
import { api } from "../lib/api.js";
import { saveSeat } from "../lib/seats.js";
import { showCover } from "./cover.js";

/** @import { Pair } from "../lib/pairs.js" */

/** @type {(game: string, pair: Pair, info: ServerInfo, signal: AbortSignal) => Promise<void>} */
export async function playOnOneDevice(game, { tokens, mode }, info, signal) {
  const publicView = await api.view(game, signal);
  if (signal.aborted) return;
  saveSeat(publicView, tokens[0], true);
  let current = new AbortController();
  signal.addEventListener("abort", () => current.abort());

  function nextScreen() {
    current.abort();
    current = new AbortController();
    return current.signal;
  }

  /** @param {View} view */
  function handOver(view) {
    const seat = dueSeat(view) ?? 0;
    const play = () => startSession(game, tokens[seat], info, nextScreen(), { mode, handOver });
    if (needsCover(view)) showCover(view, seat, play, nextScreen());
    else play();
  }

  handOver(viewTogether(publicView, mode));
}

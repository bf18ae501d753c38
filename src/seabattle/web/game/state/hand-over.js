// A game on one device: whose the device is, when it passes, and what its next holder is shown first.

import { isMove, movesOfTurn, shooterOf } from "../view.js";

// How long a turn's last answer stays on show. A sinking or a weapon has more to see.
const LOOK_MS = { "hand-over": 1700, "one-screen": 700 };
const LONGER_MS = 900;
const REPLAY_LOOK_MS = 1400;

/** @type {(view: View, mode: Together) => View} On one screen, a fleet never reaches the state. */
export const viewTogether = (view, mode) => ({
  ...view,
  together: mode,
  ...(mode === "one-screen" && { fleet: null, mines: null }),
});

/** @type {(view: View) => number | null} The seat that must act next, if either must. */
export function dueSeat({ outcome, next, turn, players }) {
  if (!outcome) return turn?.seat ?? (players[0]?.placed ? 1 : 0);
  const offered = players.findIndex((player) => player?.rematch);
  return next || offered < 0 ? null : 1 - offered;
}

/** @type {(view: View) => boolean} Whether a player's screen has a secret on it. */
export const needsCover = ({ phase, together }) =>
  phase === "placing" || (phase === "battle" && together === "hand-over");

/** @type {Selector<number>} When this seat's screen must go, or Infinity. */
export function handOverAt({ view, shown, shotShownAt, hidden }) {
  const { together, log, you } = view;
  if (!together) return Infinity;
  if (hidden && needsCover(view)) return 0; // anyone may be the next to pick the device up
  if ((dueSeat(view) ?? you) === you || shown < log.length) return Infinity;
  const last = log.filter(isMove).at(-1);
  if (!view.turn || !last) return 0;
  const plain = movesOfTurn(log, last.turn).every(
    (move) => move.type === "shot" && move.result !== "sunk" && !move.weapon,
  );
  return shotShownAt + LOOK_MS[together] + (plain ? 0 : LONGER_MS);
}

/** @type {(view: View) => number} Where in the log the moves begin that the holder has not seen. */
export function firstUnseen({ together, log, turn, you }) {
  let first = log.length;
  if (together !== "hand-over" || turn?.seat !== you) return first;
  for (let index = log.length - 1; index >= 0; index--) {
    const entry = log[index];
    if (!isMove(entry)) continue;
    if (shooterOf(entry) === you) break;
    first = index;
  }
  return first;
}

/** @type {Selector<number>} When the holder's own sea gives way to the other, or Infinity. */
export const replayEndsAt = ({ replaying, view, shown, shotShownAt }) =>
  replaying && shown === view.log.length ? shotShownAt + REPLAY_LOOK_MS : Infinity;

/** @type {Change} The first of the unseen moves waits a moment, as a reply does. */
export function paceReplay(state) {
  if (state.replaying && state.shotShownAt === -Infinity) state.shotShownAt = state.now;
  if (replayEndsAt(state) <= state.now) state.replaying = false;
}

// The clock and an opponent's absence. The server keeps the time: these only count down from
// its last view.

import { opponentOf } from "../view.js";

// A reload, or the step to a rematch, is too short an absence to mention.
const SHORTEST_ABSENCE_MS = 1500;
const LAST_SECONDS = 5;

/** @type {(state: State, seconds?: number) => number | null} */
function remaining({ now, viewAt }, seconds) {
  if (seconds === undefined) return null;
  return Math.max(0, Math.ceil(seconds - (now - viewAt) / 1000));
}

/** @type {Selector<number | null>} For the turn, or for the fleet that has yet to be placed. */
export function secondsLeft(state) {
  const { turn, players } = state.view;
  const placer = players.find((player) => player?.left !== undefined && !player.awaited);
  return remaining(state, turn?.left ?? placer?.left);
}

/** @type {Selector<boolean>} */
export const isShortOfTime = (state) => (secondsLeft(state) ?? Infinity) <= LAST_SECONDS;

/** @type {Selector<number | null>} */
export const secondsToClaim = (state) => remaining(state, opponentOf(state.view)?.claim_in);

/** @type {Selector<Player | null | undefined>} */
export const awaitedPlayer = ({ view }) =>
  view.players.find((player, seat) => player?.awaited && seat !== view.you);

/** @type {Selector<number | null>} Until the game is called off. */
export const secondsToArrive = (state) => remaining(state, awaitedPlayer(state)?.left);

/** @type {Selector<Player | null | undefined>} */
export const cutOffPlayer = ({ view }) =>
  view.players.find((player, seat) => player?.cut_off && seat !== view.you);

/** @type {Change} */
export function trackAbsence(state) {
  const absent = secondsToClaim(state) !== null || cutOffPlayer(state) || awaitedPlayer(state);
  state.absentSince = absent && state.online ? (state.absentSince ?? state.now) : null;
}

/** @type {Selector<boolean>} */
export const showsAbsence = ({ absentSince, now }) =>
  absentSince !== null && now - absentSince > SHORTEST_ABSENCE_MS;

/** @type {Selector<boolean>} */
export const isCountingDown = (state) => secondsLeft(state) !== null || state.absentSince !== null;

// Shows shots at a pace that a person can follow: the computer replies in a millisecond, and a
// salvo lands all at once. Only the showing waits. The player always acts on the newest view.

import { isBackfire, isMove, shooterOf } from "../view.js";
import { useOf } from "../weapons.js";

const REPLY_MS = 600;
const SALVO_MS = 170;
const BLAST_MS = 40;
const BACKFIRE_MS = 650;
const FLIGHT_MS = { bomb: 650, torpedo: 1100, radar: 1000 };
const LONGEST_BACKLOG = 60;

/**
 * The time from a weapon's launch to its result. A torpedo's is to `cell`.
 * @type {(grid: Grid, weapon: Weapon, cell: Cell) => number}
 */
export const flightMs = ({ columns }, weapon, [, column]) =>
  FLIGHT_MS[weapon] * (weapon === "torpedo" ? (column + 1) / columns : 1);

/** @type {Selector<number | null>} A weapon is seen on its way before its first entry shows. */
function turnToLaunch({ view, shown, launch }) {
  const next = view.log[shown];
  return isMove(next) && useOf(next) && launch?.turn !== next.turn ? next.turn : null;
}

/** @type {Selector<number>} When the next entry may be shown or launched, or Infinity. */
export function nextEntryAt(state) {
  const { view, shown, shotShownAt, launch, reducedMotion } = state;
  const [last, next] = [view.log[shown - 1], view.log[shown]];
  if (!isMove(next)) return next ? 0 : Infinity;
  const weapon = useOf(next)?.weapon;
  if (isBackfire(next)) return shotShownAt + BACKFIRE_MS;
  if (weapon && launch?.turn === next.turn) {
    const flight = reducedMotion ? 0 : flightMs(view.rules, weapon, next.cell);
    return Math.max(launch.at + flight, shotShownAt + BLAST_MS);
  }
  if (isMove(last) && last.turn === next.turn) return shotShownAt + SALVO_MS;
  return shotShownAt + (view.players[next.seat]?.level || state.replaying ? REPLY_MS : 0);
}

/** @type {Change} */
export function showDue(state) {
  if (state.view.log.length - state.shown > LONGEST_BACKLOG) showAll(state);
  while (nextEntryAt(state) <= state.now) {
    const turn = turnToLaunch(state);
    if (turn !== null) state.launch = { turn, at: state.now };
    else showNext(state);
  }
}

/** @type {Change} */
export function showAll(state) {
  state.replaying = false;
  while (state.shown < state.view.log.length) showNext(state);
}

/** @type {Change} */
function showNext(state) {
  if (isMove(state.view.log[state.shown++])) state.shotShownAt = state.now;
}

/** @type {(state: Pick<State, "view" | "shown">) => Entry[]} */
export const shownLog = ({ view, shown }) => view.log.slice(0, shown);

/** @type {Selector<View["phase"]>} */
export const shownPhase = ({ view, shown }) => (view.log[shown] ? "battle" : view.phase);

/** @type {Selector<Outcome | null>} */
export const shownOutcome = ({ view, shown }) => (view.log[shown] ? null : view.outcome);

/**
 * A shot that is held back keeps its turn on show. So does one just before or after a hand-over.
 * @type {Selector<Turn | null>}
 */
export function shownTurn({ view, shown, replaying }) {
  const { log, turn, together, you } = view;
  const held = log[shown];
  if (isMove(held)) return { number: held.turn, seat: shooterOf(held), shots: 0 };
  return together && turn && (turn.seat !== you || replaying)
    ? { ...turn, seat: 1 - turn.seat, shots: 0 }
    : turn;
}

/** @type {Selector<number[]>} A win counts once it is on show. */
export function shownSeries(state) {
  const { series, outcome } = state.view;
  return series.map(
    (wins, seat) => wins - Number(outcome?.winner === seat && !shownOutcome(state)),
  );
}

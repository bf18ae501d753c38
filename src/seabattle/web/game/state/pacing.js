// Shows shots at a pace that a person can follow: the computer replies in a millisecond, and a
// salvo lands all at once. Only the showing waits. The player always acts on the newest view.

const REPLY_MS = 600;
const SALVO_MS = 170;
const LONGEST_BACKLOG = 60;

/** @type {Selector<number>} When the next entry may be shown, or Infinity. */
export function nextEntryAt({ view: { log, players }, shown, shotShownAt }) {
  const [last, next] = [log[shown - 1], log[shown]];
  if (next?.type !== "shot") return next ? 0 : Infinity;
  if (last?.type === "shot" && last.turn === next.turn) return shotShownAt + SALVO_MS;
  return shotShownAt + (players[next.seat]?.level ? REPLY_MS : 0);
}

/** @type {Change} */
export function showDue(state) {
  if (state.view.log.length - state.shown > LONGEST_BACKLOG) showAll(state);
  while (nextEntryAt(state) <= state.now) showNext(state);
}

/** @type {Change} */
export function showAll(state) {
  while (state.shown < state.view.log.length) showNext(state);
}

/** @type {Change} */
function showNext(state) {
  if (state.view.log[state.shown++].type === "shot") state.shotShownAt = state.now;
}

/** @type {Selector<Entry[]>} */
export const shownLog = ({ view, shown }) => view.log.slice(0, shown);

/** @type {Selector<View["phase"]>} */
export const shownPhase = ({ view, shown }) => (view.log[shown] ? "battle" : view.phase);

/** @type {Selector<Outcome | null>} */
export const shownOutcome = ({ view, shown }) => (view.log[shown] ? null : view.outcome);

/** @type {Selector<Turn | null>} A shot that is held back keeps its turn on show. */
export function shownTurn({ view, shown }) {
  const held = view.log[shown];
  return held?.type === "shot" ? { number: held.turn, seat: held.seat, shots: 0 } : view.turn;
}

/** @type {Selector<number[]>} A win counts once it is on show. */
export function shownSeries(state) {
  const { series, outcome } = state.view;
  return series.map(
    (wins, seat) => wins - Number(outcome?.winner === seat && !shownOutcome(state)),
  );
}

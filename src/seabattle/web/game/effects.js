// What a change of state sets off, besides being drawn: sounds, splashes and notifications.

import { notify } from "../lib/notifications.js";
import { notifyOfNews } from "./alerts.js";
import { play } from "./sounds.js";
import { isShortOfTime, secondsLeft } from "./state/countdowns.js";
import { gotAddress, MOVED } from "./state/notes.js";
import { shownOutcome, shownPhase } from "./state/pacing.js";
import { isPlacing } from "./state/placing.js";
import { isHit, isYourTurn, opponentOf } from "./view.js";

/** @import { Board } from "../board/board.js" */

const MOST_SPLASHES = 5;

/** @type {(state: State, before: State, boards: Board[]) => void} `boards` are by their owners. */
export function runEffects(state, before, boards) {
  const { view, sharing } = state;
  const entries = view.log.slice(before.shown, state.shown);
  const shots = entries.filter((entry) => entry.type === "shot").slice(-MOST_SPLASHES);
  for (const shot of shots) {
    boards[1 - shot.seat].animate(shot.cell, isHit(shot) ? "blast" : "splash");
    if (shot.result === "sunk") boards[1 - shot.seat].showBanner(`${shot.ship} sunk`);
  }

  const [opponent, earlier] = [opponentOf(view), opponentOf(before.view)];
  const begun = shownPhase(state) === "battle" && shownPhase(before) === "placing";
  const spoken = entries.some(({ type, seat }) => type === "said" && seat !== view.you);
  if (shots.length) play(shots[shots.length - 1].result);
  else if (begun || (opponent && !earlier) || (opponent?.rematch && !earlier?.rematch))
    play("bell");
  else if (spoken && !state.muted) play("said");
  const ticked = isShortOfTime(state) && secondsLeft(state) !== secondsLeft(before);
  if (ticked && (isYourTurn(view) || isPlacing(state))) play("tick");

  const outcome = shownOutcome(state);
  if (outcome && !shownOutcome(before)) {
    play(view.you === null || outcome.winner === view.you ? "won" : "lost");
    if (view.you !== null && outcome.winner === view.you)
      boards[1 - view.you].showBanner("Victory");
  }

  notifyOfNews(view, before.view);
  if (sharing?.moved && gotAddress(sharing, before.sharing)) notify(view.game, MOVED[0], MOVED[1]);
}

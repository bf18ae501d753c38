// What a change of state sets off, besides being drawn: sounds, splashes and notifications.

import { includesCell } from "../lib/cells.js";
import { notify } from "../lib/notifications.js";
import { wreckedShip } from "../lib/ships.js";
import { counted } from "../lib/words.js";
import { notifyOfNews } from "./alerts.js";
import { play } from "./sounds.js";
import { isShortOfTime, secondsLeft } from "./state/countdowns.js";
import { gotAddress, MOVED } from "./state/notes.js";
import { shownLog, shownOutcome, shownPhase } from "./state/pacing.js";
import { isPlacing } from "./state/placing.js";
import { throwConfetti } from "./ui/celebration.js";
import { isHit, isYourTurn, nameOf, newsOf, opponentOf, shipsAfloat } from "./view.js";

/** @import { Board } from "../board/board.js" */

const MOST_SPLASHES = 5;

/** @type {(state: State, before: State, boards: Board[]) => void} `boards` are by their owners. */
export function runEffects(state, before, boards) {
  const { view, sharing } = state;
  const entries = view.log.slice(before.shown, state.shown);
  const shots = entries.filter((entry) => entry.type === "shot").slice(-MOST_SPLASHES);
  for (const shot of shots) {
    boards[1 - shot.seat].animate(shot.cell, isHit(shot) ? "blast" : "splash");
    if (shot.result === "sunk") showSinking(state, shot, boards[1 - shot.seat]);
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
  if (outcome && outcome.winner !== null && !shownOutcome(before)) {
    play(view.you === null || outcome.winner === view.you ? "won" : "lost");
    if (outcome.winner === view.you) {
      boards[1 - outcome.winner].showBanner("Victory", "", "good");
      throwConfetti();
    }
  } else if (shots.some((shot) => shot.result === "sunk" && shot.seat === view.you)) play("cheer");

  notifyOfNews(view, before.view);
  if (sharing?.moved && gotAddress(sharing, before.sharing)) notify(view.game, MOVED[0], MOVED[1]);
}

/** @type {(state: State, shot: Shot, board: Board) => void} */
function showSinking(state, shot, board) {
  const { view } = state;
  const news = newsOf(view, shot);
  const afloat = shipsAfloat(view.rules, shownLog(state), 1 - shot.seat);
  const words = {
    good: `You sank the ${shot.ship}!`,
    bad: `Your ${shot.ship} is sunk`,
    neutral: `${nameOf(view, shot.seat)} sank the ${shot.ship}`,
  };
  const more = news === "good" ? `${afloat} to go` : `${counted(afloat, "ship")} left`;
  board.showBanner(words[news], afloat ? more : "", news);
  const wreck = shot.wrecks?.map(wreckedShip).find(({ cells }) => includesCell(cells, shot.cell));
  for (const [index, cell] of (wreck?.cells ?? []).entries()) board.animate(cell, "blast", index);
}

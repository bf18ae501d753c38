// What a change of state sets off, besides being drawn: sounds, splashes and notifications.

import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { notify } from "../lib/notifications.js";
import { notifyOfNews } from "./alerts.js";
import { showLaunch, showMoves } from "./move-effects.js";
import { play } from "./sounds.js";
import { isShortOfTime, secondsLeft } from "./state/countdowns.js";
import { gotAddress } from "./state/notes.js";
import { shownOutcome, shownPhase } from "./state/pacing.js";
import { isPlacing } from "./state/placing.js";
import { throwConfetti } from "./ui/celebration.js";
import { isMove, isYourTurn, opponentOf } from "./view.js";

/** @import { Board } from "../board/board.js" */

/** @type {(state: State, before: State, boards: Board[]) => void} `boards` are by their owners. */
export function runEffects(state, before, boards) {
  const { view, sharing } = state;
  const entries = view.log.slice(before.shown, state.shown);
  const moves = entries.filter(isMove);
  showMoves(state, moves, boards);
  if (state.launch && state.launch !== before.launch) showLaunch(view, state.launch.turn, boards);

  const [opponent, earlier] = [opponentOf(view), opponentOf(before.view)];
  const begun = shownPhase(state) === "battle" && shownPhase(before) === "placing";
  const spoken = entries.some(({ type, seat }) => type === "said" && seat !== view.you);
  const bell = begun || (opponent && !earlier) || (opponent?.rematch && !earlier?.rematch);
  if (!moves.length && bell) play("bell");
  else if (!moves.length && spoken && !state.muted) play("said");
  const ticked = isShortOfTime(state) && secondsLeft(state) !== secondsLeft(before);
  if (ticked && (isYourTurn(view) || isPlacing(state))) play("tick");

  const outcome = shownOutcome(state);
  const sinkings = moves.filter((move) => move.type === "shot" && move.result === "sunk");
  if (outcome && outcome.winner !== null && !shownOutcome(before)) {
    const triumph = outcome.winner === view.you || view.together;
    play(triumph || view.you === null ? "won" : "lost");
    if (triumph) {
      boards[1 - outcome.winner].showBanner(t("banner.victory"), "", "good", icon("trophy"));
      throwConfetti();
    }
  } else if (sinkings.some(({ seat }) => seat === view.you)) play("cheer");

  if (!view.together) notifyOfNews(view, before.view);
  if (sharing?.moved && gotAddress(sharing, before.sharing))
    notify(view.game, t("alert.moved"), t("alert.old_links"));
}

// News that a player should not miss, even with the tab in the background.

import { notify } from "../lib/notifications.js";
import { rulesTitle } from "../lib/words.js";
import { moveInBrief } from "./exchanges.js";
import { endingInWords, isBackfire, isMove, isYourTurn, opponentOf } from "./view.js";

/**
 * @param {View} view
 * @param {View} before
 */
export function notifyOfNews(view, before) {
  const [now, earlier] = [opponentOf(view), opponentOf(before)];
  if (!now || now.level) return;
  const tell = (/** @type {string} */ title, body = rulesTitle(view)) =>
    notify(view.next ?? view.game, title, body);
  if (!earlier) tell(`${now.name} has joined`);
  else if (isYourTurn(view) && !isYourTurn(before))
    tell(`Your turn against ${now.name}`, theirNews(view, before));
  else if (view.next && !before.next) tell(`${now.name} accepts the rematch`);
  else if (now.rematch && !earlier.rematch) tell(`${now.name} offers a rematch`);
  else if (view.outcome && !before.outcome)
    tell(`Your game with ${now.name} is over`, endingInWords(view, view.outcome));
}

/** @type {(view: View, before: View) => string | undefined} A weapon or a mine, if there was one. */
function theirNews(view, before) {
  const moves = view.log.slice(before.log.length).filter(isMove);
  const theirs = moves.filter((move) => move.seat !== view.you && !isBackfire(move));
  return theirs.flatMap((move) => moveInBrief(view, move) ?? [])[0];
}

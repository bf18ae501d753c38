// News that a player should not miss, even with the tab in the background.

import { t } from "../lib/language.js";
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
  const { name } = now;
  if (!earlier) tell(t("alert.joined", { name }));
  else if (isYourTurn(view) && !isYourTurn(before))
    tell(t("alert.your_turn", { name }), theirNews(view, before));
  else if (view.next && !before.next) tell(t("alert.accepts", { name }));
  else if (now.rematch && !earlier.rematch) tell(t("alert.offers", { name }));
  else if (view.outcome && !before.outcome)
    tell(t("alert.over", { name }), endingInWords(view, view.outcome));
}

/** @type {(view: View, before: View) => string | undefined} A weapon or a mine, if there was one. */
function theirNews(view, before) {
  const moves = view.log.slice(before.log.length).filter(isMove);
  const theirs = moves.filter((move) => move.seat !== view.you && !isBackfire(move));
  return theirs.flatMap((move) => moveInBrief(view, move) ?? [])[0];
}

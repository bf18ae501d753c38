// News that a player should not miss, even with the tab in the background.

import { notify } from "../lib/notifications.js";
import { rulesTitle } from "../lib/words.js";
import { isYourTurn, opponentOf } from "./view.js";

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
  else if (isYourTurn(view) && !isYourTurn(before)) tell(`Your turn against ${now.name}`);
  else if (view.next && !before.next) tell(`${now.name} accepts the rematch`);
  else if (now.rematch && !earlier.rematch) tell(`${now.name} offers a rematch`);
  else if (view.outcome && !before.outcome) tell(`Your game with ${now.name} is over`);
}

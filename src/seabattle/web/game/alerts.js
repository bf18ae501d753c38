// News that a player should not miss, even with the tab in the background.

import { notify } from "../lib/notifications.js";
import { rulesTitle } from "../lib/words.js";
import { watchSharing } from "../sharing/status.js";
import { isYourTurn, opponentOf } from "./view.js";

/** @import { Sharing, View } from "../lib/protocol.js" */

/**
 * @param {View} view
 * @param {View} before
 */
export function notifyOfNews(view, before) {
  const [now, earlier] = [opponentOf(view), opponentOf(before)];
  if (!now || now.level) return;
  const tell = (/** @type {string} */ title, body = rulesTitle(view.rules)) =>
    notify(view.next ?? view.game, title, body);
  if (!earlier) tell(`${now.name} has joined`);
  else if (isYourTurn(view) && !isYourTurn(before)) tell(`Your turn against ${now.name}`);
  else if (view.next && !before.next) tell(`${now.name} accepts the rematch`);
  else if (now.rematch && !earlier.rematch) tell(`${now.name} offers a rematch`);
  else if (view.outcome && !before.outcome) tell(`Your game with ${now.name} is over`);
}

/**
 * Tells the host when the tunnel drops, and whether it came back at the same address.
 * @param {string} game
 * @param {(message: string) => void} note
 * @param {AbortSignal} signal
 */
export function tellOfSharing(game, note, signal) {
  /** @type {Sharing | null} */
  let before = null;
  watchSharing((status) => {
    const { dropped, address, moved } = status;
    const arrived = before && address && address !== before.address;
    if (before && dropped && !before.dropped) note("The tunnel has dropped.");
    if (arrived && moved) {
      const change = "The address has changed";
      const effect = "Links that you sent before no longer work.";
      note(`${change}. ${effect}`);
      notify(game, change, effect);
    } else if (arrived && before?.dropped) note("The tunnel is back, at the same address.");
    before = status;
  }, signal);
}

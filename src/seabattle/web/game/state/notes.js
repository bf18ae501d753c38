// The lines of the conversation that neither player said, and that are not in the game's log.

import { t } from "../../lib/language.js";
import { endingInWords, nameOf } from "../view.js";
import { shownOutcome } from "./pacing.js";

/**
 * It follows the first `after` entries of the log. A `notice` stands out, and is scrolled to.
 * @typedef {{text: string, after: number, notice: boolean}} Note
 */

/** @type {Change<[string, boolean?]>} */
function addNote(state, text, notice = false) {
  state.notes = [...state.notes, { text, after: state.shown, notice }];
}

/** @type {Change<[string]>} */
export const addNotice = (state, text) => addNote(state, text, true);

/** @type {Change<[View]>} Who has come, gone or got ready. */
export function notePlayers(state, before) {
  const { view } = state;
  for (const [seat, player] of view.players.entries()) {
    if (!player || seat === view.you || player.level) continue;
    const [name, earlier] = [nameOf(view, seat), before.players[seat]];
    if (!earlier) addNote(state, t("note.joined", { name }));
    else if (player.placed && !earlier.placed) addNote(state, t("note.ready", { name }));
    if (!earlier || player.present === earlier.present || !view.hurry) continue;
    // A player who has just joined, or followed a rematch, is arriving and not coming back.
    if (player.present && state.notedAway.includes(seat)) {
      state.notedAway = state.notedAway.filter((other) => other !== seat);
      addNote(state, t("note.back", { name }));
    } else if (!player.present && !view.next) {
      state.notedAway = [...state.notedAway, seat];
      addNote(state, t("note.away", { name }));
    }
  }
}

/** @type {(state: State, before: State) => void} */
export function noteEnding(state, before) {
  const outcome = shownOutcome(state);
  if (outcome && !shownOutcome(before)) addNote(state, endingInWords(state.view, outcome));
}

/** @type {(now: Sharing | null, before: Sharing | null) => boolean} */
export const gotAddress = (now, before) =>
  Boolean(before && now?.address && now.address !== before.address);

/** @type {Change<[Sharing]>} Tells the host what became of the tunnel. */
export function receiveSharing(state, sharing) {
  const before = state.sharing;
  state.sharing = sharing;
  if (before && sharing.dropped && !before.dropped) addNotice(state, t("note.tunnel_dropped"));
  if (!gotAddress(sharing, before)) return;
  if (sharing.moved) addNotice(state, t("note.moved"));
  else if (before?.dropped) addNotice(state, t("note.tunnel_back"));
}

// While a tournament's game is on screen: back to the standings when it ends, and on to the next.

import { setRoundLeft } from "../game/state/state.js";
import { fragment, navigate } from "../lib/router.js";
import { tab } from "../lib/storage.js";
import { savedEntries, setTabEntry, standingsPath, tabEntry } from "../lib/tournaments.js";
import { takeToGame, watchTournament } from "./watch.js";

export { openPass } from "./passes.js";

const POLL_MS = 2000;
const CHECK_MS = 500;
const RESULT_SHOWN_MS = 6000;

/**
 * @param {string} code The tournament's.
 * @param {Readonly<State>} state
 * @param {Inputs["update"]} update
 * @param {string | null} seatToken
 * @param {AbortSignal} signal
 */
export function followTournament(code, state, update, seatToken, signal) {
  if (savedEntries(code).some(({ token }) => token === seatToken)) setTabEntry(code, seatToken);
  const { game, you, outcome } = state.view;
  const token = tabEntry(code);
  if (you !== null && !outcome) tab.set(`tournament.${code}.game`, game);

  function leave() {
    const busy = fragment() === "review" || document.querySelector("dialog[open]");
    if (!signal.aborted && !busy) navigate(standingsPath(code));
  }

  function awaitEnd() {
    if (signal.aborted) return;
    if (state.view.outcome) setTimeout(leave, RESULT_SHOWN_MS);
    else setTimeout(awaitEnd, CHECK_MS);
  }

  if (!outcome) awaitEnd(); // whoever opens a finished game has come to look at it
  watchTournament(code, token, signal, {
    everyMs: POLL_MS,
    live: false,
    status(status) {
      update(setRoundLeft, status.left);
      takeToGame(code, status.game, token);
    },
    failed(refusal) {
      if (refusal.code === "removed" && !outcome) navigate(`/t/${code}`);
    },
  });
}

// The state of one try at a daily fleet, with no DOM, network or clock in it.

import { isSecondClick, noteClick } from "../game/state/clicks.js";
import { shotsBy } from "../game/view.js";
import { cellName, includesCell, sameCell } from "../lib/cells.js";
import { t } from "../lib/language.js";

/** @typedef {ReturnType<typeof createAttempt>} Attempt */

/** @param {Daily} daily */
export function createAttempt(daily) {
  return {
    daily,
    /** @type {Cell[]} Shots that await their answers. Only the first has been sent. */
    queued: [],
    /** @type {Cell | null} Where cells are small, one pick aims and the next fires. */
    aimed: null,
    online: true,
    notice: "",
    lastClick: { key: "", at: 0 },
    now: 0,
  };
}

/** @param {Daily} daily */
export const shotsOf = ({ view }) => shotsBy(view.log, 0);

/** @type {(attempt: Attempt, cell: Cell, small: boolean) => void} */
export function pickCell(attempt, cell, small) {
  const { daily, queued, aimed } = attempt;
  if (daily.view.outcome || isSecondClick(attempt, cell) || includesCell(queued, cell)) return;
  attempt.aimed = null;
  attempt.notice = "";
  if (shotsOf(daily).some((shot) => sameCell(shot.cell, cell)))
    attempt.notice = t("notice.already_shot", { cell: cellName(daily.view.rules, cell) });
  else if (!attempt.online) attempt.notice = t("notice.offline");
  else if (small && !(aimed && sameCell(aimed, cell))) attempt.aimed = cell;
  else {
    noteClick(attempt, cell);
    attempt.queued = [...queued, cell];
  }
}

/** @type {(attempt: Attempt, daily: Daily) => void} The answer to the first queued shot. */
export function receiveAnswer(attempt, daily) {
  // An answer that was asked for again may bring another tab's shots too.
  const shot = shotsOf(daily).map(({ cell }) => cell);
  const queued = daily.view.outcome ? [] : attempt.queued.filter((at) => !includesCell(shot, at));
  Object.assign(attempt, { daily, queued, online: true, notice: "" });
}

/**
 * The shot that was sent may have landed, so it is kept. Those behind it must not become a volley.
 * @param {Attempt} attempt
 */
export function loseConnection(attempt) {
  Object.assign(attempt, { queued: attempt.queued.slice(0, 1), online: false });
}

/** @type {(attempt: Attempt, notice: string) => void} */
export function receiveRefusal(attempt, notice) {
  Object.assign(attempt, { queued: [], online: true, notice });
}

/** @type {(attempt: Attempt, daily: Daily) => void} A state that was asked for with no shot. */
export function receiveNews(attempt, daily) {
  // A queued shot keeps its turn's number, so that it is refused if another tab has had that turn.
  if (!attempt.queued.length) attempt.daily = daily;
}

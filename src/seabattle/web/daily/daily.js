// A visit to the daily fleet. The server holds the try, so a reload or another tab only asks again.

import { showMoves } from "../game/move-effects.js";
import { play } from "../game/sounds.js";
import { throwConfetti } from "../game/ui/celebration.js";
import { api, Refusal } from "../lib/api.js";
import { cellName } from "../lib/cells.js";
import { loadStyle } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { fragment, onNavigation, redirect } from "../lib/router.js";
import { tab } from "../lib/storage.js";
import { showReviewScreen } from "../review-screen.js";
import {
  createAttempt,
  loseConnection,
  pickCell,
  receiveAnswer,
  receiveNews,
  receiveRefusal,
  shotsOf,
} from "./attempt.js";
import { dailyScreen } from "./screen.js";
import "../lib/profile.js"; // named here, it is loaded before the first request needs it

/** @import { Attempt } from "./attempt.js" */

const RETRY_MS = 2000;

/**
 * @param {string | undefined} day Without one, the try that this tab is in the middle of, or today.
 * @param {AbortSignal} signal
 */
export async function showDaily(day, signal) {
  const [daily, { invite }] = await Promise.all([
    dayOrToday(day ?? tab.get("daily"), signal),
    api.serverInfo(),
    loadStyle(new URL("daily.css", import.meta.url)),
  ]);
  if (signal.aborted) return;
  if (day && day !== daily.day) redirect("/daily");
  else runDaily(daily, invite, signal);
}

/**
 * Another day opens only for those who began it.
 * @type {(day: string | undefined, signal: AbortSignal) => Promise<Daily>}
 */
const dayOrToday = (day, signal) =>
  api.daily(day, signal).catch((error) => {
    if (error.code !== "no_such_day") throw error;
    return api.daily(undefined, signal);
  });

function goToToday() {
  tab.remove("daily");
  location.assign("/daily"); // which may be the address already, and so need loading
}

/** @type {(first: Daily, invite: Invite, signal: AbortSignal) => void} */
function runDaily(first, invite, signal) {
  const attempt = createAttempt(first);
  const screen = dailyScreen(
    attempt,
    invite,
    (cell, small) => update(pickCell, cell, small),
    goToToday,
  );
  /** @type {AbortController | null} */
  let review = null;
  let sending = false;
  let midnight = 0;

  /** @type {<Args extends unknown[]>(change: (attempt: Attempt, ...args: Args) => void, ...args: Args) => void} */
  function update(change, ...args) {
    if (signal.aborted) return;
    const before = attempt.daily;
    attempt.now = performance.now();
    change(attempt, ...args);
    screen.render();
    if (attempt.daily !== before) {
      showEffects(attempt.daily, before, screen.board);
      prepareForMidnight();
    }
    if (attempt.queued.length && !sending) fire();
  }

  /** Sends the first queued shot. The same turn and cell again is harmless. */
  async function fire() {
    sending = true;
    const { daily, queued } = attempt;
    const offset = -new Date().getTimezoneOffset();
    const shot = { turn: shotsOf(daily).length + 1, cell: queued[0], offset };
    try {
      const answer = await api.fireDaily(daily.day, shot, signal);
      sending = false;
      update(receiveAnswer, answer);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      if (error.retry) {
        update(loseConnection);
        setTimeout(fire, RETRY_MS);
        return;
      }
      sending = false;
      const cells = cellName(daily.view.rules, shot.cell);
      const overtaken = error.code === "wrong_turn";
      update(receiveRefusal, overtaken ? t("notice.not_fired", { cells }) : error.message);
      refresh();
    }
  }

  /** A try that was begun keeps its day. An untouched board moves on to the new fleet. */
  async function refresh() {
    const { daily } = attempt;
    const day = shotsOf(daily).length ? daily.day : undefined;
    const news = await dayOrToday(day, signal).catch(() => null);
    if (news && attempt.daily === daily) update(receiveNews, news);
  }

  function prepareForMidnight() {
    const { day, today, next_in, view } = attempt.daily;
    tab.set("daily", view.log.length && !view.outcome ? day : null);
    clearTimeout(midnight);
    if (today) midnight = setTimeout(refresh, 1000 * (next_in + 1));
  }

  function showBoardOrReview() {
    const { day, view } = attempt.daily;
    review?.abort();
    review = fragment() === "review" && view.outcome ? new AbortController() : null;
    if (review) showReviewScreen({ daily: day, you: 0 }, review.signal);
    else screen.show();
  }

  showBoardOrReview();
  prepareForMidnight();
  onNavigation(showBoardOrReview, signal);
  // Another tab or device may have fired meanwhile, and a sleeping one's timers run late.
  addEventListener("focus", refresh, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
  signal.addEventListener("abort", () => {
    review?.abort();
    clearTimeout(midnight);
  });
}

/** @type {(daily: Daily, before: Daily, board: import("../board/board.js").Board) => void} */
function showEffects(daily, before, board) {
  const { view, par } = daily;
  const shots = shotsOf(daily);
  const fresh = shots.slice(shotsOf(before).length);
  showMoves({ view, shown: view.log.length }, fresh, [board, board]);
  if (!fresh.some(({ result }) => result === "sunk")) return;
  play(view.outcome ? "won" : "cheer");
  if (view.outcome && shots.length <= par) throwConfetti();
}

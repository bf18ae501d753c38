// What stands beside the daily fleet's sea: how it works, and afterwards how it went.

import { button, h, setVars } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { locale, number, sentences, t } from "../lib/language.js";
import { linesField } from "../lib/share.js";
import { shotsOf } from "./attempt.js";
import { shareLines } from "./share-lines.js";

const SHOTS_A_BAR = 10;
const DAY_MS = 86_400_000;

/** @param {string} day It is the same day everywhere, so no time zone may shift it. */
const dayInWords = (day) =>
  new Date(day).toLocaleDateString(locale, { day: "numeric", month: "long", timeZone: "UTC" });

/** @type {(daily: Daily, invite: Invite, goToToday: () => void) => Child[]} */
export function dailyCards(daily, invite, goToToday) {
  const { day, today, unfinished, results } = daily;
  const main = h(
    "section.card.stack",
    h("h2", dayInWords(day)),
    ...(results
      ? afterwards(daily)
      : [h("p", t("daily.about")), h("p.soft.small", t("daily.par_means"))]),
    !today && button(t("daily.today"), goToToday, "button sea-blue"),
    unfinished &&
      unfinished !== day &&
      h(
        "a",
        { href: `/daily/${unfinished}` },
        t("daily.unfinished", { date: dayInWords(unfinished) }),
      ),
  );
  return results
    ? [main, shareCard(daily, invite), othersCard(results, shotsOf(daily).length)]
    : [main];
}

/** @type {(daily: Daily) => Child[]} */
function afterwards({ day, today, streak }) {
  const next = new Date(Date.parse(day) + DAY_MS);
  const time = next.toLocaleString(locale, { weekday: "long", hour: "numeric", minute: "2-digit" });
  return [
    h(
      "p.daily-streak",
      h("span", t("streak.title"), " ", h("strong", t("streak.days", { count: streak.now }))),
      " ",
      h("span.soft.small", t("streak.best", { count: streak.best })),
    ),
    today && h("p.soft.small", t("daily.next", { time })),
    h(
      "div.row",
      h("a.button.primary", { href: `/daily/${day}#review` }, icon("chart"), t("action.review")),
      h("a.button", { href: "/progress" }, t("progress.title")),
    ),
  ];
}

/** @type {(daily: Daily, invite: Invite) => HTMLElement} */
function shareCard(daily, invite) {
  const lines = shareLines({
    date: dayInWords(daily.day),
    shots: shotsOf(daily).length,
    par: daily.par,
    streak: daily.streak.now,
    link: `${invite.base}/daily`,
  });
  return h("section.card.stack", h("h2", t("daily.share")), linesField(t("daily.share"), lines));
}

/** @type {(results: DailyResults, shots: number) => HTMLElement} */
function othersCard({ players, beaten, best, median, counts }, shots) {
  const others = players - 1;
  const words = others
    ? sentences(t("daily.beaten", { beaten, others }), t("daily.spread", { best, median }))
    : t("daily.first");
  return h(
    "section.card.stack",
    h("h2", t("daily.others")),
    h("p.small", words),
    others > 0 && histogram(counts, shots),
  );
}

/** @type {(counts: DailyResults["counts"], own: number) => HTMLElement} */
function histogram(counts, own) {
  const barOf = (/** @type {number} */ shots) => Math.floor(shots / SHOTS_A_BAR);
  const bars = Object.keys(counts).map((shots) => barOf(Number(shots)));
  const first = Math.min(...bars);
  const totals = Array(Math.max(...bars) - first + 1).fill(0);
  for (const [index, count] of Object.values(counts).entries())
    totals[bars[index] - first] += count;
  const rows = totals.map((total, index) => {
    const from = (first + index) * SHOTS_A_BAR;
    const yours = first + index === barOf(own);
    const bar = h(`span.daily-bar.${yours ? "own" : ""}`);
    return h(
      "tr",
      h("th", { scope: "row" }, `${number(from)}–${number(from + SHOTS_A_BAR - 1)}`),
      h(
        "td",
        setVars(bar, { share: total / Math.max(...totals) }),
        number(total),
        yours && h("strong", ` ← ${t("player.you")}`),
      ),
    );
  });
  return h("table.daily-others.small", { "aria-label": t("daily.shots") }, ...rows);
}

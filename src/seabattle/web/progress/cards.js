// The progress page's smaller cards: the habit, the bests, and the map of hiding places.

import { Board } from "../board/board.js";
import { h } from "../lib/dom.js";
import { number, t } from "../lib/language.js";
import { levelName } from "../lib/names.js";
import { percent } from "../lib/words.js";
import { lessonInWords } from "../review/sentences.js";
import { lostPer100, rounded } from "./figures.js";
import { dateOf, reviewAddress } from "./skill.js";

/** @param {RulesProgress} progress */
export function habitCard({ habit, games }) {
  if (!habit && !games.length) return null;
  const lesson = habit && lessonInWords(habit);
  return h(
    "section.card.stack.progress-habit",
    h("h2.eyebrow", t("progress.habit")),
    lesson && h("h3", lesson.title),
    h("p", lesson?.advice ?? t("progress.no_habit")),
    habit && h("p.soft.small", t("progress.habit_cost", { lost: rounded(habit.lost) })),
  );
}

/** @type {(progress: RulesProgress, streak: Streak) => Child} */
export function bestsCard({ bests }, streak) {
  const { fewest_shots: fewest, least_lost: least, strongest_beaten: beaten } = bests;
  /** @param {PlayedGame} game */
  const review = (game) => h("a", { href: reviewAddress(game) }, dateOf(game));
  const longest = h("a", { href: "/daily" }, t("streak.best", { count: streak.best }));
  const tiles = [
    fewest && tile(t("progress.fewest"), number(fewest.shots), review(fewest)),
    least && tile(t("progress.least_lost"), rounded(lostPer100([least])), review(least)),
    beaten && tile(t("progress.beaten"), levelName(beaten)),
    streak.best > 0 && tile(t("streak.title"), t("streak.days", { count: streak.now }), longest),
  ];
  return (
    tiles.some(Boolean) &&
    h("section.card.stack", h("h2.eyebrow", t("progress.bests")), h("dl.progress-bests", ...tiles))
  );
}

/** @type {(label: string, value: string, link?: HTMLElement) => HTMLElement} */
const tile = (label, value, link) =>
  h("div", h("dt.soft.small", label), h("dd", h("strong", value), " ", link));

/** @param {RulesProgress} progress */
export function hidingCard({ rules, hiding }) {
  if (!hiding?.fleets) return null;
  const { fleets, cells, predictability } = hiding;
  const { code, found, chance } = predictability;
  const most = Math.max(...cells);
  const counts = Array.from({ length: rules.rows }, (_, row) =>
    cells.slice(row * rules.columns, (row + 1) * rules.columns),
  );
  const board = new Board(rules, t("progress.hiding"));
  board.show({
    heat: counts.map((row) => row.map((count) => count / most)),
    note: ([row, column]) => ({
      label: t("progress.cell", { count: counts[row][column], fleets }),
    }),
  });
  return h(
    "section.card.progress-hiding",
    h(
      "div.stack",
      h("h2.eyebrow", t("progress.hiding")),
      h("h3", t(`predictability.${code}`)),
      code !== "too_few" &&
        h("p", t("progress.found", { found: percent(found), chance: percent(chance) })),
      h("p.soft.small", t("progress.map", { fleets })),
    ),
    board.element,
  );
}

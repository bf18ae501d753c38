// What the review says of one shot.

import { cellName, rowLabel } from "../lib/cells.js";
import { fill, h, setText } from "../lib/dom.js";
import { rich, sentences, t } from "../lib/language.js";
import { playerName } from "../lib/names.js";
import { percent } from "../lib/words.js";
import { answerInWords, deedOf, stepKind } from "./moves.js";
import { barRow, gradeClass, gradeInWords, gradeSign, isSound, nameOf } from "./report.js";
import { lossInWords, reasonInWords } from "./sentences.js";

/**
 * @param {Review} review
 * @param {Step[]} steps
 */
export function shotCard(review, steps) {
  const { rules } = review;
  const kind = stepKind(rules);
  const body = h("div.verdict-body");
  const spoken = h("p.visually-hidden", { role: "status" });
  const element = h(
    "section.review-verdict.card",
    { "aria-label": t("review.this_step", { step: kind }) },
    body,
    spoken,
  );

  /** @param {number} index */
  function show(index) {
    const step = steps[index];
    const place = t("review.step_of", { step: kind, number: index + 1, total: steps.length });
    const { deed, at } = deedOf(rules, step);
    const [answer, grade, reason] = [
      answerInWords(rules, step),
      gradeInWords(step),
      sentences(
        reasonInWords(rules, step),
        step.grade && !isSound(step.grade) && lossInWords(step.lost),
      ),
    ];
    /** @param {Child} name */
    const deedBy = (name) => rich("review.deed", { deed, name, at, answer });
    const { bars, words } = step.use ? aimFigures(rules, step, step.use) : chanceFigures(step);
    const exact = step.exact && !step.use;
    fill(
      body,
      h(
        "p.verdict-number.eyebrow",
        h("span", place),
        h("span", exact ? t("review.exact") : t("review.estimate")),
      ),
      h("p.verdict-deed", ...deedBy(nameOf(review, step.seat))),
      h(`p.verdict-grade.${gradeClass(step.grade)}`, gradeSign(step.grade), grade),
      h("p.verdict-reason", reason),
      h(`dl.review-bars.${gradeClass(step.grade)}`, ...bars),
    );
    const what = deedBy(playerName(review.players[step.seat])).join("");
    setText(spoken, sentences(t("review.spoken", { place, what, grade }), reason, words));
  }

  return { element, show };
}

/** @type {(step: Step) => {bars: HTMLElement[], words: string}} */
function chanceFigures({ chance, best_chance, exact, backfire }) {
  const own = bar(t("review.this_step", { step: "shot" }), chance, exact);
  if (backfire)
    return { bars: [own], words: t("review.chance", { exact, chance: percent(chance) }) };
  return {
    bars: [own, bar(t("review.bar.likeliest"), best_chance, exact)],
    words: t("review.chance_and_best", {
      exact,
      chance: percent(chance),
      best: percent(best_chance),
    }),
  };
}

/** @type {(rules: Rules, step: Step, use: Use) => {bars: HTMLElement[], words: string}} */
function aimFigures(rules, { weapon }, { share, better_aim: aim }) {
  const best = !aim
    ? t("review.bar.best_aim")
    : weapon === "torpedo"
      ? t("review.bar.best_row", { row: rowLabel(rules, aim[0]) })
      : t("review.bar.best_at", { at: cellName(rules, aim) });
  return {
    bars: [bar(t("review.bar.aim"), share, true), bar(best, 1, true)],
    words: t("review.aim_worth", { share: percent(share) }),
  };
}

/**
 * @param {string} label
 * @param {number} chance
 * @param {boolean} exact
 */
function bar(label, chance, exact) {
  const figure = percent(chance);
  const rough = !exact && chance >= 0.01 && chance <= 0.99;
  return barRow(label, chance, rough ? `≈${figure}` : figure);
}

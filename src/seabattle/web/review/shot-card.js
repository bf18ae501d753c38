// What the review says of one shot.

import { cellName, rowLabel } from "../lib/cells.js";
import { fill, h, setText } from "../lib/dom.js";
import { capitalised, percent } from "../lib/words.js";
import { answerInWords, deedInWords, stepNoun } from "./moves.js";
import { barRow, gradeClass, gradeInWords, gradeSign, nameOf } from "./report.js";

/**
 * @param {Review} review
 * @param {Step[]} steps
 */
export function shotCard(review, steps) {
  const { rules } = review;
  const noun = stepNoun(rules);
  const body = h("div.verdict-body");
  const spoken = h("p.visually-hidden", { role: "status" });
  const element = h("section.review-verdict.card", { "aria-label": `This ${noun}` }, body, spoken);

  /** @param {number} index */
  function show(index) {
    const step = steps[index];
    const number = `${capitalised(noun)} ${index + 1} of ${steps.length}`;
    const comma = step.use || step.backfire ? "," : "";
    const what = `${comma} ${deedInWords(rules, step)}: ${answerInWords(step)}`;
    const { bars, words } = step.use
      ? aimFigures(rules, step, step.use)
      : chanceFigures(rules, step);
    const exact = step.exact && !step.use;
    fill(
      body,
      h("p.verdict-number.eyebrow", h("span", number), h("span", exact ? "Exact" : "Estimate")),
      h("p.verdict-deed", nameOf(review, step.seat), what),
      h(`p.verdict-grade.${gradeClass(step.grade)}`, gradeSign(step.grade), gradeInWords(step)),
      h("p.verdict-reason", step.reason),
      h(`dl.review-bars.${gradeClass(step.grade)}`, ...bars),
    );
    const name = review.players[step.seat].name;
    setText(spoken, `${number}. ${name}${what}. ${gradeInWords(step)}. ${step.reason} ${words}`);
  }

  return { element, show };
}

/** @type {(rules: Rules, step: Step) => {bars: HTMLElement[], words: string}} */
function chanceFigures(rules, { chance, best_chance, best_cell, exact, backfire }) {
  const about = exact ? "" : "about ";
  const own = bar("This shot", chance, exact);
  if (backfire) return { bars: [own], words: `Chance ${about}${percent(chance)}.` };
  const best = best_chance - chance > 1e-9 ? `Best, ${cellName(rules, best_cell)}` : "Best";
  return {
    bars: [own, bar(best, best_chance, exact)],
    words: `Chance ${about}${percent(chance)}, best ${about}${percent(best_chance)}.`,
  };
}

/** @type {(rules: Rules, step: Step, use: Use) => {bars: HTMLElement[], words: string}} */
function aimFigures(rules, { weapon }, { share, better_aim: aim }) {
  const where =
    aim && (weapon === "torpedo" ? `row ${rowLabel(rules, aim[0])}` : cellName(rules, aim));
  return {
    bars: [bar("This aim", share, true), bar(where ? `Best, ${where}` : "Best aim", 1, true)],
    words: `This aim was worth ${percent(share)} of the best.`,
  };
}

/**
 * @param {string} label
 * @param {number} chance
 * @param {boolean} exact
 */
function bar(label, chance, exact) {
  const figure = percent(chance);
  const rough = !exact && /^[1-9]\d?%/.test(figure);
  return barRow(label, chance, rough ? `≈${figure}` : figure);
}

// What the review says of one shot.

import { cellName } from "../lib/cells.js";
import { fill, h, setText } from "../lib/dom.js";
import { percent } from "../lib/words.js";
import { answerInWords, barRow, gradeInWords, gradeSign, nameOf } from "./report.js";

/** @param {Review} review */
export function shotCard(review) {
  const body = h("div.verdict-body");
  const spoken = h("p.visually-hidden", { role: "status" });
  const element = h("section.review-verdict.card", { "aria-label": "This shot" }, body, spoken);

  /** @param {number} index */
  function show(index) {
    const shot = review.shots[index];
    const number = `Shot ${index + 1} of ${review.shots.length}`;
    const what = ` at ${shot.at}: ${answerInWords(shot)}`;
    const best =
      shot.best_chance - shot.chance > 1e-9 ? cellName(review.rules, shot.best_cell) : "";
    fill(
      body,
      h(
        "p.verdict-number.eyebrow",
        h("span", number),
        h("span", shot.exact ? "Exact" : "Estimate"),
      ),
      h("p.verdict-deed", nameOf(review, shot.seat), what),
      h(`p.verdict-grade.grade-${shot.grade}`, gradeSign(shot.grade), gradeInWords(shot)),
      h("p.verdict-reason", shot.reason),
      h(
        `dl.review-bars.grade-${shot.grade}`,
        bar("This shot", shot.chance, shot.exact),
        bar(best ? `Best, ${best}` : "Best", shot.best_chance, shot.exact),
      ),
    );
    const about = shot.exact ? "" : "about ";
    setText(
      spoken,
      `${number}. ${review.players[shot.seat].name}${what}. ${gradeInWords(shot)}. ${shot.reason} ` +
        `Chance ${about}${percent(shot.chance)}, best ${about}${percent(shot.best_chance)}.`,
    );
  }

  return { element, show };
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

// The game as a whole: the shots to learn from, and each side's skill and luck.

import { button, h, setVars } from "../lib/dom.js";
import { number, t } from "../lib/language.js";
import { gradedDeed, stepKind } from "./moves.js";
import { barRow, GRADES, gradedBy, gradeSign, nameOf } from "./report.js";
import { reasonInWords, unusedInWords } from "./sentences.js";

/**
 * @param {Review} review
 * @param {Step[]} steps
 * @param {number[]} seats
 * @param {(index: number) => void} onPick
 */
export function worstShots(review, steps, seats, onPick) {
  const kind = stepKind(review.rules);
  /** @type {Map<number, HTMLElement>} */
  const links = new Map();
  /** @param {number} first The index of a step's first shot. */
  const item = (first) => {
    const index = steps.findIndex((step) => step.index === first);
    const step = steps[index];
    const title = h("b", gradedDeed(review.rules, step));
    const place = t("review.worst_place", { step: kind, number: index + 1 });
    const words = h("span", title, ` · ${place} `, h("small", reasonInWords(review.rules, step)));
    const link = button([gradeSign(step.grade), words], () => onPick(index), "");
    links.set(index, link);
    return h("li", link);
  };
  const lists = seats
    .filter((seat) => gradedBy(review.sides[seat]))
    .flatMap((seat) => [
      h("h3", nameOf(review, seat)),
      review.sides[seat].worst.length
        ? h("ul", ...review.sides[seat].worst.map(item))
        : h("p.small.soft", t("review.all_sound", { step: kind })),
    ]);
  return {
    element: h("section.review-worst.card", h("h2", t("review.worst", { step: kind })), ...lists),
    /** @param {number} shown */
    show(shown) {
      for (const [index, link] of links) link.setAttribute("aria-current", String(index === shown));
    },
  };
}

/**
 * @param {Review} review
 * @param {number[]} seats
 */
export function sideCards(review, seats) {
  const cards = seats.map((seat) => {
    const side = review.sides[seat];
    const winner = review.winner === seat && !review.par;
    return (
      side.shots + gradedBy(side) > 0 &&
      h(
        `section.review-side.card.seat-${seat}`,
        h("h2", nameOf(review, seat), winner && h("span.side-winner", t("review.winner"))),
        gradedBy(side) > 0 && skill(side, stepKind(review.rules)),
        side.shots > 0 && luck(side),
      )
    );
  });
  return h("div.review-summary", ...cards);
}

/** @param {string} name */
function topic(name) {
  return h("h3.eyebrow", name);
}

/**
 * @param {Side} side
 * @param {"move" | "shot"} step
 */
function skill(side, step) {
  const { sound, grades, unused } = side;
  const names = /** @type {Grade[]} */ (Object.keys(GRADES));
  const slices = names
    .filter((grade) => grades[grade])
    .map((grade) => setVars(h(`span.grade-${grade}`), { count: grades[grade] }));
  return h(
    "div.side-part",
    topic(t("review.skill")),
    h("p.side-figure", t("review.sound", { step, sound, total: gradedBy(side) })),
    h("div.side-grades-bar", ...slices),
    h(
      "ul.side-grades.small",
      ...names.map((grade) =>
        h("li", gradeSign(grade), t(`review.grade.${grade}`), " ", h("b", number(grades[grade]))),
      ),
    ),
    h("p.small", t("review.shot_lost", { lost: rounded(side.lost, 1) })),
    unused && h("p.small.soft", unusedInWords(unused)),
  );
}

/** @param {Side} side */
function luck({ luck_code, verdict, hits, expected_hits: expected, luck_margin: margin }) {
  const note = t("review.luck_note", { margin: rounded(margin, 1) });
  return h(
    "div.side-part",
    topic(t("review.luck")),
    // The verdict weighs all the luck, and hits are only a part of it.
    !verdict && h("p.side-figure", t(`review.luck.${luck_code}`)),
    comparison([t("review.bar.hits"), hits, 0], [t("review.bar.expected"), expected, 1]),
    h("p.small.soft", note),
  );
}

/** @type {(value: number, decimals: number) => string} */
const rounded = (value, decimals) =>
  number(value, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

/** @param {[label: string, value: number, decimals: number][]} rows */
function comparison(...rows) {
  const most = Math.max(1, ...rows.map(([, value]) => value));
  return h(
    "dl.review-bars",
    ...rows.map(([label, value, decimals]) =>
      barRow(label, value / most, rounded(value, decimals)),
    ),
  );
}

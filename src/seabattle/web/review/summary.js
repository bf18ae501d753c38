// The game as a whole: the shots to learn from, and each side's skill, luck and hiding.

import { button, fill, h, setVars } from "../lib/dom.js";
import { capitalised, counted, weaponsOf } from "../lib/words.js";
import { deedInWords, stepNoun } from "./moves.js";
import { barRow, GRADES, gradeInWords, gradeSign, nameOf } from "./report.js";

/**
 * @param {Review} review
 * @param {Step[]} steps
 * @param {number[]} seats
 * @param {(index: number) => void} onPick
 */
export function worstShots(review, steps, seats, onPick) {
  const noun = stepNoun(review.rules);
  /** @type {Map<number, HTMLElement>} */
  const links = new Map();
  /** @param {number} first The index of a step's first shot. */
  const item = (first) => {
    const index = steps.findIndex((step) => step.index === first);
    const step = steps[index];
    const title = h(
      "b",
      `${gradeInWords(step)}${step.use ? ":" : ""} ${deedInWords(review.rules, step)}`,
    );
    const words = h("span", title, ` · ${noun} ${index + 1} `, h("small", step.reason));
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
        : h("p.small.soft", `Every ${noun} was sound.`),
    ]);
  return {
    element: h("section.review-worst.card", h("h2", `Worst ${noun}s`), ...lists),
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
  const hidings = [0, 1].map(() => h("div.side-part"));
  const bars = [0, 1].map(() =>
    h("progress", { "aria-label": "Admiral's games against the fleet" }),
  );
  const cards = seats.map((seat) => {
    const side = review.sides[seat];
    return h(
      `section.review-side.card.seat-${seat}`,
      h("h2", nameOf(review, seat), review.winner === seat && h("span.side-winner", "Winner")),
      gradedBy(side) > 0 && skill(side, stepNoun(review.rules)),
      side.shots > 0 && luck(side),
      hidings[seat],
    );
  });

  /** @param {(seat: number) => Child[]} contents */
  function fillHiding(contents) {
    hidings.forEach((part, seat) => {
      const unplaced = [h("p.small.soft", "The fleet was never placed.")];
      fill(part, topic("Hiding"), ...(review.fleets[seat] ? contents(seat) : unplaced));
    });
  }

  /** @param {number} done */
  function showProgress(done) {
    for (const bar of bars) bar.value = done;
  }

  /** @param {(Hiding | null)[]} found */
  function showHiding(found) {
    const untried = "These rules are too large for Admiral to try the fleet.";
    fillHiding((seat) =>
      found[seat] ? hiding(found[seat], review.rules) : [h("p.small.soft", untried)],
    );
  }

  fillHiding((seat) => [h("p.small.soft", "Admiral is hunting this fleet…"), bars[seat]]);
  return { element: h("div.review-summary", ...cards), showProgress, showHiding, fillHiding };
}

/** @param {string} name */
function topic(name) {
  return h("h3.eyebrow", name);
}

/** @type {(side: Side) => number} A weapon's use counts once, and a backfire not at all. */
const gradedBy = ({ grades }) => Object.values(grades).reduce((sum, count) => sum + count);

/**
 * @param {Side} side
 * @param {string} noun
 */
function skill(side, noun) {
  const { sound, grades, unused_note } = side;
  const names = /** @type {Grade[]} */ (Object.keys(GRADES));
  const slices = names
    .filter((grade) => grades[grade])
    .map((grade) => setVars(h(`span.grade-${grade}`), { count: grades[grade] }));
  return h(
    "div.side-part",
    topic("Skill"),
    h("p.side-figure", `${sound} of ${counted(gradedBy(side), noun)} sound`),
    h("div.side-grades-bar", ...slices),
    h(
      "ul.side-grades.small",
      ...names.map((grade) =>
        h("li", gradeSign(grade), `${capitalised(grade)} `, h("b", String(grades[grade]))),
      ),
    ),
    unused_note && h("p.small.soft", unused_note),
  );
}

/** @param {Side} side */
function luck({ luck, hits, expected_hits: expected, luck_margin: margin }) {
  const note = `Luck seldom puts the two more than ${margin.toFixed(1)} apart.`;
  return h(
    "div.side-part",
    topic("Luck"),
    h("p.side-figure", capitalised(luck)),
    comparison(["Hits made", hits, 0], ["Hits expected", expected, 1]),
    h("p.small.soft", `Expected hits add up the chances of the shots taken. ${note}`),
  );
}

/**
 * @param {Hiding} found
 * @param {Rules} rules
 */
function hiding({ verdict, shots, typical, margin, trials }, rules) {
  const note =
    `The shots that Admiral needs, averaged over ${counted(trials.length, "game")}. ` +
    `A difference of up to ${margin.toFixed(0)} may be chance.` +
    (weaponsOf(rules).length ? " A weapon counts as the turn that it took." : "");
  return [
    h("p.side-figure", capitalised(verdict)),
    comparison(["This fleet", shots, 0], ["A typical fleet", typical, 0]),
    h("p.small.soft", note),
  ];
}

/** @param {[label: string, value: number, decimals: number][]} rows */
function comparison(...rows) {
  const most = Math.max(1, ...rows.map(([, value]) => value));
  return h(
    "dl.review-bars",
    ...rows.map(([label, value, decimals]) => barRow(label, value / most, value.toFixed(decimals))),
  );
}

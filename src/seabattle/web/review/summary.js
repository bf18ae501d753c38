// The game as a whole: the shots to learn from, and each side's skill, luck and hiding.

import { button, fill, h, setVars } from "../lib/dom.js";
import { capitalised, counted } from "../lib/words.js";
import { barRow, GRADES, gradeInWords, gradeSign, nameOf } from "./report.js";

/**
 * @param {Review} review
 * @param {number[]} seats
 * @param {(index: number) => void} onPick
 */
export function worstShots(review, seats, onPick) {
  /** @type {Map<number, HTMLElement>} */
  const links = new Map();
  /** @param {number} index */
  const item = (index) => {
    const shot = review.shots[index];
    const title = h("b", `${gradeInWords(shot)} at ${shot.at}`);
    const words = h("span", title, ` · shot ${index + 1} `, h("small", shot.reason));
    const link = button([gradeSign(shot.grade), words], () => onPick(index), "");
    links.set(index, link);
    return h("li", link);
  };
  const lists = seats
    .filter((seat) => review.sides[seat].shots)
    .flatMap((seat) => [
      h("h3", nameOf(review, seat)),
      review.sides[seat].worst.length
        ? h("ul", ...review.sides[seat].worst.map(item))
        : h("p.small.soft", "Every shot was sound."),
    ]);
  return {
    element: h("section.review-worst.card", h("h2", "Worst shots"), ...lists),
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
      side.shots > 0 && skill(side),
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
    fillHiding((seat) => (found[seat] ? hiding(found[seat]) : [h("p.small.soft", untried)]));
  }

  fillHiding((seat) => [h("p.small.soft", "Admiral is hunting this fleet…"), bars[seat]]);
  return { element: h("div.review-summary", ...cards), showProgress, showHiding, fillHiding };
}

/** @param {string} name */
function topic(name) {
  return h("h3.eyebrow", name);
}

/** @param {Side} side */
function skill({ sound, shots, grades }) {
  const names = /** @type {Grade[]} */ (Object.keys(GRADES));
  const slices = names
    .filter((grade) => grades[grade])
    .map((grade) => setVars(h(`span.grade-${grade}`), { count: grades[grade] }));
  return h(
    "div.side-part",
    topic("Skill"),
    h("p.side-figure", `${sound} of ${counted(shots, "shot")} sound`),
    h("div.side-grades-bar", ...slices),
    h(
      "ul.side-grades.small",
      ...names.map((grade) =>
        h("li", gradeSign(grade), `${capitalised(grade)} `, h("b", String(grades[grade]))),
      ),
    ),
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

/** @param {Hiding} found */
function hiding({ verdict, shots, typical, margin, trials }) {
  const note =
    `The shots that Admiral needs, averaged over ${counted(trials.length, "game")}. ` +
    `A difference of up to ${margin.toFixed(0)} may be chance.`;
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

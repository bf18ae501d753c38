// What a review opens on: the verdict on one side's game, and its lessons.

import { Board } from "../board/board.js";
import { isHit } from "../game/view.js";
import { cellKey } from "../lib/cells.js";
import { button, fill, h, setVars } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { number, sentences, t } from "../lib/language.js";
import { playerName, shipName } from "../lib/names.js";
import { shortName } from "../lib/sentence.js";
import { tab } from "../lib/storage.js";
import { openExercises, pictureBefore } from "./exercises.js";
import { gradedDeed } from "./moves.js";
import { gradedBy, legendKey } from "./report.js";
import { lessonInWords, reasonInWords } from "./sentences.js";

/**
 * @param {Review} review
 * @param {number | null} you Whose advice comes first, if two people played.
 */
export function coach(review, you) {
  const shooters = [0, 1].filter((seat) => gradedBy(review.sides[seat]));
  const people = shooters.filter((seat) => !review.players[seat].level);
  const seats = people.length ? people : shooters;
  const key = `coached.${review.game}`;
  const body = h("div.coach-body");
  const choices = seats.map((seat) =>
    button(shortName(playerName(review.players[seat])), () => show(seat), ""),
  );

  /** @param {number} seat */
  function show(seat) {
    tab.set(key, seat);
    for (const [index, choice] of choices.entries())
      choice.setAttribute("aria-pressed", String(seats[index] === seat));
    const cards = review.sides[seat].lessons.map((lesson) => lessonCard(review, lesson));
    fill(body, verdictCard(review, seat), cards.length > 0 && h("ol.coach-lessons", ...cards));
  }

  const first = [tab.get(key), you, ...seats].find((seat) => seats.includes(seat));
  if (seats.length) show(first);
  const label = t("coach.for");
  const chooser = h(
    "div.coach-for",
    h("span.soft", { "aria-hidden": "true" }, label),
    h("div.review-follow", { role: "group", "aria-label": label }, ...choices),
  );
  return h("section.coach", seats.some((seat) => seat !== you) && chooser, body);
}

/** @type {(review: Review, seat: number) => HTMLElement} */
function verdictCard(review, seat) {
  const { par, rules, sides } = review;
  const { verdict, lessons, hiding_tip: tip } = sides[seat];
  const [own, theirs] = [seat, 1 - seat].map((each) => Math.round(sides[each].lost));
  const skill = par ? t("coach.skill_alone", { own }) : t("coach.skill", { own, theirs });
  const names = tip && {
    ship: shipName(rules, tip.values.ship),
    other: shipName(rules, tip.values.other),
  };
  return h(
    "div.card.coach-verdict",
    h(
      "div.stack",
      h("h2", verdict ? headline(review, verdict) : skill),
      verdict && h("p", sentences(skill, luckInWords(verdict.luck))),
      !lessons.length && h("p", t("coach.no_lessons")),
      names && h("p.soft", t("coach.hiding.touching", names)),
    ),
    verdict && balance(verdict),
  );
}

/** @type {(review: Review, verdict: Verdict) => string} */
function headline({ par, sides }, { margin, cause }) {
  const count = Math.abs(margin);
  if (par) return t("coach.against_par", { shots: sides[0].shots, par });
  const result = margin > 0 ? t("coach.won", { count }) : t("coach.lost", { count });
  return sentences(result, t(`coach.cause.${cause}`));
}

/** @param {number} luck */
const luckInWords = (luck) =>
  luck < 0 ? t("coach.bad_luck", { count: -luck }) : t("coach.good_luck", { count: luck });

/** @param {Verdict} verdict Its bars say again what the words do. */
function balance({ skill, luck }) {
  const most = Math.max(5, Math.abs(skill), Math.abs(luck));
  /** @type {(label: string, shots: number) => Child[]} */
  const row = (label, shots) => [
    h("span", label),
    setVars(h(`span.coach-bar.${shots < 0 ? "against" : "for"}`), {
      share: Math.abs(shots) / most,
    }),
    h("b", number(shots, { signDisplay: "exceptZero" })),
  ];
  const rows = [...row(t("review.skill"), skill), ...row(t("review.luck"), luck)];
  return h("div.coach-balance", { "aria-hidden": "true" }, ...rows);
}

/** @type {(review: Review, lesson: Lesson) => HTMLElement} */
function lessonCard(review, lesson) {
  const { title, advice } = lessonInWords(lesson);
  const shot = review.shots[lesson.shots[0]];
  const count = lesson.lost < 1 ? 0 : Math.round(lesson.lost);
  const lucky = !shot.use && isHit(shot);
  const practise = () => openExercises(review, lesson);
  return h(
    "li.card.coach-lesson",
    h(
      "div",
      h(
        "div.stack",
        h("h3", title),
        h("p.coach-cost.small", t("coach.cost", { count })),
        h("p", advice),
      ),
      example(review, lesson),
      h(
        "div.stack",
        h(
          "p.small",
          h("b", gradedDeed(review.rules, shot)),
          h("br"),
          sentences(lucky && t("coach.lucky_hit"), reasonInWords(review.rules, shot)),
        ),
        !shot.use && button([icon("target"), t("action.try_again")], practise, "button primary"),
      ),
    ),
  );
}

/** @type {(review: Review, lesson: Lesson) => HTMLElement} The sentence below it says the same. */
function example(review, { shots, pattern = [] }) {
  const { rules } = review;
  const { cell, use, better_cell: better } = review.shots[shots[0]];
  const board = new Board(rules, "");
  const tinted = new Set(pattern.map(cellKey));
  const lost = review.exercises.find(({ shot }) => shot === shots[0])?.lost ?? [];
  /** @type {(row: number, column: number) => number} The pattern's poorer cells are fainter. */
  const tint = (row, column) =>
    tinted.has(cellKey([row, column]))
      ? Math.max(0.2, 0.65 - 1.5 * lost[row * rules.columns + column])
      : 0;
  const heat = Array.from({ length: rules.rows }, (_, row) =>
    Array.from({ length: rules.columns }, (_, column) => tint(row, column)),
  );
  const picture = pictureBefore(review, shots[0]);
  const ringed = better ? [better] : (use?.better_reach ?? []);
  const last = use ? [] : [cell];
  board.show({ ...picture, last, reach: use?.reach, ringed, heat });
  const legend = h(
    "p.review-legend.small.soft",
    h("span", legendKey(use ? "reach" : "shot"), t("coach.key.yours")),
    ringed.length > 0 && h("span", legendKey("best"), t("coach.key.better")),
    tinted.size > 0 && h("span", legendKey("pattern"), t("coach.key.pattern")),
    picture.aimed.length > 0 && h("span", t("exercise.salvo")),
  );
  return h(
    "div.review-sea.coach-example",
    { inert: true, "aria-hidden": "true" },
    board.element,
    legend,
  );
}

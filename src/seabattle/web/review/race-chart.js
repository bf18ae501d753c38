// The race: each side's hits, shot by shot, beside the hits that its chances promised.

import { isHit } from "../game/view.js";
import { h, setVars, svg } from "../lib/dom.js";
import { number, sentences, t } from "../lib/language.js";
import { playerName } from "../lib/names.js";
import { stepKind } from "./moves.js";
import { legendKey, nameOf } from "./report.js";

/**
 * @param {Review} review
 * @param {Step[]} steps
 * @param {number[]} seats
 * @param {(index: number) => void} onPick
 */
export function raceChart(review, steps, seats, onPick) {
  const { rules, sides } = review;
  const cursor = h("div.race-cursor");
  const goal = rules.ships.reduce((sum, ship) => sum + ship.length, 0);
  const top = Math.max(goal, ...sides.map((side) => side.expected_hits));
  const plot = svg(
    "svg",
    {
      viewBox: `0 ${-top} ${steps.length} ${top}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": raceInWords(review, steps, goal),
    },
    svg("path.race-goal", { d: `M0 ${-goal}H${steps.length}M0 0H${steps.length}` }),
    ...[...seats].reverse().map((seat) => curvesOf(steps, seat)),
  );
  const goalLabel = setVars(h("span.race-goal-label", number(goal)), {
    share: goal / top,
  });
  const frame = h("div.race-frame", plot, cursor, goalLabel);
  frame.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    const nearest = Math.round(((clientX - left) / width) * steps.length);
    onPick(Math.min(steps.length, Math.max(1, nearest)) - 1);
  });
  const element = h(
    "section.review-race.card",
    h(
      "div.race-head",
      h("h2", t("review.race.title")),
      h(
        "p.review-legend.small.soft",
        ...seats.map((seat) => h(`span.seat-${seat}`, legendKey("made"), nameOf(review, seat))),
        h("span", legendKey("made"), t("review.race.made")),
        h("span", legendKey("expected"), t("review.race.expected")),
      ),
    ),
    frame,
    h(
      "p.race-axis.small.soft",
      { "aria-hidden": "true" },
      h("span", t("review.race.start")),
      h("span", t("review.race.end", { step: stepKind(rules), number: steps.length })),
    ),
  );
  /** @param {number} index */
  const show = (index) => setVars(cursor, { share: (index + 1) / steps.length });
  return { element, show };
}

/**
 * Hits count upward, so their y is negative.
 * @param {Step[]} steps
 * @param {number} seat
 */
function curvesOf(steps, seat) {
  let [hits, chances] = [0, 0];
  let [made, expected] = ["M0 0", "M0 0"];
  steps.forEach(({ seat: shooter, shots }, index) => {
    for (const shot of shots) {
      if (shooter !== seat || !shot.chance) continue;
      chances += shot.chance;
      expected += `L${index + 1} ${-chances.toFixed(3)}`;
      if (isHit(shot)) made += `H${index + 1}V${-++hits}`;
    }
  });
  made += `H${steps.length}`;
  return svg(
    `g.seat-${seat}`,
    svg("path.race-area", { d: `${made}V0z` }),
    svg("path.race-expected", { d: `${expected}H${steps.length}` }),
    svg("path.race-made", { d: made }),
  );
}

/**
 * The standings at each quarter of the game.
 * @param {Review} review
 * @param {Step[]} steps
 * @param {number} goal
 */
function raceInWords({ rules, players }, steps, goal) {
  const marks = new Set([1, 2, 3, 4].map((quarter) => Math.ceil((steps.length * quarter) / 4)));
  const standings = [...marks].map((mark) => {
    const hits = steps
      .slice(0, mark)
      .flatMap((step) => step.shots)
      .filter(isHit);
    const [first, second] = players.map(playerName);
    const [firstHits, secondHits] = [0, 1].map(
      (seat) => hits.filter((shot) => shot.seat === seat).length,
    );
    return t("review.race.standing", {
      step: stepKind(rules),
      number: mark,
      first,
      firstHits,
      second,
      secondHits,
    });
  });
  return sentences(t("review.race.goal", { count: goal }), ...standings);
}

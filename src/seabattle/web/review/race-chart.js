// The race: each side's hits, shot by shot, beside the hits that its chances promised.

import { isHit } from "../game/view.js";
import { h, setVars, svg } from "../lib/dom.js";
import { capitalised, counted } from "../lib/words.js";
import { stepNoun } from "./moves.js";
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
  const goalLabel = setVars(h("span.race-goal-label", String(goal)), {
    share: goal / top,
  });
  const frame = h("div.race-frame", plot, cursor, goalLabel);
  frame.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    const number = Math.round(((clientX - left) / width) * steps.length);
    onPick(Math.min(steps.length, Math.max(1, number)) - 1);
  });
  const element = h(
    "section.review-race.card",
    h(
      "div.race-head",
      h("h2", "The race"),
      h(
        "p.review-legend.small.soft",
        ...seats.map((seat) => h(`span.seat-${seat}`, legendKey("made"), nameOf(review, seat))),
        h("span", legendKey("made"), "hits made"),
        h("span", legendKey("expected"), "hits expected"),
      ),
    ),
    frame,
    h(
      "p.race-axis.small.soft",
      { "aria-hidden": "true" },
      h("span", "Start"),
      h("span", `${capitalised(stepNoun(rules))} ${steps.length}`),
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
    const scores = players.map(
      ({ name }, seat) => `${name} ${hits.filter((shot) => shot.seat === seat).length}`,
    );
    return `After ${stepNoun(rules)} ${mark}: ${scores.join(", ")}.`;
  });
  return `The race to ${counted(goal, "hit")}. ${standings.join(" ")}`;
}

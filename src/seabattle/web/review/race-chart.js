// The race: each side's hits, shot by shot, beside the hits that its chances promised.

import { isHit } from "../game/view.js";
import { h, setVars, svg } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { legendKey, nameOf } from "./report.js";

/**
 * @param {Review} review
 * @param {number[]} seats
 * @param {(index: number) => void} onPick
 */
export function raceChart(review, seats, onPick) {
  const { shots, rules, sides } = review;
  const cursor = h("div.race-cursor");
  const goal = rules.ships.reduce((sum, ship) => sum + ship.length, 0);
  const top = Math.max(goal, ...sides.map((side) => side.expected_hits));
  const plot = svg(
    "svg",
    {
      viewBox: `0 ${-top} ${shots.length} ${top}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": raceInWords(review, goal),
    },
    svg("path.race-goal", { d: `M0 ${-goal}H${shots.length}M0 0H${shots.length}` }),
    ...[...seats].reverse().map((seat) => curvesOf(shots, seat)),
  );
  const goalLabel = setVars(h("span.race-goal-label", String(goal)), {
    share: goal / top,
  });
  const frame = h("div.race-frame", plot, cursor, goalLabel);
  frame.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    const number = Math.round(((clientX - left) / width) * shots.length);
    onPick(Math.min(shots.length, Math.max(1, number)) - 1);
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
      h("span", `Shot ${shots.length}`),
    ),
  );
  /** @param {number} index */
  const show = (index) => setVars(cursor, { share: (index + 1) / shots.length });
  return { element, show };
}

/**
 * Hits count upward, so their y is negative.
 * @param {GradedShot[]} shots
 * @param {number} seat
 */
function curvesOf(shots, seat) {
  let [hits, chances] = [0, 0];
  let [made, expected] = ["M0 0", "M0 0"];
  shots.forEach((shot, index) => {
    if (shot.seat !== seat || !shot.chance) return;
    chances += shot.chance;
    expected += `L${index + 1} ${-chances.toFixed(3)}`;
    if (isHit(shot)) made += `H${index + 1}V${-++hits}`;
  });
  made += `H${shots.length}`;
  return svg(
    `g.seat-${seat}`,
    svg("path.race-area", { d: `${made}V0z` }),
    svg("path.race-expected", { d: `${expected}H${shots.length}` }),
    svg("path.race-made", { d: made }),
  );
}

/**
 * The standings at each quarter of the game.
 * @param {Review} review
 * @param {number} goal
 */
function raceInWords({ shots, players }, goal) {
  const marks = new Set([1, 2, 3, 4].map((quarter) => Math.ceil((shots.length * quarter) / 4)));
  const standings = [...marks].map((mark) => {
    const hits = shots.slice(0, mark).filter(isHit);
    const scores = players.map(
      ({ name }, seat) => `${name} ${hits.filter((shot) => shot.seat === seat).length}`,
    );
    return `After shot ${mark}: ${scores.join(", ")}.`;
  });
  return `The race to ${counted(goal, "hit")}. ${standings.join(" ")}`;
}

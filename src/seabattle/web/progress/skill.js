// Skill over time: a dot for each game and their running average, beside the levels' marks.

import { h, setText, setVars, svg } from "../lib/dom.js";
import { labels, locale, number, rich, t } from "../lib/language.js";
import { levelName } from "../lib/names.js";
import { lostPer100, RECENT, rounded, runningAverage, spreadOut } from "./figures.js";

const LABEL_GAP = 0.085; // of the plot's height

/** @param {PlayedGame} game */
export const reviewAddress = ({ game, day }) => `${day ? `/daily/${day}` : `/g/${game}`}#review`;

/** @param {PlayedGame} game */
export const dateOf = ({ at }) =>
  new Date(at * 1000).toLocaleDateString(locale, { day: "numeric", month: "short" });

/** @param {RulesProgress} progress */
export function skillCard({ games, marks }) {
  const card = h("section.card.stack.progress-skill", h("h2.eyebrow", t("progress.skill")));
  const recent = games.slice(-RECENT);
  if (!recent.length) card.append(h("p.soft", t("progress.no_games")));
  else
    card.append(
      h(
        "div",
        h(
          "p.skill-figure",
          ...rich("progress.lost", { lost: h("strong", rounded(lostPer100(recent))) }),
        ),
        h("p.soft.small", t("progress.recent", { count: recent.length })),
      ),
      plot(games, marks),
      h("p.soft.small", t("progress.plot")),
    );
  return card;
}

/** @type {(games: PlayedGame[], marks: RulesProgress["marks"]) => HTMLElement} */
function plot(games, marks) {
  const scores = games.map((game) => lostPer100([game]));
  const worst = 10 * Math.ceil(Math.max(1, ...scores, ...Object.values(marks)) / 10);
  /** @param {number} lost From 0 at the top to 1 at the bottom. */
  const depth = (lost) => Math.max(0, lost) / worst;
  /** @type {[string, number][]} Where no level was measured, plain numbers give the scale. */
  const lines = Object.keys(marks).length
    ? Object.entries(marks).map(([level, lost]) => [levelName(level), lost])
    : [0, worst / 2, worst].map((lost) => ["", lost]);
  lines.sort((a, b) => a[1] - b[1]);
  const places = spreadOut(
    lines.map(([, lost]) => depth(lost)),
    LABEL_GAP,
  );
  const names = lines.map(([name, lost], index) =>
    setVars(h("li", h("b", number(Math.round(lost))), " ", name), { depth: places[index] }),
  );
  const average = runningAverage(games).map((lost, index) => `${index + 0.5},${depth(lost)}`);
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${games.length} 1`, preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path.skill-marks", {
      d: lines.map(([, lost]) => `M0 ${depth(lost)}H${games.length}`).join(""),
    }),
    svg("polyline.skill-average", { points: average.join(" ") }),
  );
  const caption = h("p.skill-caption.small", { "aria-hidden": "true" });
  const dots = games.map((game, index) =>
    setVars(dot(game, caption), { depth: depth(scores[index]) }),
  );
  setText(caption, dots.at(-1)?.getAttribute("aria-label") ?? "");
  walkWithArrows(dots);
  return h(
    "div.skill-plot",
    h("div.skill-scroller", h("div.skill-games", drawing, ...dots)),
    h("ul.skill-levels.small", ...names),
    caption,
  );
}

/** @type {(game: PlayedGame, caption: HTMLElement) => HTMLElement} Its link is a whole column. */
function dot(game, caption) {
  const { day, level } = game;
  const words = labels(
    dateOf(game),
    day ? t("daily.title") : level && levelName(level),
    t("progress.lost", { lost: rounded(lostPer100([game])) }),
  );
  const tell = () => setText(caption, words);
  return h("a", {
    href: reviewAddress(game),
    "aria-label": words,
    onpointerenter: tell,
    onfocus: tell,
  });
}

/** @param {HTMLElement[]} links Tab stops only at the last, and the arrows reach the others. */
function walkWithArrows(links) {
  for (const [index, link] of links.entries()) {
    link.tabIndex = index === links.length - 1 ? 0 : -1;
    link.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      links[index + step]?.focus();
    });
  }
}

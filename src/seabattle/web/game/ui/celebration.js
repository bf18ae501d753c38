// News in pictures. A win has signal flags and a cup that stay, and confetti that falls once.

import { h, setVars } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";

const FLAGS = 24;
const PIECES = 70;
const CONFETTI_MS = 4500;

/** For the status line, whose style shows them only after a win. */
export function victoryTrim() {
  const flags = Array.from({ length: FLAGS }, () => h("i"));
  return [h("div.bunting", { "aria-hidden": "true" }, ...flags), h("span.trophy", icon("trophy"))];
}

/** @param {"good" | "bad" | "neutral"} news */
export function sinkingArt(news) {
  const face = news !== "neutral" && icon(news === "good" ? "happy" : "sad");
  return h("span.sinking-art", icon("sinking"), face);
}

export function throwConfetti() {
  const pieces = Array.from({ length: PIECES }, () =>
    setVars(h("i"), { across: Math.random(), late: Math.random(), drift: Math.random() - 0.5 }),
  );
  const confetti = h("div.confetti", { "aria-hidden": "true" }, ...pieces);
  document.body.append(confetti);
  setTimeout(() => confetti.remove(), CONFETTI_MS);
}

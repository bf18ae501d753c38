// The review of a finished game: fetches it, shows progress, and puts its parts together.

import { api, messageOf, Refusal } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { button, errorLine, fill, h, loadStyle } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { rich, t } from "../lib/language.js";
import { playerName, rulesName } from "../lib/names.js";
import { setSentence } from "../lib/sentence.js";
import { linkField } from "../lib/share.js";
import { tab } from "../lib/storage.js";
import { rulesInBrief } from "../lib/words.js";
import { stepsOf } from "./moves.js";
import { playbackControls } from "./playback.js";
import { raceChart } from "./race-chart.js";
import { reviewSeas } from "./seas.js";
import { endingInWords } from "./sentences.js";
import { shotCard } from "./shot-card.js";
import { reviewLines } from "./stream.js";
import { sideCards, worstShots } from "./summary.js";

const SHEETS = ["review.css", "replay.css", "summary.css"];

/** @type {(container: HTMLElement, source: ReviewSource, closed: AbortSignal) => Promise<void>} */
export async function showReview(container, source, closed) {
  const attempt = new AbortController();
  const { signal } = attempt;
  closed.addEventListener("abort", () => attempt.abort());
  const retry = () => {
    attempt.abort();
    showReview(container, source, closed);
  };
  await Promise.all(SHEETS.map((name) => loadStyle(new URL(name, import.meta.url))));
  if (signal.aborted) return;
  const bar = h("progress", { "aria-label": t("review.grading") });
  const notice = h("div.review-notice.card.stack");
  fill(notice, h("p", { role: "status" }, t("review.checking")), bar);
  fill(container, notice);
  /** @type {ReturnType<typeof sideCards> | undefined} */
  let summary;
  try {
    for await (const line of reviewLines(source, signal)) {
      if (signal.aborted) return;
      if (line.type === "review") {
        summary = sideCards(line.review, seatsInOrder(source));
        fill(container, assemble(line.review, source, summary.element, signal));
      } else if (line.type === "hiding") summary?.showHiding(line.hiding);
      else if (line.type === "progress" && summary) summary.showProgress(line.done);
      else if (line.type === "progress") bar.value = line.done;
    }
  } catch (error) {
    if (signal.aborted) return;
    const again = error instanceof Refusal && error.retry;
    const problem = () => [
      errorLine(messageOf(error)),
      again && button(t("action.try_again"), retry),
    ];
    const title =
      "file" in source
        ? rich("review.file_failed", { file: h("bdi", source.file.name) })
        : [t("review.game_failed")];
    if (summary) summary.fillHiding(problem);
    else fill(notice, h("h2", ...title), ...problem());
  }
}

/**
 * The viewer's own side comes first.
 * @param {ReviewSource} source
 */
function seatsInOrder(source) {
  return "you" in source && source.you === 1 ? [1, 0] : [0, 1];
}

/**
 * @param {Review} review
 * @param {ReviewSource} source
 * @param {HTMLElement} summary
 * @param {AbortSignal} signal
 */
function assemble(review, source, summary, signal) {
  const seats = seatsInOrder(source);
  const steps = stepsOf(review.shots);
  const seas = reviewSeas(review, steps, seats);
  const root = h(`div.review.first-${seats[0]}`, heading(review, source));
  if (!review.shots.length) {
    const note = h("p.soft", t("review.no_shots"));
    root.append(note, h("div.review-fleets", ...seas.elements));
    if (review.fleets.some(Boolean)) root.append(summary);
    return root;
  }
  const stepKey = `step.${review.game}`;
  const card = shotCard(review, steps);
  const race = raceChart(review, steps, seats, (index) => playback.go(index));
  const worst = worstShots(review, steps, seats, (index) => {
    playback.go(index);
    if (top(seas.underFire()) < 0) seas.underFire().scrollIntoView();
  });
  const playback = playbackControls(review, steps, seats, signal, (index) => {
    for (const part of [seas, card, race, worst]) part.show(index);
    tab.set(stepKey, index);
    // On a phone the card starts out below the screen, and stepping is no use without it.
    const hidden = card.element.getBoundingClientRect().bottom > top(playback.element);
    if (hidden && top(seas.underFire()) > 0) seas.underFire().scrollIntoView();
  });
  const stage = [...seas.elements, seas.legend, playback.element, race.element];
  root.append(
    h(
      "div.review-replay",
      h("div.review-stage", ...stage),
      h("div.review-aside", playback.whose, card.element, worst.element),
    ),
    summary,
  );
  playback.go(Math.min(Number(tab.get(stepKey)) || 0, steps.length - 1));
  return root;
}

/**
 * @param {Review} review
 * @param {ReviewSource} source
 */
function heading(review, source) {
  const { rules, game, fleets, players } = review;
  const checked = fleets.every(Boolean) ? t("review.seals_checked") : t("review.record_checked");
  const details = [
    rulesName(rules.name),
    rulesInBrief(rules),
    t("review.game", { game }),
    "file" in source && checked,
  ];
  const href = api.recordAddress(game);
  const title = h("h2");
  setSentence(
    title,
    endingInWords(review),
    players.map((player) => ({ name: playerName(player) })),
  );
  return h(
    "div.review-head",
    h("div", title, h("p.soft.small", details.filter(Boolean).join(" · "))),
    "game" in source &&
      h(
        "div.row",
        button([icon("share"), t("action.share")], () => share(game)),
        h("a.button", { href, download: true }, icon("download"), t("review.download")),
      ),
  );
}

/** @param {string} game */
async function share(game) {
  const { base } = (await api.serverInfo().catch(() => null))?.invite ?? { base: location.origin };
  openDialog(
    t("review.share_title"),
    h("p", t("review.share_note")),
    linkField(t("review.link"), `${base}/g/${game}#review`),
  );
}

/** @param {Element} element */
function top(element) {
  return element.getBoundingClientRect().top;
}

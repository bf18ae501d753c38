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
import { savedGamePicker } from "../review-screen.js";
import { coach } from "./coach.js";
import { stepsOf } from "./moves.js";
import { playbackControls } from "./playback.js";
import { raceChart } from "./race-chart.js";
import { reviewSeas } from "./seas.js";
import { endingInWords } from "./sentences.js";
import { shotCard } from "./shot-card.js";
import { reviewLines } from "./stream.js";
import { sideCards, worstShots } from "./summary.js";

const SHEETS = ["review.css", "replay.css", "summary.css", "coach.css"];
const EARLY_MS = 700; // a review that is done by then is never shown in part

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
  let shown = new AbortController();
  /** @type {(review: Review, waiting?: HTMLElement) => void} */
  const show = (review, waiting) => {
    if (signal.aborted) return;
    shown.abort();
    shown = new AbortController();
    assemble(container, review, source, waiting, shown.signal);
  };
  signal.addEventListener("abort", () => shown.abort());
  const earliest = performance.now() + EARLY_MS;
  let early = 0;
  try {
    for await (const line of reviewLines(source, signal)) {
      if (line.type === "review") show(line.review);
      else bar.value = line.done;
      if (line.type === "progress" && line.so_far) {
        clearTimeout(early);
        early = setTimeout(show, earliest - performance.now(), line.so_far, notice);
      }
    }
  } catch (error) {
    if (signal.aborted) return;
    const again = error instanceof Refusal && error.retry;
    const title =
      "file" in source
        ? rich("review.file_failed", { file: h("bdi", source.file.name) })
        : [t("review.game_failed")];
    const problem = errorLine(messageOf(error));
    const other =
      "file" in source && savedGamePicker((file) => showReview(container, { file }, closed));
    fill(notice, h("h2", ...title), problem, again && button(t("action.try_again"), retry), other);
  } finally {
    clearTimeout(early);
  }
}

/**
 * @param {HTMLElement} container
 * @param {Review} review
 * @param {ReviewSource} source
 * @param {HTMLElement | undefined} waiting It stands in for the verdict until all is graded.
 * @param {AbortSignal} signal
 */
function assemble(container, review, source, waiting, signal) {
  const you = "you" in source ? source.you : null;
  // The viewer's own side comes first.
  const seats = review.par ? [0] : you === 1 ? [1, 0] : [0, 1];
  if (review.par) review.players[0].name = t("review.you");
  const steps = stepsOf(review.shots);
  const seas = reviewSeas(review, steps, seats);
  const root = h(`div.review.review-colours.first-${seats[0]}`, heading(review, source), waiting);
  root.classList.toggle("alone", seats.length === 1);
  fill(container, root);
  if (!steps.length) {
    const note = !waiting && h("p.soft", t("review.no_shots"));
    root.append(h("div.stack", note, h("div.review-fleets", ...seas.elements)));
    return;
  }
  const stepKey = `step.${"daily" in source ? source.daily : review.game}`;
  const card = shotCard(review, steps);
  const race = review.par ? null : raceChart(review, steps, seats, (index) => playback.go(index));
  const worst = worstShots(review, steps, seats, (index) => {
    playback.go(index);
    if (top(seas.underFire()) < 0) seas.underFire().scrollIntoView();
  });
  let stepping = Number(tab.get(stepKey)) > 0;
  const playback = playbackControls(review, steps, seats, signal, (index) => {
    for (const part of [seas, card, race, worst]) part?.show(index);
    if (!stepping) return;
    tab.set(stepKey, index);
    // The replay starts out below the screen, and stepping is no use without its sea and card.
    const lowest = Math.max(...[card.element, seas.underFire()].map(bottom));
    const hidden = lowest > Math.min(innerHeight, top(playback.element));
    if (hidden && top(seas.underFire()) > 0) seas.underFire().scrollIntoView();
  });
  const stage = [...seas.elements, seas.legend, playback.element, race?.element];
  const replay = h(
    "div.review-replay",
    h("div.review-stage", ...stage),
    h(
      "div.review-aside",
      seats.length > 1 && playback.whose,
      card.element,
      !waiting && worst.element,
    ),
  );
  root.append(...(waiting ? [replay] : [coach(review, you), replay, sideCards(review, seats)]));
  playback.go(Math.min(Number(tab.get(stepKey)) || 0, steps.length - 1));
  stepping = true;
}

/**
 * @param {Review} review
 * @param {ReviewSource} source
 */
function heading(review, source) {
  if ("daily" in source) return null;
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
const top = (element) => element.getBoundingClientRect().top;

/** @param {Element} element */
const bottom = (element) => element.getBoundingClientRect().bottom;

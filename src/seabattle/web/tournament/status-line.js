// How the tournament stands, its countdown, and the buttons that matter at this moment.

import { button, errorLine, h, setText } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { minutesAndSeconds } from "../lib/words.js";
import { downloadLink, sender } from "./tools.js";
import { goToGame } from "./watch.js";
import { headline } from "./words.js";

const PRIMARY = "button primary";
const TICK_MS = 250;

/** @type {(visit: Readonly<Visit>, signal: AbortSignal) => {element: HTMLElement, render: () => void}} */
export function statusLine(visit, signal) {
  const { token, organiser } = visit;
  const code = visit.view.tournament;
  const [heading, detail, problem] = [h("h2"), h("p"), errorLine()];
  const send = sender(visit, problem);
  const start = () => send({ type: "start" }, organiser);
  const play = () => visit.status.game && goToGame(code, visit.status.game, token);
  const actions = {
    clock: h("span.clock", { role: "timer", "aria-label": t("status.time_left") }),
    play: button([icon("play"), t("tournament.to_game")], play, PRIMARY),
    back: button(
      [icon("play"), t("tournament.back")],
      () => send({ type: "return" }, token),
      PRIMARY,
    ),
    start: button([icon("play"), t("tournament.start")], start, `${PRIMARY} large`),
    next: button([icon("play"), t("tournament.next_round")], start, PRIMARY),
    pause: button([icon("hourglass"), t("tournament.pause")], () =>
      send({ type: "pause" }, organiser),
    ),
    resume: button([icon("play"), t("tournament.resume")], start),
    download: downloadLink(code, PRIMARY),
  };
  const line = h(
    "div.t-status",
    h("div", { role: "status" }, heading, detail),
    h("div.row", ...Object.values(actions)),
  );

  function render() {
    const { view, status } = visit;
    const { phase, paused, too_few, rounds, planned } = view;
    const text = headline(visit);
    line.dataset.tone = text.tone;
    setText(heading, text.title);
    setText(detail, text.detail);
    actions.play.hidden = !status.game;
    actions.back.hidden = !status.out || phase === "over" || status.knocked_out;
    actions.start.hidden = !organiser || phase !== "entry";
    actions.start.disabled = too_few || status.left !== null;
    const more = organiser && (phase === "round" || phase === "break") && rounds.length < planned;
    actions.next.hidden = !more || phase !== "break" || too_few;
    actions.pause.hidden = !more || paused;
    actions.resume.hidden = !more || !paused || phase !== "round";
    actions.download.hidden = !organiser || phase !== "over";
    tick();
  }

  function tick() {
    const { status, statusAt, online } = visit;
    const left = Number(status.left) - (performance.now() - statusAt) / 1000;
    actions.clock.hidden = status.left === null || !status.round || !online;
    setText(actions.clock, minutesAndSeconds(Math.max(0, Math.ceil(left))));
  }

  const timer = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  return { element: h("div.t-news", line, problem), render };
}

// The status line: whose turn it is, the clock, and the buttons that matter at this moment.

import { button, fill, h, setText } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { sentences, t } from "../../lib/language.js";
import { navigate } from "../../lib/router.js";
import { setSentence } from "../../lib/sentence.js";
import { standingsPath } from "../../lib/tournaments.js";
import { minutesAndSeconds } from "../../lib/words.js";
import { fire, pickedCells } from "../state/aiming.js";
import * as countdowns from "../state/countdowns.js";
import { headline, isOfferedRematch } from "../state/headline.js";
import { send } from "../state/outbox.js";
import { shownOutcome, shownTurn } from "../state/pacing.js";
import { isMove, isSalvo, nearSeat, opponentOf } from "../view.js";
import { victoryTrim } from "./celebration.js";
import { emblem } from "./emblem.js";

const PRIMARY = "button primary";

/** @param {Readonly<State>} state */
function absenceInWords(state) {
  const [cutOff, awaited] = [countdowns.cutOffPlayer(state), countdowns.awaitedPlayer(state)];
  const [claim, arrive] = [countdowns.secondsToClaim(state), countdowns.secondsToArrive(state)];
  if (cutOff) return t("status.cut_off", { name: cutOff.name });
  if (awaited) {
    return sentences(
      t("status.not_here", { name: awaited.name }),
      // A tournament's own limit is the shorter one.
      state.view.tournament
        ? t("tournament.wait_for_them")
        : arrive && t("status.game_waits", { time: minutesAndSeconds(arrive) }),
    );
  }
  return claim ? t("status.claim_in", { time: minutesAndSeconds(claim) }) : "";
}

/**
 * What the headline says, without words. On one device that is a seat's emblem. A win has its cup.
 * @type {(state: Readonly<State>, tone?: string) => import("../../lib/icons.js").IconName | number | null}
 */
function pictureOf(state, tone) {
  const [{ together, you }, turn, outcome] = [state.view, shownTurn(state), shownOutcome(state)];
  if (tone === "offline") return "again";
  if (together) return outcome ? outcome.winner : (turn?.seat ?? you);
  if (outcome) return tone === "lost" ? "sad" : null;
  if (tone === "act") return turn ? "target" : "ship";
  return you === null ? "eye" : "hourglass";
}

/**
 * @param {Readonly<State>} state
 * @param {Inputs} inputs
 * @param {() => void} openSharing
 */
export function statusLine(state, { update, askHint, goToRematch }, openSharing) {
  const [heading, detail] = [h("h1", { tabindex: -1 }), h("p")];
  // On a phone the sea's heading says who is away, and a longer line here would move the grid.
  const [who, what] = [h("span.wide-only"), h("span")];
  const absence = h("p", who, what);
  const news = h("div.status-news", { role: "status" }, heading, detail);
  const words = h("div.status-words", news, absence);
  const answer = (/** @type {boolean} */ accept) => update(send, { type: "rematch", accept });
  const actions = {
    claim: button(t("button.claim"), () => update(send, { type: "claim" }), PRIMARY),
    cancel: button(t("button.call_off"), () => update(send, { type: "cancel" })),
    bringBack: button(t("button.bring_back"), openSharing, PRIMARY),
    clock: h("span.clock", { role: "timer", "aria-label": t("status.time_left") }),
    fire: button([icon("target"), t("button.fire")], () => update(fire), "button danger"),
    // After Fire, which a hint brings up, so that it stays where it was pressed.
    hint: button([icon("hint"), h("span.wide-only", t("button.hint"))], askHint),
    rematch: button([icon("again"), t("button.rematch")], () => answer(true), PRIMARY),
    decline: button([icon("close"), t("button.decline")], () => answer(false)),
    withdraw: button([icon("close"), t("button.withdraw")], () => answer(false)),
    next: button([icon("play"), t("button.next")], () => goToRematch(), PRIMARY),
    standings: button(
      [icon("trophy"), t("tournament.standings")],
      () => navigate(standingsPath(String(state.view.tournament))),
      PRIMARY,
    ),
    review: button([icon("chart"), t("action.review")], () => navigate("#review")),
  };
  const row = h("div.status-actions", ...Object.values(actions));
  const picture = h("span.status-picture");
  const element = h("div.status", ...victoryTrim(), picture, words, row);

  function render() {
    const { view, armed } = state;
    const aimed = pickedCells(state);
    const [turn, outcome, text] = [shownTurn(state), shownOutcome(state), headline(state)];
    element.dataset.tone = text.tone ?? "";
    showPicture(pictureOf(state, text.tone));
    setSentence(heading, text.title, view.players);
    setSentence(detail, text.detail, view.players);

    const playing = turn !== null && view.you !== null;
    actions.hint.hidden = !playing || !opponentOf(view)?.level;
    actions.fire.hidden = !playing || (!isSalvo(view.rules) && !aimed.length);
    const due = armed ? 1 : turn?.shots;
    const loaded = turn?.seat === view.you && aimed.length > 0 && aimed.length === due;
    actions.fire.setAttribute("aria-disabled", String(!loaded));

    const mayOffer = outcome !== null && view.you !== null && !view.next && !view.tournament;
    const offered = Boolean(view.players[nearSeat(view)]?.rematch);
    actions.rematch.hidden = !mayOffer || offered;
    actions.rematch.classList.toggle("beckoning", isOfferedRematch(view));
    actions.decline.hidden = !isOfferedRematch(view) || Boolean(view.together);
    actions.withdraw.hidden = !mayOffer || !offered || Boolean(view.together);
    actions.next.hidden = !view.next;
    actions.standings.hidden = !view.tournament || (!outcome && view.you !== null);
    actions.review.hidden = !outcome || !view.log.some(isMove);

    const left = countdowns.secondsLeft(state);
    actions.clock.hidden = left === null;
    actions.clock.classList.toggle("hurry", countdowns.isShortOfTime(state));
    if (left !== null) setText(actions.clock, minutesAndSeconds(left));
    renderAbsence();
  }

  /** @param {ReturnType<typeof pictureOf>} name */
  function showPicture(name) {
    if (picture.dataset.picture === String(name)) return;
    picture.dataset.picture = String(name);
    fill(picture, typeof name === "number" ? emblem(name) : name && icon(name));
  }

  function renderAbsence() {
    const [away, cutOff] = [countdowns.showsAbsence(state), countdowns.cutOffPlayer(state)];
    const wait = countdowns.secondsToClaim(state);
    setText(
      who,
      away && wait !== null ? `${t("note.away", { name: opponentOf(state.view)?.name })} ` : "",
    );
    setSentence(what, away ? absenceInWords(state) : "", state.view.players);
    absence.hidden = !away || pickedCells(state).length > 0;
    words.classList.toggle("absent", !absence.hidden);
    actions.claim.hidden = !away || wait !== 0;
    actions.cancel.hidden =
      absence.hidden || !opponentOf(state.view)?.awaited || Boolean(state.view.tournament);
    actions.bringBack.hidden = absence.hidden || !cutOff || state.info.caller !== "host";
  }

  return { element, render, focus: () => heading.focus({ preventScroll: true }) };
}

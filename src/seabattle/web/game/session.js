// One visit to one game. Every message, input and timer goes through `update`, which changes the
// state and then saves it, sends what is due, draws it and runs its effects.

import { api, messageOf } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { sentences, t } from "../lib/language.js";
import { takeGames } from "../lib/profile.js";
import { refusalInWords } from "../lib/refusals.js";
import { fragment, isPinned, navigate, onNavigation, redirect } from "../lib/router.js";
import { markMissing, savedSeats, setTabToken } from "../lib/seats.js";
import { showReviewScreen } from "../review-screen.js";
import { watchSharing } from "../sharing/status.js";
import { showCard, showProblem } from "../shell.js";
import { connect } from "./connection.js";
import { runEffects } from "./effects.js";
import { loadSaved, saveChanges, savedFleet } from "./saved.js";
import { receiveHint } from "./state/aiming.js";
import { handOverAt, viewTogether } from "./state/hand-over.js";
import { isOfferedRematch } from "./state/headline.js";
import { addNotice, receiveSharing } from "./state/notes.js";
import { receiveDone, receiveError, send as sendCommand } from "./state/outbox.js";
import { showAll } from "./state/pacing.js";
import { isPlacing, receiveRandomFleet, receiveSavedFleet, setPlacing } from "./state/placing.js";
import {
  createState,
  loseConnection,
  mustArrive,
  nextStepAt,
  receiveView,
  setHidden,
  step,
} from "./state/state.js";
import { openOtherDevice } from "./ui/other-device.js";
import { gameScreen } from "./ui/screen.js";

/** @typedef {{mode: Together, handOver: (view: View) => void}} OneDevice `handOver` ends the session. */

/**
 * Connects to a game, with no token to watch it, and shows it from its first view on.
 * @param {string} game
 * @param {string | null} token
 * @param {ServerInfo} info
 * @param {AbortSignal} signal
 * @param {OneDevice} [oneDevice]
 */
export function startSession(game, token, info, signal, oneDevice) {
  /** @type {Inputs["update"] | undefined} */
  let update;
  let shownReason = "";
  const send = connect(game, token, signal, {
    message(message) {
      if (message.type === "view") {
        const view = oneDevice ? viewTogether(message, oneDevice.mode) : message;
        if (update) update(receiveView, view);
        // After a wait for the server, the device may be in other hands.
        else if (oneDevice && shownReason) oneDevice.handOver(view);
        else update = runGame(view, token, info, send, signal, oneDevice);
      } else if (message.type === "done") update?.(receiveDone, message.id);
      else if (message.type === "error") update?.(receiveError, message);
    },
    dropped(reason = t("problem.unreachable")) {
      if (update) return update(loseConnection);
      if (reason === shownReason) return;
      shownReason = reason;
      showCard(t("problem.waiting"), h("p", sentences(reason, t("problem.keeps_trying"))));
    },
    failed(error) {
      const { code } = error;
      if (code === "no_such_game") markMissing(game);
      if (code === "bad_token") setTabToken(game, null);
      showProblem(t("problem.cannot_open"), refusalInWords(error));
    },
  });
}

/**
 * @param {View} firstView
 * @param {string | null} token
 * @param {ServerInfo} info
 * @param {ReturnType<typeof connect>} send
 * @param {AbortSignal} signal
 * @param {OneDevice} [oneDevice]
 */
function runGame(firstView, token, info, send, signal, oneDevice) {
  const { game, you, next, tournament } = firstView;
  // A rematch that this browser knows of has been weighed on the way here.
  const missedRematch = next && token && !isPinned() && !savedSeats(next).length;
  const inTournament = tournament ? import("../tournament/in-game.js").catch(() => null) : null;
  const state = createState(firstView, info, loadSaved(firstView, token));
  const otherDevice = () =>
    tournament
      ? inTournament?.then((code) => code?.openPass(tournament, token))
      : openOtherDevice(game, token ?? "");
  const screen = gameScreen(state, { update, shuffle, askHint, goToRematch, otherDevice }, signal);
  /** @type {AbortController | null} */
  let review = null;
  /** @type {Promise<void> | null} */
  let shuffling = null;
  let timer = 0;

  /** @type {Inputs["update"]} */
  function update(change, ...args) {
    if (signal.aborted) return;
    const before = step(state, performance.now(), () => change(state, ...args));
    saveChanges(state, before, token);
    const { inFlight: id, outbox, view } = state;
    if (handOverAt(state) <= state.now) return oneDevice?.handOver(view);
    if (id && id !== before.inFlight) send({ ...outbox[0].command, id });
    if (mustArrive(state) && (view !== before.view || !mustArrive(before)))
      send({ type: "arrive" });
    screen.render();
    runEffects(state, before, screen.boards);
    clearTimeout(timer);
    const wait = Math.ceil(nextStepAt(state) - state.now);
    if (wait < Infinity) timer = setTimeout(() => update(() => {}), wait);
    if (view === before.view) return;
    if (view.outcome && !before.view.outcome) takeGames();
    if (isPlacing(state) && !state.placing.pieces.length) shuffle();
    if (missedRematch) goToRematch(redirect);
    else if (view.next && !next && (token || !review)) goToRematch();
  }

  function shuffle() {
    shuffling ??= api
      .randomFleet(game, signal)
      .then(({ ships, mines }) => update(receiveRandomFleet, ships, mines))
      .catch((error) => update(setPlacing, { message: messageOf(error) }))
      .finally(() => (shuffling = null));
    return shuffling;
  }

  function askHint() {
    const turn = state.view.turn?.number;
    update(showAll);
    api.hint(game, token).then(
      (hint) => update(receiveHint, hint, turn),
      (error) => update(addNotice, messageOf(error)),
    );
  }

  function goToRematch(go = navigate) {
    const { next } = state.view;
    if (!next) return;
    setTabToken(next, token);
    // Or Back would lead straight to the rematch again.
    if (!isPinned()) history.replaceState(history.state, "", "#result");
    go(`/g/${next}`);
  }

  function showGameOrReview() {
    review?.abort();
    review = fragment() === "review" && state.view.outcome ? new AbortController() : null;
    if (review) showReviewScreen({ game, you }, review.signal);
    else screen.show();
  }

  showGameOrReview();
  onNavigation(showGameOrReview, signal);
  signal.addEventListener("abort", () => review?.abort());
  const noteHidden = () => update(setHidden, document.hidden);
  document.addEventListener("visibilitychange", noteHidden, { signal });
  const followOtherTab = () => isPlacing(state) && update(receiveSavedFleet, savedFleet(firstView));
  addEventListener("storage", followOtherTab, { signal });
  state.hidden = document.hidden;
  state.reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
  update(receiveView, firstView);
  takeGames();
  if (tournament)
    inTournament?.then((code) => code?.followTournament(tournament, state, update, token, signal));
  // On one device, one press of Rematch is enough.
  if (oneDevice && isOfferedRematch(firstView))
    update(sendCommand, { type: "rematch", accept: true });
  if (info.caller === "host" && !oneDevice)
    watchSharing((status) => update(receiveSharing, status), signal);
  return update;
}

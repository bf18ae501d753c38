// Chooses the screen for the address. Each screen's code is loaded when it is first needed.

import { loadLanguage } from "./language-choice.js";
import { api, loaded, Refusal } from "./lib/api.js";
import { t } from "./lib/language.js";
import { ignoreSecondPresses } from "./lib/presses.js";
import { catchLinks, onNavigation } from "./lib/router.js";
import { keepFallback } from "./lib/storage.js";
import { showProblem, showShell } from "./shell.js";

const RETRY_MS = 3000;

let currentScreen = new AbortController();
let shownPath = "";
let shownProblem = "";

/** @param {AbortSignal} signal */
async function show(signal) {
  const code = /^\/g\/([^/]+)/.exec(shownPath)?.[1];
  if (code) {
    const { enterGame } = await loaded(import("./game/enter.js"));
    if (!signal.aborted) await enterGame(code, signal);
  } else if (shownPath === "/t") {
    const { showSetup } = await loaded(import("./tournament/setup.js"));
    if (!signal.aborted) await showSetup(signal);
  } else if (shownPath.startsWith("/t/")) {
    const { showTournament } = await loaded(import("./tournament/tournament.js"));
    const [, , typed, part] = shownPath.split("/");
    if (!signal.aborted) await showTournament(typed, part === "projector", signal);
  } else if (shownPath === "/review") {
    const { showSavedGame } = await loaded(import("./review-screen.js"));
    if (!signal.aborted) showSavedGame(signal);
  } else if (shownPath === "/progress") {
    const { showProgress } = await loaded(import("./progress/progress.js"));
    if (!signal.aborted) await showProgress(signal);
  } else if (shownPath.startsWith("/daily")) {
    const { showDaily } = await loaded(import("./daily/daily.js"));
    if (!signal.aborted) await showDaily(shownPath.split("/")[2], signal);
  } else {
    const { showHome } = await loaded(import("./home/home.js"));
    if (!signal.aborted) await showHome(signal);
    Promise.allSettled([import("./game/enter.js"), import("./game/session.js")]);
  }
}

async function route() {
  currentScreen.abort();
  currentScreen = new AbortController();
  const { signal } = currentScreen;
  shownPath = location.pathname;
  try {
    await show(signal);
    shownProblem = "";
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    const retry = error.code === "not_loaded" ? reload : route;
    if (error.retry) setTimeout(() => signal.aborted || retry(), RETRY_MS);
    if (shownProblem === error.code) return;
    shownProblem = error.code;
    if (error.retry) showProblem(t("problem.waiting"), error.message, retry);
    else if (shownPath.startsWith("/t/")) showProblem(t("tournament.cannot_open"), error.message);
    else showProblem(t("problem.cannot_open"), error.message);
  }
}

/** A browser never asks twice for a module that failed, and an upgraded server no longer has it. */
function reload() {
  api.health().then(() => location.reload(), route);
}

function start() {
  showShell();
  ignoreSecondPresses();
  catchLinks();
  onNavigation(() => {
    keepFallback();
    // A game stays connected while only the fragment changes, as it does for its review.
    if (location.pathname === shownPath && !location.hash.startsWith("#pass=")) return;
    shownProblem = "";
    route();
  });
  route();
}

/** With no language there is nothing to say, so the page only keeps trying. */
function reloadLater() {
  setTimeout(() => api.health().then(() => location.reload(), reloadLater), RETRY_MS);
}

loadLanguage().then(start, reloadLater);

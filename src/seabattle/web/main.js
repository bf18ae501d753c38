// Chooses the screen for the address.

import { enterGame } from "./game/door.js";
import { showHome } from "./home/home.js";
import { messageOf, Refusal } from "./lib/api.js";
import { catchLinks, onNavigation } from "./lib/router.js";
import { keepSpare } from "./lib/storage.js";
import { showSavedGame } from "./review-screen.js";
import { presentProblem } from "./shell.js";

const RETRY_MS = 3000;

let visit = new AbortController();
let shownPath = "";
let shownProblem = "";

async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  shownPath = location.pathname;
  const code = /^\/g\/([^/]+)/.exec(shownPath)?.[1];
  try {
    if (code) await enterGame(code, signal);
    else if (shownPath === "/review") showSavedGame(signal);
    else await showHome(signal);
    shownProblem = "";
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    const passing = ["unreachable", "busy", "too_fast", "store_failed"].includes(error.code);
    if (passing) setTimeout(() => signal.aborted || route(), RETRY_MS);
    if (shownProblem === error.code) return;
    shownProblem = error.code;
    if (passing) presentProblem("Waiting for the server", messageOf(error), route);
    else presentProblem("This game can't be opened", messageOf(error));
  }
}

catchLinks();
onNavigation(() => {
  keepSpare();
  // A game stays connected while only the fragment changes, as it does for its review.
  if (location.pathname === shownPath && !location.hash.startsWith("#pass=")) return;
  shownProblem = "";
  route();
});
route();

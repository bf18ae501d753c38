// One visit to a tournament's standings, as its organiser, a player or the projector.

import { api, Refusal } from "../lib/api.js";
import { codeInAddress } from "../lib/codes.js";
import { h, loadStyle } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import * as saved from "../lib/tournaments.js";
import { showCard, showProblem } from "../shell.js";
import { enterWithPass, findPlace } from "./entering.js";
import { tournamentScreen } from "./screen.js";
import "./in-game.js"; // named here, it is loaded before a game needs it
import { takeToGame, watchTournament } from "./watch.js";
import { titleOf } from "./words.js";

const POLL_MS = 1000;

/**
 * @param {string} typed The code as the address has it.
 * @param {boolean} projector Whether only to watch, with no controls.
 * @param {AbortSignal} signal
 */
export async function showTournament(typed, projector, signal) {
  const code = codeInAddress(typed);
  const pass = new URLSearchParams(location.hash.slice(1)).get("pass");
  if (pass) await enterWithPass(code, pass, signal);
  const [view, info] = await Promise.all([
    firstView(code, signal),
    api.serverInfo(),
    loadStyle(new URL("tournament.css", import.meta.url)),
  ]);
  if (signal.aborted) return;
  saved.setStandingsPath(code, location.pathname);
  const inherited = !saved.tabEntry(code) && saved.savedEntries(code).length > 0;
  const token = projector ? null : await findPlace(view, info, signal);
  if (signal.aborted) return;
  saved.setTabEntry(code, token);
  const organiser = projector ? null : saved.organiserToken(code);
  run({ view, info, token, inherited, organiser }, projector, signal);
}

/**
 * A token gets it even when a classmate's wrong codes have shut the address out.
 * @type {(code: string, signal: AbortSignal) => Promise<Tournament>}
 */
async function firstView(code, signal) {
  const token = saved.organiserToken(code) ?? saved.savedEntries(code)[0]?.token ?? null;
  try {
    return await api.tournament(code, token, signal);
  } catch (error) {
    if (!token || !(error instanceof Refusal) || error.retry) throw error;
    if (error.code === "no_such_tournament") saved.saveTournament(code, { missing: true });
    return api.tournament(code, null, signal);
  }
}

/**
 * @param {Pick<Visit, "view" | "info" | "token" | "inherited" | "organiser">} first
 * @param {boolean} projector
 * @param {AbortSignal} signal
 */
function run(first, projector, signal) {
  const { token, organiser } = first;
  const code = first.view.tournament;
  const secret = token ?? organiser ?? saved.organiserToken(code);
  /** @type {Visit | undefined} */
  let visit;
  /** @type {ReturnType<typeof tournamentScreen> | undefined} */
  let screen;

  /** @type {Visit["send"]} */
  async function send(command, as) {
    await api.commandTournament(code, as, command);
    await refresh();
  }

  /** @type {(status: TournamentStatus, request: AbortSignal) => Promise<void>} */
  async function receive(status, request) {
    const statusAt = performance.now();
    takeToGame(code, status.game, token);
    let { view } = visit ?? first;
    if (view.version !== status.version) view = await api.tournament(code, secret, request);
    if (request.aborted) return;
    if ((token || organiser) && view !== visit?.view)
      saved.saveTournament(code, { name: view.name, over: view.phase === "over" });
    visit = Object.assign(visit ?? { ...first, send }, { view, status, statusAt, online: true });
    if (screen) screen.render();
    else screen = tournamentScreen(visit, projector, signal);
  }

  /** @param {Refusal} refusal */
  function failed({ retry, code: why, message }) {
    if (retry && visit) {
      visit.online = false;
      screen?.render();
    } else if (retry) showCard(t("problem.waiting"), h("p", message));
    else if ((why === "removed" || why === "bad_token") && token) {
      saved.forgetEntry(code, token);
      const watch = h("a.button", { href: `/t/${code}/projector` }, icon("eye"));
      watch.append(t("tournament.watch"));
      showCard(titleOf(first.view), h("p", message), watch);
    } else showProblem(t("tournament.cannot_open"), message);
  }

  const watcher = { everyMs: POLL_MS, live: true, status: receive, failed };
  const refresh = watchTournament(code, secret, signal, watcher);
}

// Every route of the server. A failure is a Refusal, whose message can be shown as it is.

import { t } from "./language.js";
import { refusalInWords } from "./refusals.js";

/** @typedef {{body?: object, token?: string | null, signal?: AbortSignal}} Options */

export class Refusal extends Error {
  /** @param {ServerError} error */
  constructor(error, words = refusalInWords(error)) {
    super(words);
    const { code, retry = false, reason = code, values = {} } = error;
    this.code = code;
    this.retry = retry;
    this.reason = reason;
    this.values = values;
  }
}

/** @type {ServerInfo | undefined} */
let info;

export const api = {
  /** @type {() => Promise<ServerInfo>} Asked once. */
  serverInfo: async () => (info ??= await json("/api/server")),
  health: () => json("/healthz"),
  /** @type {(signal: AbortSignal) => Promise<{games: OpenGame[]}>} */
  openGames: (signal) => json("/api/games", { signal }),
  /** @type {(body: NewGame, signal: AbortSignal) => Promise<{game: string, token: string}>} */
  createGame: (body, signal) => json("/api/games", { body, signal }),
  /** @type {(game: string, signal?: AbortSignal, token?: string) => Promise<View>} */
  view: (game, signal, token) => json(`/api/games/${game}`, { signal, token }),
  /** @type {(game: string, body: Join, signal: AbortSignal) => Promise<{token: string}>} */
  join: (game, body, signal) => json(`/api/games/${game}/join`, { body, signal }),
  /** @type {(game: string) => WebSocket} */
  socket: (game) => new WebSocket(`${location.origin.replace("http", "ws")}/api/games/${game}/ws`),
  /** @type {(game: string, signal: AbortSignal) => Promise<{ships: Fleet, mines?: Cell[]}>} */
  randomFleet: (game, signal) => json(`/api/games/${game}/random-fleet`, { signal }),
  /** @type {(game: string, token: string | null) => Promise<Hint>} */
  hint: (game, token) => json(`/api/games/${game}/hint`, { token }),
  /** @type {(game: string, token: string, muted: boolean) => Promise<{pass: string}>} */
  makePass: (game, token, muted) => json(`/api/games/${game}/pass`, { body: { muted }, token }),
  /** @type {(game: string, token: string, pass: string) => Promise<PassState>} */
  passState: (game, token, pass) =>
    json(`/api/games/${game}/pass/state`, { body: { pass }, token }),
  /** @type {(game: string, body: Resume, signal: AbortSignal) => Promise<{token: string}>} */
  usePass: (game, body, signal) => json(`/api/games/${game}/resume`, { body, signal }),
  /** @type {(game: string, seat: number) => Promise<{link: string, seconds: number}>} */
  returnLink: (game, seat) => json(`/api/games/${game}/return-link`, { body: { seat } }),
  /** @type {(game: string) => string} */
  recordAddress: (game) => `/api/games/${game}/record`,
  /** @type {(game: string, signal: AbortSignal) => Promise<Response>} */
  reviewGame: (game, signal) => request(`/api/games/${game}/review`, { signal }),
  /** @type {(body: File, signal: AbortSignal) => Promise<Response>} */
  reviewRecord: (body, signal) => request("/api/reviews", { body, signal }),
  /** @type {(body: object, signal: AbortSignal) => Promise<CheckedRules>} */
  checkRules: (body, signal) => json("/api/rules", { body, signal }),
  /** @type {(body: Blob) => Promise<CheckedRules>} */
  checkRuleFile: (body) => json("/api/rules/file", { body }),
  /** @type {(text: string) => Promise<{rows: string[]}>} */
  qrCode: (text) => json("/api/qr", { body: { text } }),
  /** @type {(change?: {on: boolean}) => Promise<Sharing>} */
  sharing: (body) => json("/api/sharing", { body }),
  /** @type {(signal: AbortSignal) => Promise<Progress>} */
  progress: (signal) => asProfile("/api/profile", { signal }),
  /** @type {(games: {game: string, token: string}[]) => Promise<{taken: string[]}>} */
  takeGames: (games) => asProfile("/api/profile/games", { body: { games } }),
  /** @type {(signal: AbortSignal) => Promise<{pending: number}>} */
  gradeGames: (signal) => asProfile("/api/profile/grade", { body: {}, signal }),
  forgetHabits: () => asProfile("/api/profile/forget", { body: {} }),
  /** @type {() => Promise<{pass: string}>} */
  makeProfilePass: () => asProfile("/api/profile/pass", { body: {} }),
  /** @type {(pass: string) => Promise<PassState>} */
  profilePassState: (pass) => asProfile("/api/profile/pass/state", { body: { pass } }),
  /** @type {(pass: string) => Promise<unknown>} */
  useProfilePass: (pass) => asProfile("/api/profile/resume", { body: { pass } }),
  exportProfile: () => asProfile("/api/profile/export", {}),
  deleteProfile: () => asProfile("/api/profile/delete", { body: {} }),
  /** @type {(day: string | undefined, signal: AbortSignal) => Promise<Daily>} With no day, today's. */
  daily: (day, signal) => asProfile(day ? `/api/daily?day=${day}` : "/api/daily", { signal }),
  /** @type {(day: string, body: DailyShot, signal: AbortSignal) => Promise<Daily>} */
  fireDaily: (day, body, signal) => asProfile(`/api/daily/${day}/fire`, { body, signal }),
  /** @type {(day: string, signal: AbortSignal) => Promise<Response>} */
  reviewDaily: async (day, signal) =>
    request(`/api/daily/${day}/review`, { signal, token: await secret() }),
  /** @type {(body: NewTournament, signal: AbortSignal) => Promise<{tournament: string, token: string}>} */
  createTournament: (body, signal) => json("/api/tournaments", { body, signal }),
  /** @type {(code: string, token: string | null, signal: AbortSignal) => Promise<Tournament>} */
  tournament: (code, token, signal) => json(`/api/tournaments/${code}`, { token, signal }),
  /** @type {(code: string, token: string | null, live: boolean, signal: AbortSignal) => Promise<TournamentStatus>} */
  tournamentStatus: (code, token, live, signal) =>
    json(`/api/tournaments/${code}/status${live ? "?live" : ""}`, { token, signal }),
  /** @type {(code: string, body: Join, signal: AbortSignal) => Promise<Grant>} */
  enterTournament: (code, body, signal) => json(`/api/tournaments/${code}/join`, { body, signal }),
  /** @type {(code: string, token: string | null, body: TournamentCommand) => Promise<unknown>} */
  commandTournament: (code, token, body) =>
    json(`/api/tournaments/${code}/commands`, { body, token }),
  /** @type {(code: string, token: string | null, player?: number) => Promise<{pass: string}>} */
  makeTournamentPass: (code, token, player) =>
    json(`/api/tournaments/${code}/pass`, { body: { player }, token }),
  /** @type {(code: string, token: string | null, pass: string) => Promise<PassState>} */
  tournamentPassState: (code, token, pass) =>
    json(`/api/tournaments/${code}/pass/state`, { body: { pass }, token }),
  /** @type {(code: string, body: Resume, signal: AbortSignal) => Promise<Grant>} */
  useTournamentPass: (code, body, signal) =>
    json(`/api/tournaments/${code}/resume`, { body, signal }),
  /** @type {(code: string, decimalComma: boolean) => string} */
  resultsAddress: (code, decimalComma) =>
    `/api/tournaments/${code}/results.csv${decimalComma ? "?decimal=comma" : ""}`,
};

/**
 * GETs `path`, or POSTs `body` to it: a file as its bytes, anything else as JSON.
 * @param {string} path
 * @param {Options} options
 */
async function request(path, { body, token, signal }) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  // From the referrer, a server behind a proxy learns its own address.
  /** @type {RequestInit} */
  const init = { headers, signal, cache: "no-store", referrerPolicy: "origin" };
  if (body) {
    const raw = body instanceof Blob;
    headers.set("Content-Type", raw ? "application/octet-stream" : "application/json");
    Object.assign(init, { method: "POST", body: raw ? body : JSON.stringify(body) });
  }
  const response = await fetch(path, init).catch(() => noAnswer(signal));
  if (response.ok) return response;
  const error = await response.json().catch(() => null);
  throw error?.message ? new Refusal(error) : unreachable();
}

/** @type {(path: string, options?: Options) => Promise<any>} */
const json = async (path, options = {}) =>
  (await request(path, options)).json().catch(() => noAnswer(options.signal));

/** @type {(path: string, options: Options) => Promise<any>} */
const asProfile = async (path, options) => json(path, { ...options, token: await secret() });

/** Imported late, so that an invitation does not wait for it. */
const secret = async () => (await loaded(import("./profile.js"))).profileSecret();

/** @type {(signal?: AbortSignal) => Promise<never>} */
const noAnswer = (signal) => Promise.reject(signal?.aborted ? signal.reason : unreachable());

export function unreachable(message = t("refusal.unreachable")) {
  return new Refusal({ code: "unreachable", message, retry: true }, message);
}

/**
 * The module that `import()` gives, or a `not_loaded` refusal.
 * @template Module
 * @param {Promise<Module>} module
 */
export function loaded(module) {
  return module.catch((error) => {
    if (!(error instanceof TypeError)) throw error;
    const message = t("refusal.not_loaded");
    throw new Refusal({ code: "not_loaded", message, retry: true });
  });
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

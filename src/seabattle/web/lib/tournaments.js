// The tournaments that this browser runs or plays in. Each secret has a key of its own.

import { device, tab } from "./storage.js";

/**
 * @typedef {object} SavedTournament
 * @property {number} format
 * @property {string} code
 * @property {string} name
 * @property {number} started
 * @property {boolean} over
 * @property {boolean} [missing] Whether the server last said that it has no such tournament.
 */

/** @typedef {{token: string, player: number, name: string}} SavedEntry */

const FORMAT = 1;

export const TOURNAMENT_CODE_LENGTH = 6;

/** @returns {SavedTournament[]} The newest first. */
export function savedTournaments() {
  const all = device.values("tournament.").filter((saved) => saved.code && !saved.missing);
  return all.sort((a, b) => b.started - a.started);
}

/** @type {(code: string, news: Partial<SavedTournament>) => void} */
export function saveTournament(code, news) {
  const before = device.get(`tournament.${code}`) ?? { started: Date.now() };
  device.set(`tournament.${code}`, { ...before, format: FORMAT, code, missing: false, ...news });
}

/** @type {(code: string) => string | null} */
export const organiserToken = (code) => device.get(`tournament.${code}.organiser`);

/** @type {(code: string) => SavedEntry[]} */
export const savedEntries = (code) => device.values(`tournament.${code}.player.`);

/** @type {(code: string, grant: Grant) => void} */
export function saveGrant(code, { token, player, name }) {
  if (player === null) return device.set(`tournament.${code}.organiser`, token);
  device.set(`tournament.${code}.player.${player}`, { token, player, name });
  setTabEntry(code, token);
}

/** @type {(code: string, token: string) => void} */
export function forgetEntry(code, token) {
  for (const { player } of savedEntries(code).filter((entry) => entry.token === token))
    device.remove(`tournament.${code}.player.${player}`);
  setTabEntry(code, null);
}

/** @type {(code: string) => string | null} The token with which this tab plays. */
export const tabEntry = (code) => tab.get(`tournament.${code}.token`);

/** @type {(code: string, token: string | null) => void} */
export const setTabEntry = (code, token) => tab.set(`tournament.${code}.token`, token);

/** @type {(code: string) => string} Where this tab last showed the standings. */
export const standingsPath = (code) => tab.get(`tournament.${code}.path`) ?? `/t/${code}`;

/** @type {(code: string, path: string) => void} */
export const setStandingsPath = (code, path) => tab.set(`tournament.${code}.path`, path);

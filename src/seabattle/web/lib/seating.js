// Gets a seat, by joining or with a pass. The answer may be lost on its way back, so each request
// has a key that gets the same seat again. It is kept until the seat has been saved.

import { api, Refusal } from "./api.js";
import { randomHex } from "./codes.js";
import { setMuted } from "./mutes.js";
import { savedSeats, setTabToken } from "./seats.js";
import { device } from "./storage.js";

/** @param {unknown} error */
export const isFull = (error) => error instanceof Refusal && error.code === "game_full";

/** @param {string} game */
export const joinIsUnanswered = (game) => device.get(`game.${game}.join`) !== null;

/** @type {(game: string, name: string, signal: AbortSignal) => Promise<string>} */
export async function join(game, name, signal) {
  const joined = savedSeats(game).find(({ seat }) => seat === 1); // by another tab
  if (joined) return joined.token;
  return takeSeat(game, "join", (key) => api.join(game, { name, key }, signal));
}

/** @type {(game: string, pass: string, signal: AbortSignal) => Promise<string>} */
export function usePass(game, pass, signal) {
  return takeSeat(game, "resume", (key) => api.usePass(game, { pass, key }, signal));
}

/**
 * @param {string} game
 * @param {string} way
 * @param {(key: string) => Promise<{token: string, muted?: boolean}>} ask
 */
async function takeSeat(game, way, ask) {
  const stored = `game.${game}.${way}`;
  const key = device.get(stored) ?? randomHex(16);
  device.set(stored, key);
  const { token, muted } = await ask(key).catch((error) => {
    if (isFull(error)) device.remove(stored);
    throw error;
  });
  setTabToken(game, token);
  if (muted) setMuted(token, true);
  return token;
}

/** @param {View} view Of a seat that has been saved. */
export function forgetKeys({ game, you }) {
  device.remove(`game.${game}.resume`);
  if (you === 1) device.remove(`game.${game}.join`);
}

// The profile: a secret that this browser keeps, and the games that belong to it.

import { api } from "./api.js";
import { randomHex } from "./codes.js";
import { isRunning, savedSeats } from "./seats.js";
import { device } from "./storage.js";

/** Stands before a profile's pass, as a game's code does before a seat's. No game's has an O. */
export const PROFILE_CODE = "PROGRESS";

const FORMAT = 1;
const MOST_AT_ONCE = 50;

/** @type {Set<string>} Asked about again only after a reload: the server may have changed. */
const refused = new Set();
let taking = Promise.resolve();

/** Read afresh each time, so that if two tabs make one at once, both go on with the same. */
export function profileSecret() {
  const { secret } = device.get("profile") ?? {};
  if (typeof secret === "string" && /^[\w-]{22,100}$/.test(secret)) return secret;
  const made = randomHex(24);
  device.set("profile", { format: FORMAT, secret: made });
  return made;
}

/** A game's mark names the secret, so a game that went to a replaced one is offered again. */
const currentMark = () => profileSecret().slice(0, 8);

/** @param {string} game */
const markKey = (game) => `game.${game}.profile`;

/** Gives the profile the games that it lacks. It never fails: what is left waits for next time. */
export function takeGames() {
  taking = taking.then(offerGames).catch(() => {});
  return taking;
}

async function offerGames() {
  const seats = newSeats();
  while (seats.length) {
    const games = seats.splice(0, MOST_AT_ONCE).map(({ game, token }) => ({ game, token }));
    const mark = currentMark();
    const { taken } = await api.takeGames(games);
    for (const { game } of games) {
      if (taken.includes(game)) device.set(markKey(game), mark);
      else refused.add(game);
    }
  }
}

/** A friend's game waits for its end, since another tab may yet take the other seat. */
function newSeats() {
  const seats = savedSeats();
  return seats
    .filter((saved) => !saved.firstPlayer && !saved.missing && (saved.level || !isRunning(saved)))
    .filter(({ game }) => !refused.has(game) && device.get(markKey(game)) !== currentMark())
    .filter(({ game, seat }) => !seats.some((other) => other.game === game && other.seat !== seat));
}

/** Marks every game first, so that none comes back even if the answer is lost. */
export async function deleteProfile() {
  await taking;
  for (const { game } of savedSeats()) device.set(markKey(game), currentMark());
  await api.deleteProfile();
}

// Opens a seat on another device. The link holds a pass that works once, never the token.

import { api } from "../../lib/api.js";
import { t } from "../../lib/language.js";
import { isMuted } from "../../lib/mutes.js";
import { savedSeats } from "../../lib/seats.js";
import { device } from "../../lib/storage.js";
import { openPassDialog } from "./pass-dialog.js";

/**
 * @param {string} game
 * @param {string} token
 */
export function openOtherDevice(game, token) {
  const unplaced = savedSeats(game).some((saved) => saved.token === token && saved.unplaced);
  openPassDialog({
    path: `/g/${game}`,
    code: game,
    words: {
      title: t("device.title"),
      link: t("device.link"),
      secret: t("device.secret"),
      used: t("pass.used"),
      first: unplaced ? t("device.ready_first") : undefined,
    },
    currentPass: () => currentPass(game, token),
    stateOf: (pass) => api.passState(game, token, pass),
  });
}

/**
 * The seat's last pass if it will still do, since a new one would cancel it.
 * @type {(game: string, token: string) => Promise<{pass: string, replaces: boolean}>}
 */
async function currentPass(game, token) {
  const key = `game.${game}.pass.${token}`;
  const [last, muted] = [device.get(key), isMuted(token)];
  const works = last !== null && (await api.passState(game, token, last.pass)).state === "unused";
  if (works && last.muted === muted) return { pass: last.pass, replaces: false };
  const { pass } = await api.makePass(game, token, muted);
  device.set(key, { pass, muted });
  return { pass, replaces: works };
}

// Carries a player's place, or the organiser's right, to another device.

import { openPassDialog } from "../game/ui/pass-dialog.js";
import { api } from "../lib/api.js";
import { t } from "../lib/language.js";
import { device } from "../lib/storage.js";
import { organiserToken } from "../lib/tournaments.js";

/**
 * @param {string} code
 * @param {string | null} token
 * @param {{player: number, name: string}} [other] The player for whom the organiser makes it.
 */
export function openPass(code, token, other) {
  const key = `tournament.${code}.pass.${other?.player ?? token}`;
  const stateOf = (/** @type {string} */ pass) => api.tournamentPassState(code, token, pass);
  let secret = token === organiserToken(code) ? t("tournament.right_secret") : t("device.secret");
  if (other) secret = t("tournament.pass_secret", { name: other.name });

  /** The last pass if it will still do, since a new one would cancel it. */
  async function currentPass() {
    const last = device.get(key);
    if (last && (await stateOf(last)).state === "unused") return { pass: last, replaces: false };
    const { pass } = await api.makeTournamentPass(code, token, other?.player);
    device.set(key, pass);
    return { pass, replaces: false };
  }

  const [title, link, used] = [
    t("tournament.other_device"),
    t("tools.link"),
    t("tournament.pass_used"),
  ];
  openPassDialog({
    path: `/t/${code}`,
    code,
    words: { title, link, secret, used },
    currentPass,
    stateOf,
  });
}

// Opens a seat on another device. The link holds a pass that works once, never the token.

import { api, messageOf } from "../../lib/api.js";
import { grouped } from "../../lib/codes.js";
import { openDialog } from "../../lib/dialog.js";
import { button, errorLine, fill, h, setText } from "../../lib/dom.js";
import { sentences, t } from "../../lib/language.js";
import { isMuted } from "../../lib/mutes.js";
import { savedSeats } from "../../lib/seats.js";
import { linkField, qrCode } from "../../lib/share.js";
import { device } from "../../lib/storage.js";
import { reachNote } from "./invitation.js";

const POLL_MS = 1500;

/**
 * @param {string} game
 * @param {string} token
 */
export function openOtherDevice(game, token) {
  const body = h("div.stack.carry");
  const dialog = openDialog(t("device.title"), body);
  const advice = h("span", t("device.secret"));

  async function show() {
    try {
      const { invite } = await api.serverInfo();
      const { pass, replaces } = await currentPass(game, token);
      fill(
        body,
        replaces && h("p.small", t("device.new_pass")),
        savedSeats(game).some((saved) => saved.token === token && saved.unplaced) &&
          h("p.small", t("device.ready_first")),
        ...waysToCarry(invite, t("device.link"), `/g/${game}#pass=${pass}`, game + pass, advice),
      );
      watch(pass);
    } catch (error) {
      fill(body, errorLine(messageOf(error)));
    }
  }

  /** @param {string} pass */
  async function watch(pass) {
    const now = dialog.open && (await api.passState(game, token, pass).catch(() => null));
    if (now && now.state !== "unused")
      return fill(
        body,
        h("p", { role: "status" }, t(`pass.${now.state}`)),
        button(t("device.another"), show),
      );
    const minutes = now && Math.ceil(now.seconds / 60);
    if (minutes) setText(advice, sentences(t("device.lifetime", { minutes }), t("device.secret")));
    if (dialog.open) setTimeout(watch, POLL_MS, pass);
  }

  show();
}

/**
 * A pass as a QR code, a link and a code to type.
 * @type {(invite: Invite, label: string, path: string, code: string, advice: Child) => Child[]}
 */
export function waysToCarry(invite, label, path, code, advice) {
  return [
    qrCode(invite.base + path),
    linkField(label, invite.base + path),
    h("p.small", t("device.or_type", { address: invite.base })),
    h("p.game-code", grouped(code)),
    h("p.soft.small", advice),
    reachNote(invite),
  ];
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

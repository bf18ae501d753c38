// Opens a seat on another device. The link holds a pass that works once, never the token.

import { api, messageOf } from "../../lib/api.js";
import { grouped } from "../../lib/codes.js";
import { openDialog } from "../../lib/dialog.js";
import { button, errorLine, fill, h, setText } from "../../lib/dom.js";
import { isMuted } from "../../lib/mutes.js";
import { savedSeats } from "../../lib/seats.js";
import { linkField, qrCode } from "../../lib/share.js";
import { device } from "../../lib/storage.js";
import { counted } from "../../lib/words.js";
import { reachNote } from "./invitation.js";

const POLL_MS = 1500;
const ENDS = {
  used: "The pass has been used. Both devices now hold your seat.",
  replaced: "This pass no longer works, because a newer one was made.",
  expired: "This pass has expired.",
};

/**
 * @param {string} game
 * @param {string} token
 */
export function openOtherDevice(game, token) {
  const body = h("div.stack.carry");
  const dialog = openDialog("Play on another device", body);
  const lifetime = h("span");

  async function show() {
    try {
      const { invite } = await api.serverInfo();
      const { pass, replaces } = await currentPass(game, token);
      const link = `${invite.base}/g/${game}#pass=${pass}`;
      fill(
        body,
        replaces && h("p.small", "This is a new pass. Your last one no longer works."),
        savedSeats(game).some((saved) => saved.token === token && saved.unplaced) &&
          h("p.small", "To take your fleet along as you have placed it, press Ready first."),
        qrCode(link),
        linkField("Link to your seat", link),
        h("p.small", `Or open ${invite.base} there, and type this as the game code:`),
        h("p.game-code", grouped(game + pass)),
        h("p.soft.small", lifetime, "Whoever uses it sees your fleet, so keep it to yourself."),
        reachNote(invite),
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
        h("p", { role: "status" }, ENDS[now.state]),
        button("Make a new pass", show),
      );
    const minutes = now && counted(Math.ceil(now.seconds / 60), "minute");
    if (minutes) setText(lifetime, `It works once, within ${minutes}. `);
    if (dialog.open) setTimeout(watch, POLL_MS, pass);
  }

  show();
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

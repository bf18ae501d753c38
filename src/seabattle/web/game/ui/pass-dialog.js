// Shows a pass as a QR code, a link and a code to type, for as long as it works.

import { api, messageOf } from "../../lib/api.js";
import { grouped } from "../../lib/codes.js";
import { openDialog } from "../../lib/dialog.js";
import { button, errorLine, fill, h, setText } from "../../lib/dom.js";
import { sentences, t } from "../../lib/language.js";
import { linkField, qrCode } from "../../lib/share.js";
import { reachNote } from "./invitation.js";

/**
 * @typedef {object} Carried What the pass takes to another device.
 * @property {string} path Its link's, before the pass.
 * @property {string} code What is typed before the pass.
 * @property {{title: string, link: string, secret: string, used: string, first?: string}} words
 * @property {() => Promise<{pass: string, replaces: boolean}>} currentPass
 * @property {(pass: string) => Promise<PassState>} stateOf
 */

const POLL_MS = 1500;

/** @param {Carried} carried */
export function openPassDialog({ path, code, words, currentPass, stateOf }) {
  const body = h("div.stack.carry");
  const dialog = openDialog(words.title, body);
  const advice = h("p.soft.small", words.secret);

  async function show() {
    try {
      const { invite } = await api.serverInfo();
      const { pass, replaces } = await currentPass();
      const link = `${invite.base}${path}#pass=${pass}`;
      fill(
        body,
        replaces && h("p.small", t("device.new_pass")),
        words.first && h("p.small", words.first),
        qrCode(link),
        linkField(words.link, link),
        h("p.small", t("device.or_type", { address: invite.base })),
        h("p.game-code", grouped(code + pass)),
        advice,
        reachNote(invite),
      );
      watch(pass);
    } catch (error) {
      fill(body, errorLine(messageOf(error)));
    }
  }

  /** @param {string} pass */
  async function watch(pass) {
    const now = dialog.open && (await stateOf(pass).catch(() => null));
    if (now && now.state !== "unused")
      return fill(
        body,
        h("p", { role: "status" }, now.state === "used" ? words.used : t(`pass.${now.state}`)),
        button(t("device.another"), show),
      );
    const minutes = now && Math.ceil(now.seconds / 60);
    if (minutes) setText(advice, sentences(t("device.lifetime", { minutes }), words.secret));
    if (dialog.open) setTimeout(watch, POLL_MS, pass);
  }

  show();
  return dialog;
}

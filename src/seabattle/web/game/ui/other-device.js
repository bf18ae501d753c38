// Opens a seat on another device. The link holds a pass that works once, never the token.

import { api, messageOf } from "../../lib/api.js";
import { grouped } from "../../lib/codes.js";
import { openDialog } from "../../lib/dialog.js";
import { errorLine, fill, h } from "../../lib/dom.js";
import { linkField, qrCode } from "../../lib/share.js";
import { duration } from "../../lib/words.js";
import { reachNote } from "./invitation.js";

/**
 * @param {string} game
 * @param {string} token
 */
export async function openOtherDevice(game, token) {
  const body = h("div.stack.carry");
  openDialog("Play on another device", body);
  try {
    const { invite } = await api.serverInfo();
    const { pass, seconds } = await api.makePass(game, token);
    const link = `${invite.base}/g/${game}#pass=${pass}`;
    fill(
      body,
      qrCode(link),
      linkField("Link to your seat", link),
      h("p.small", `Or open ${invite.base} there, and type this as the game code:`),
      h("p.game-code", grouped(game + pass)),
      h(
        "p.soft.small",
        `It works once, within ${duration(Math.round(seconds))}. `,
        "Whoever uses it sees your fleet, so keep it to yourself.",
      ),
      reachNote(invite),
    );
  } catch (error) {
    fill(body, errorLine(messageOf(error)));
  }
}

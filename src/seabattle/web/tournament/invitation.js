// The code and the QR code, large enough to read from the back of a classroom.

import { reachNote } from "../game/ui/invitation.js";
import { grouped } from "../lib/codes.js";
import { fill, h } from "../lib/dom.js";
import { rich, t } from "../lib/language.js";
import { linkField, qrCode } from "../lib/share.js";
import { sharingControls } from "../sharing/controls.js";

/** @type {(visit: Readonly<Visit>, signal: AbortSignal) => {element: HTMLElement, render: () => void}} */
export function invitation(visit, signal) {
  const { info, organiser, token } = visit;
  const code = visit.view.tournament;
  const ways = h("div.t-ways");
  const extras = h("div.stack.t-extras");
  const sharing =
    organiser && info.caller === "host" && sharingControls(signal, t("sharing.start"));
  const element = h("section.card.t-invitation", ways, h("div.stack.t-extras", extras, sharing));
  let drawn = "";

  function render() {
    const { invite } = info;
    element.hidden = Boolean(visit.view.closed || (token && !organiser));
    if (element.hidden || drawn === invite.base) return;
    drawn = invite.base;
    const link = `${invite.base}/t/${code}`;
    const address = h("code.t-address", invite.base.replace(/^http:\/\//, ""));
    const words = h("p", ...rich("tournament.how_to_join", { address }));
    fill(ways, qrCode(link), h("div", words, h("p.game-code", grouped(code))));
    if (organiser) fill(extras, linkField(t("invite.link"), link), reachNote(invite, `/t/${code}`));
  }

  return { element, render };
}

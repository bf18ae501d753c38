// The opponent's side of the screen before the battle: the invitation, and then their progress.

import { grouped } from "../../lib/codes.js";
import { fill, h } from "../../lib/dom.js";
import { rich, t } from "../../lib/language.js";
import { linkField, qrCode } from "../../lib/share.js";
import { rulesTitle } from "../../lib/words.js";
import { sharingControls } from "../../sharing/controls.js";
import { isStarting } from "../../sharing/status.js";
import { fleetList } from "./fleet-list.js";
import { rulesList } from "./rules-list.js";

/**
 * Says how far a link reaches, unless it reaches everywhere.
 * @param {Invite} invite
 * @param {string} [path] With it, the link is offered at the server's other addresses too.
 */
export function reachNote({ reach, others, tailscale }, path) {
  if (reach === "internet") return null;
  const local = reach === "computer";
  const advice = local
    ? rich("invite.local_advice", { command: h("code", "seabattle serve --host 0.0.0.0") })
    : [t("invite.elsewhere")];
  const alternatives = (path ? others : [])
    .filter((base) => base !== tailscale)
    .map((base) => h("p", ...rich("invite.or_try", { link: h("code", base + path) })));
  return h(
    "details.reach.small",
    h("summary", local ? t("invite.computer_only") : t("invite.network_only")),
    h("p", ...advice),
    ...alternatives,
  );
}

/**
 * @param {string} game
 * @param {Invite} invite
 */
function waysToInvite(game, invite) {
  const path = `/g/${game}`;
  const link = invite.base + path;
  const byCode = h("div", h("p.soft.small", t("invite.code")), h("p.game-code", grouped(game)));
  return [
    linkField(t("invite.link"), link),
    h("div.invitation-ways", qrCode(link), byCode),
    reachNote(invite, path),
    invite.tailscale && h("p.soft.small", t("invite.tailscale")),
    invite.tailscale && linkField(t("invite.tailscale_link"), invite.tailscale + path),
  ];
}

/**
 * @param {Readonly<State>} state
 * @param {AbortSignal} signal
 */
export function invitationCard(state, signal) {
  const heading = h("h2");
  const ways = h("div.invitation-link");
  const controls = state.info.caller === "host" && sharingControls(signal);
  let drawn = "";

  function render() {
    const { view, info, sharing } = state;
    const waiting = Boolean(sharing && isStarting(sharing)); // so the present link must not be sent
    const send = sharing?.state === "failed" ? t("invite.same_network") : t("invite.send");
    const drawing = JSON.stringify([waiting, send, info.invite]);
    if (drawing === drawn || !view.players.includes(null)) return;
    drawn = drawing;
    fill(heading, waiting ? t("invite.getting") : send);
    ways.hidden = waiting;
    fill(ways, ...(waiting ? [] : waysToInvite(view.game, info.invite)));
  }

  return { element: h("div.card.invitation", heading, ways, controls), render };
}

/**
 * The rules, to read while the fleets are placed.
 * @param {View} view
 */
export function rulesCard(view) {
  return h(
    "div.card.briefing",
    { tabindex: 0 }, // it may scroll
    h("h2", rulesTitle(view)),
    fleetList(view.rules, t("fleet.the")).element,
    rulesList(view),
  );
}

// The opponent's side of the screen before the battle: the invitation, and then their progress.

import { grouped } from "../../lib/codes.js";
import { fill, h } from "../../lib/dom.js";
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
    ? [
        "The server listens on this computer alone, or has no network. Connect to one, and run ",
        h("code", "seabattle serve --host 0.0.0.0"),
        ".",
      ]
    : ["For someone elsewhere, sharing can be turned on at the computer that runs Seabattle."];
  const alternatives = (path ? others : [])
    .filter((base) => base !== tailscale)
    .map((base) => h("p", "Or try ", h("code", base + path)));
  return h(
    "details.reach.small",
    h("summary", `The link works on ${local ? "this computer" : "the same network"} only`),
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
  const byCode = h(
    "div",
    h("p.soft.small", "Or read out the game code"),
    h("p.game-code", grouped(game)),
  );
  return [
    linkField("Invite link", link),
    h("div.invitation-ways", qrCode(link), byCode),
    reachNote(invite, path),
    invite.tailscale && h("p.soft.small", "Or, on your Tailscale network:"),
    invite.tailscale && linkField("Tailscale link", invite.tailscale + path),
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
    const send =
      sharing?.state === "failed" ? "For a friend on this network" : "Send this link to a friend";
    const drawing = JSON.stringify([waiting, send, info.invite]);
    if (drawing === drawn || !view.players.includes(null)) return;
    drawn = drawing;
    fill(heading, waiting ? "Getting a link that works anywhere" : send);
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
    h("h2", rulesTitle(view)),
    fleetList(view.rules, "The fleet").element,
    rulesList(view),
  );
}

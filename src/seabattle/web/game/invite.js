// The opponent's side of the screen before the battle: the invitation, and then their progress.

import { grouped } from "../lib/codes.js";
import { h } from "../lib/dom.js";
import { linkField, qrCode } from "../lib/share.js";
import { describeRules, rulesTitle } from "../lib/words.js";
import { fleetList } from "./fleet-list.js";

/** @import { ServerInfo, View } from "../lib/protocol.js" */

/**
 * Says how far a link reaches, unless it reaches everywhere.
 * @param {ServerInfo["invite"]} invite
 * @param {string} [path] With it, the link is offered at the server's other addresses too.
 */
export function reachNote({ reach, others }, path) {
  if (reach === "internet") return null;
  const local = reach === "computer";
  const advice = local
    ? [
        "The server listens on this computer alone, or has no network. Connect to one, and run ",
        h("code", {}, "seabattle serve --host 0.0.0.0"),
        ".",
      ]
    : [
        "For someone elsewhere, join one private network with a tool such as Tailscale, open a ",
        "tunnel to this server and use its address, or run Seabattle on a public server.",
      ];
  const alternatives = path
    ? others.map((base) => h("p", {}, "Or try ", h("code", {}, base + path)))
    : [];
  return h(
    "details",
    { class: "reach small" },
    h("summary", {}, `The link works on ${local ? "this computer" : "the same network"} only`),
    h("p", {}, ...advice),
    ...alternatives,
  );
}

/**
 * @param {string} game
 * @param {ServerInfo["invite"]} invite
 */
export function invitation(game, invite) {
  const link = `${invite.base}/g/${game}`;
  const byCode = h(
    "div",
    {},
    h("p", { class: "soft small" }, "Or read out the game code"),
    h("p", { class: "game-code" }, grouped(game)),
  );
  return h(
    "div",
    { class: "card invitation" },
    h("h2", {}, "Send this link to a friend"),
    linkField("Invite link", link),
    h("div", { class: "invitation-ways" }, qrCode(link), byCode),
    reachNote(invite, `/g/${game}`),
  );
}

/** @param {View} view */
export function rulesList({ rules, clock }) {
  const items = describeRules(rules, clock).map((sentence) => h("li", {}, sentence));
  return h("ul", { class: "rules-list" }, ...items);
}

/**
 * The rules, to read while the fleets are placed.
 * @param {View} view
 */
export function briefing(view) {
  return h(
    "div",
    { class: "card briefing" },
    h("h2", {}, rulesTitle(view.rules)),
    fleetList(view.rules, "The fleet").element,
    rulesList(view),
  );
}

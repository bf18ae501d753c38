// The host's dialog: sharing on or off, and in a game the link that puts the friend back.

import { api, messageOf } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { linkField } from "../lib/share.js";
import { counted } from "../lib/words.js";
import { sharingControls } from "./controls.js";
import { watchSharing } from "./status.js";

/** @import { View } from "../lib/protocol.js" */

/**
 * @param {{view: View, watchers: Set<() => void>}} [game] A game that is on the screen. Its
 *   `watchers` are called after each new view.
 */
export function openSharing(game) {
  const open = new AbortController();
  const links = game ? [0, 1].map((seat) => returnLink(game, seat, open.signal)) : [];
  const controls = sharingControls(open.signal, "Share over the internet");
  openDialog("Sharing", controls, ...links).addEventListener("close", () => open.abort());
}

/**
 * A badge for the top bar, there whenever sharing is not off.
 * @param {AbortSignal} signal
 */
export function sharingShortcut(signal) {
  const shortcut = button("", () => openSharing(), { class: "badge", hidden: true });
  watchSharing(({ state }) => {
    shortcut.hidden = state === "off";
    fill(shortcut, { on: "Shared", failed: "Sharing failed" }[String(state)] ?? "Connecting…");
  }, signal);
  return shortcut;
}

/**
 * @param {{view: View, watchers: Set<() => void>}} game
 * @param {number} seat
 * @param {AbortSignal} signal
 */
function returnLink(game, seat, signal) {
  const section = h("section", { class: "stack return-link", "aria-live": "polite" });
  /** @type {string | null} */
  let address = null;
  let shown = "";
  let wasAway = false;

  /** @param {string} name */
  async function make(name) {
    const wanted = shown;
    try {
      const { link, seconds } = await api.returnLink(game.view.game, seat);
      if (shown !== wanted) return;
      fill(
        section,
        h("h3", {}, `Send ${name} this link`),
        linkField("Return link", link),
        h(
          "p",
          { class: "soft small" },
          `It puts ${name} back in their seat. It works once, within `,
          `${counted(Math.round(seconds / 86_400), "day")}, and you are both told when it is used. `,
          "Don't open it yourself.",
        ),
      );
    } catch (error) {
      if (shown !== wanted) return;
      const again = button("Try again", () => make(name));
      fill(section, h("p", { class: "problem small" }, messageOf(error)), again);
    }
  }

  function draw() {
    const { players, you, outcome } = game.view;
    const player = players[seat];
    const now = JSON.stringify([address, player?.present, player?.cut_off, outcome !== null]);
    if (now === shown) return;
    shown = now;
    fill(section);
    if (!player?.tunnel || seat === you || outcome) return;
    const { name } = player;
    if (player.present) {
      if (wasAway) fill(section, h("p", {}, `${name} is back.`));
      return;
    }
    wasAway = true;
    if (!address) fill(section, h("p", {}, `${name} can't reach the game until it is shared.`));
    else if (player.cut_off) make(name);
    else {
      const offer = button(`Make a link to ${name}'s seat`, () => make(name));
      fill(section, h("p", {}, `${name}'s link works. If they have lost their seat:`), offer);
    }
  }

  game.watchers.add(draw);
  signal.addEventListener("abort", () => game.watchers.delete(draw));
  watchSharing((status) => {
    address = status.address;
    draw();
  }, signal);
  return section;
}

// The host's sharing dialog within a game, where it has the link that puts a friend back.

import { api, messageOf } from "../../lib/api.js";
import { button, fill, h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { linkField } from "../../lib/share.js";
import { openSharing } from "../../sharing/dialog.js";

/** @param {Readonly<State>} state */
export function sharingDialog(state) {
  /** @type {ReturnType<typeof returnLink>[]} Empty while the dialog is closed. */
  let links = [];

  function open() {
    links = [0, 1].map((seat) => returnLink(state, seat));
    openSharing(...links.map((link) => link.element)).addEventListener("close", () => (links = []));
    render();
  }

  function render() {
    if (state.sharing) for (const link of links) link.render();
  }

  return { open, render };
}

/** @type {(state: Readonly<State>, seat: number) => {element: HTMLElement, render: () => void}} */
function returnLink(state, seat) {
  const element = h("section.stack.return-link", { "aria-live": "polite" });
  let shown = "";
  let wasAway = false;

  /** @param {string} name */
  async function makeLink(name) {
    const wanted = shown;
    try {
      const { link, seconds } = await api.returnLink(state.view.game, seat);
      if (shown !== wanted) return;
      fill(
        element,
        h("h3", t("return.send", { name })),
        linkField(t("return.link"), link),
        h("p.soft.small", t("return.explained", { name, days: Math.round(seconds / 86_400) })),
      );
    } catch (error) {
      if (shown !== wanted) return;
      const again = button(t("action.try_again"), () => makeLink(name));
      fill(element, h("p.problem.small", messageOf(error)), again);
    }
  }

  function render() {
    const address = state.sharing?.address;
    const { players, you, outcome } = state.view;
    const player = players[seat];
    const now = JSON.stringify([address, player?.present, player?.cut_off, outcome !== null]);
    if (now === shown) return;
    shown = now;
    fill(element);
    if (!player?.tunnel || seat === you || outcome) return;
    const { name } = player;
    if (player.present) {
      if (wasAway) fill(element, h("p", t("note.back", { name })));
      return;
    }
    wasAway = true;
    if (!address) fill(element, h("p", t("return.unshared", { name })));
    else if (player.cut_off) makeLink(name);
    else {
      const offer = button(t("return.make", { name }), () => makeLink(name));
      fill(element, h("p", t("return.works", { name })), offer);
    }
  }

  return { element, render };
}

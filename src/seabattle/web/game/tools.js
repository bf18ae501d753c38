// A game's part of the top bar: the series, the spectators, the rules and resigning.

import { askToConfirm, openDialog } from "../lib/dialog.js";
import { button, fill, h, setText } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { notificationSwitch } from "../lib/notifications.js";
import { linkField } from "../lib/share.js";
import { rulesTitle } from "../lib/words.js";
import { openSharing } from "../sharing/dialog.js";
import { openOtherDevice } from "./other-device.js";
import { rulesList } from "./rules-list.js";
import { sealList } from "./seals.js";
import { nameOrYou, nearSeat, opponentOf } from "./view.js";

/** @import { View } from "../lib/protocol.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function gameTools(session) {
  const series = h("p", { class: "series" });
  const watchers = h("span");
  const watching = h(
    "p",
    { class: "watching soft small" },
    icon("eye"),
    watchers,
    h("span", { class: "wide-only" }, " watching"),
  );
  const about = iconButton("rules", "About this game", () => describe(session));
  const carry = iconButton("phone", "Play on another device", () =>
    openOtherDevice(session.view.game, session.token ?? ""),
  );
  const resign = button(
    [icon("flag"), h("span", { class: "wide-only" }, "Resign")],
    async () => {
      const sure = await askToConfirm("Resign this game?", "Your opponent will win it.", "Resign");
      if (sure) session.send({ type: "resign" });
    },
    { class: "button quiet" },
  );

  /** @param {View} view */
  function show(view) {
    const [near, far] = [nearSeat(view), 1 - nearSeat(view)];
    series.hidden = !view.previous;
    fill(
      series,
      h("span", { class: "visually-hidden" }, "Series: "),
      h("span", { class: "wide-only" }, nameOrYou(view, near)),
      h("strong", {}, ` ${view.series[near]}–${view.series[far]} `),
      h("span", { class: "wide-only" }, nameOrYou(view, far)),
    );
    watching.hidden = !view.spectators;
    setText(watchers, String(view.spectators));
    carry.hidden = view.you === null || view.phase === "over";
    resign.hidden = !opponentOf(view) || view.phase === "over";
  }

  return {
    element: h("div", { class: "game-tools" }, series, watching, resign, about, carry),
    show,
  };
}

/** @param {Session} session */
function describe(session) {
  const { view, info, seals } = session;
  const full = !view.players.includes(null);
  const friends = !view.players.some((player) => player?.level);
  const share = () => {
    dialog.close();
    openSharing(session);
  };
  const dialog = openDialog(
    rulesTitle(view.rules),
    rulesList(view),
    friends && view.you !== null && notificationSwitch(),
    info.caller === "host" && button([icon("globe"), "Sharing"], share, { class: "text-button" }),
    full && h("h3", {}, "Others can watch"),
    full && linkField("Link to this game", `${info.invite.base}/g/${view.game}`),
    seals.some(Boolean) && h("h3", {}, "Seals"),
    seals.some(Boolean) && sealList(view, seals),
  );
}

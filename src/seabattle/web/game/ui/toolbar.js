// A game's part of the top bar: the series, the spectators, the rules and resigning.

import { askToConfirm, openDialog } from "../../lib/dialog.js";
import { button, h, setText } from "../../lib/dom.js";
import { icon, iconButton } from "../../lib/icons.js";
import { notificationSwitch } from "../../lib/notifications.js";
import { linkField } from "../../lib/share.js";
import { rulesTitle } from "../../lib/words.js";
import { send } from "../state/outbox.js";
import { shownOutcome, shownSeries } from "../state/pacing.js";
import { nameOrYou, nearSeat, opponentOf } from "../view.js";
import { rulesList } from "./rules-list.js";
import { sealList } from "./seal-list.js";

/**
 * @param {Readonly<State>} state
 * @param {Inputs} inputs
 * @param {() => void} openSharing
 */
export function toolbar(state, { update, otherDevice }, openSharing) {
  const [nearName, farName] = [0, 1].map(() => h("bdi.name.wide-only"));
  const score = h("strong");
  const label = h("span.visually-hidden", "Series: ");
  const series = h("p.series", label, nearName, score, farName);
  const watchers = h("span");
  const watching = h(
    "p.watching.soft.small",
    icon("eye"),
    watchers,
    h("span.wide-only", " watching"),
  );
  const about = iconButton("rules", "About this game", () => openAbout(state, openSharing));
  const move = iconButton("phone", "Play on another device", otherDevice);
  const resign = button(
    [icon("flag"), h("span.wide-only", "Resign")],
    async () => {
      const sure = await askToConfirm("Resign this game?", "Your opponent will win it.", "Resign");
      if (sure) update(send, { type: "resign" });
    },
    "button quiet",
  );

  function render() {
    const { view } = state;
    const [near, wins, over] = [nearSeat(view), shownSeries(state), shownOutcome(state) !== null];
    series.hidden = !view.previous;
    setText(nearName, nameOrYou(view, near));
    setText(score, ` ${wins[near]}–${wins[1 - near]} `);
    setText(farName, nameOrYou(view, 1 - near));
    watching.hidden = !view.spectators;
    setText(watchers, String(view.spectators));
    move.hidden = view.you === null || over;
    resign.hidden = !opponentOf(view) || over;
  }

  const element = h("div.game-tools", series, watching, resign, about, move);
  return { element, render };
}

/** @type {(state: Readonly<State>, openSharing: () => void) => void} */
function openAbout(state, openSharing) {
  const { view, info, seals } = state;
  const full = !view.players.includes(null);
  const friends = !view.players.some((player) => player?.level);
  const share = () => {
    dialog.close();
    openSharing();
  };
  const dialog = openDialog(
    rulesTitle(view),
    rulesList(view),
    friends && view.you !== null && notificationSwitch(),
    info.caller === "host" && button([icon("globe"), "Sharing"], share, "text-button"),
    full && h("h3", "Others can watch"),
    full && linkField("Link to this game", `${info.invite.base}/g/${view.game}`),
    seals.some(Boolean) && h("h3", "Seals"),
    seals.some(Boolean) && sealList(state),
  );
}

// A game's part of the top bar: the series, the spectators, the rules and resigning.

import { askToConfirm, openDialog } from "../../lib/dialog.js";
import { button, byWidth, fill, h, setText } from "../../lib/dom.js";
import { icon, iconButton } from "../../lib/icons.js";
import { number, t } from "../../lib/language.js";
import { notificationSwitch } from "../../lib/notifications.js";
import { linkField } from "../../lib/share.js";
import { standingsPath } from "../../lib/tournaments.js";
import { rulesTitle } from "../../lib/words.js";
import { send } from "../state/outbox.js";
import { shownOutcome, shownSeries } from "../state/pacing.js";
import { lowerSeat, nameOf, nameOrYou, nearSeat, opponentOf } from "../view.js";
import { rulesList } from "./rules-list.js";
import { sealList } from "./seal-list.js";

/** @param {number} seconds They are known only every other second. */
function roughly(seconds) {
  const minutes = seconds > 55;
  const count = minutes ? Math.round(seconds / 60) : 5 * Math.ceil(seconds / 5);
  return number(count, { style: "unit", unit: minutes ? "minute" : "second" });
}

/**
 * @param {Readonly<State>} state
 * @param {Inputs} inputs
 * @param {() => void} openSharing
 */
export function toolbar(state, { update, otherDevice }, openSharing) {
  const [nearName, farName] = [0, 1].map(() => h("bdi.name.wide-only"));
  const score = h("strong");
  const label = h("span.visually-hidden", t("tools.series"), " ");
  const series = h("p.series", label, nearName, score, farName);
  const roundLeft = h("span");
  const round = h(
    "a.series.soft.small",
    { href: standingsPath(state.view.tournament ?? ""), title: t("tournament.standings") },
    h("span.wide-only", t("tournament.round_left")),
    " ",
    roundLeft,
  );
  const watching = h("p.watching.soft.small");
  let count = 0; // of spectators, as last drawn
  const about = iconButton("rules", t("tools.about"), () => openAbout(state, openSharing));
  const move = iconButton("phone", t("device.title"), otherDevice);
  const resign = button(
    [icon("flag"), h("span.wide-only", t("tools.resign"))],
    async () => {
      const { view } = state;
      const name = nameOf(view, nearSeat(view));
      const question = view.together ? t("tools.resign_as", { name }) : t("tools.resign_question");
      const sure = await askToConfirm(question, t("tools.resign_means"), t("tools.resign"));
      if (sure) update(send, { type: "resign" });
    },
    "button quiet",
  );

  function render() {
    const { view } = state;
    const [near, wins, over] = [lowerSeat(view), shownSeries(state), shownOutcome(state) !== null];
    series.hidden = !view.previous;
    setText(nearName, nameOrYou(view, near));
    setText(score, ` ${wins[near]}–${wins[1 - near]} `);
    setText(farName, nameOrYou(view, 1 - near));
    round.hidden = state.roundLeft === null || over;
    setText(roundLeft, roughly(state.roundLeft ?? 0));
    watching.hidden = !view.spectators;
    if (count !== view.spectators) {
      count = view.spectators;
      fill(watching, icon("eye"), ...byWidth(t("tools.watching", { count }), number(count)));
    }
    move.hidden = view.you === null || over || Boolean(view.together);
    resign.hidden = !opponentOf(view) || over;
  }

  const element = h("div.game-tools", series, round, watching, resign, about, move);
  return { element, render };
}

/** @type {(state: Readonly<State>, openSharing: () => void) => void} */
function openAbout(state, openSharing) {
  const { view, info, seals } = state;
  const full = !view.players.includes(null);
  const friends = !view.together && !view.players.some((player) => player?.level);
  const share = () => {
    dialog.close();
    openSharing();
  };
  const dialog = openDialog(
    rulesTitle(view),
    rulesList(view),
    friends && view.you !== null && notificationSwitch(),
    info.caller === "host" && button([icon("globe"), t("tools.sharing")], share, "text-button"),
    full && h("h3", t("tools.others_watch")),
    full && linkField(t("tools.link"), `${info.invite.base}/g/${view.game}`),
    seals.some(Boolean) && h("h3", t("seals.title")),
    seals.some(Boolean) && sealList(state),
  );
}

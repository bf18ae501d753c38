// The daily fleet's screen: the status line with the score, one sea, and the cards beside it.

import { Board } from "../board/board.js";
import { seaPicture } from "../board/picture.js";
import { victoryTrim } from "../game/ui/celebration.js";
import { fleetList } from "../game/ui/fleet-list.js";
import { cellName } from "../lib/cells.js";
import { fill, h, setText } from "../lib/dom.js";
import { labels, number, t } from "../lib/language.js";
import { shipName } from "../lib/names.js";
import { setTitle, showScreen } from "../shell.js";
import { shotsOf } from "./attempt.js";
import { dailyCards } from "./cards.js";

/** @import { Attempt } from "./attempt.js" */

/**
 * @param {Readonly<Attempt>} attempt
 * @param {Invite} invite
 * @param {(cell: Cell, small: boolean) => void} pick
 * @param {() => void} goToToday
 */
export function dailyScreen(attempt, invite, pick, goToToday) {
  const { rules } = attempt.daily.view;
  /** @type {Board} */
  const board = new Board(rules, t("daily.title"), (cell, how) =>
    pick(cell, board.isTooSmallFor(how)),
  );
  const fleet = fleetList(rules, t("fleet.the"));
  const [heading, detail, fired, par] = [h("h1"), h("p"), h("dd"), h("dd")];
  const status = h(
    "div.status",
    ...victoryTrim(),
    h("div.status-words", { role: "status" }, heading, detail),
    h(
      "dl.daily-score",
      h("div", h("dt", t("daily.shots")), fired),
      h("div", h("dt", t("daily.par")), par),
    ),
  );
  const sea = h("div.sea", board.element, fleet.element);
  const side = h("div.daily-side.stack");
  const element = h("div.daily", status, sea, side);
  let drawn = "";

  function render() {
    const { daily, queued, aimed, online } = attempt;
    const { outcome } = daily.view;
    const shots = shotsOf(daily);
    const [title, line] = outcome ? resultInWords(daily) : headline(attempt);
    setText(heading, title);
    setText(detail, line);
    setText(fired, number(shots.length));
    setText(par, number(daily.par));
    const ended = shots.length <= daily.par ? "won" : "";
    status.dataset.tone = outcome ? ended : online ? "act" : "offline";
    element.classList.toggle("aiming", !outcome);
    const picture = seaPicture(rules, shots, outcome?.fleets[1]);
    board.show({ ...picture, aimed: aimed ? [...queued, aimed] : queued });
    fleet.show(shots);
    // Drawing the same cards again would take the focus off them.
    const drawing = JSON.stringify([daily.day, daily.today, daily.unfinished, daily.results]);
    if (drawing !== drawn) fill(side, ...dailyCards(daily, invite, goToToday));
    drawn = drawing;
  }

  function show() {
    render();
    setTitle(t("daily.title"));
    showScreen(element);
  }

  return { board, render, show };
}

/** @type {(attempt: Attempt) => [title: string, detail: string]} */
function headline({ daily, online, notice, aimed }) {
  const { rules } = daily.view;
  if (!online) return [t("status.reconnecting"), notice || t("status.safe")];
  const aiming = aimed && t("status.aiming", { cells: cellName(rules, aimed) });
  const last = shotsOf(daily).at(-1);
  return [
    t("daily.title"),
    notice || aiming || (last ? shotInWords(rules, last) : t("daily.pick")),
  ];
}

/** @type {(rules: Rules, shot: Shot) => string} */
function shotInWords(rules, { cell, result, ship = "" }) {
  if (result === "sunk") return t("banner.you_sank", { ship: shipName(rules, ship) });
  return labels(cellName(rules, cell), result === "hit" ? t("cell.hit") : t("cell.miss"));
}

/** @type {(daily: Daily) => [title: string, detail: string]} */
function resultInWords(daily) {
  const shots = shotsOf(daily).length;
  const count = Math.abs(shots - daily.par);
  const apart = shots < daily.par ? t("daily.under", { count }) : t("daily.over", { count });
  return [count ? apart : t("daily.level"), t("daily.sank", { shots })];
}

// After the game: each side's accuracy, the seals, and ways to keep the game.

import { api } from "../../lib/api.js";
import { includesCell } from "../../lib/cells.js";
import { openDialog } from "../../lib/dialog.js";
import { button, h, setVars } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { number, sentences, t } from "../../lib/language.js";
import { shortName } from "../../lib/sentence.js";
import { linkField } from "../../lib/share.js";
import { shipsOf } from "../../lib/ships.js";
import { usesInWords, weaponsOf } from "../../lib/words.js";
import { sealHolds } from "../seals.js";
import { isHit, nameOrYou, nearSeat, shotsBy, sideOf } from "../view.js";
import { usesLeft } from "../weapons.js";
import { sealList } from "./seal-list.js";

/** @param {Readonly<State>} state */
export function summaryCard(state) {
  const { view, seals, info } = state;
  const intact = seals.every((seal, seat) => sealHolds(view, seat, seal));
  const verdict = intact ? t("seals.checked") : t("seals.broken");
  const openSeals = () => openDialog(verdict, sealList(state));
  const file = { href: api.recordAddress(view.game), download: `seabattle-${view.game}.json` };
  return h(
    "section.card.debrief",
    view.outcome?.reason === "sunk" &&
      (view.together || view.outcome.winner === view.you) &&
      feat(view, Number(view.outcome.winner)),
    h("h2.eyebrow", t("result.accuracy")),
    ...[nearSeat(view), 1 - nearSeat(view)].flatMap((seat) => [
      accuracy(view, seat),
      extras(view, seat),
    ]),
    (seals.some(Boolean) || !intact) &&
      button([icon("seal"), verdict], openSeals, `text-button ${intact ? "good" : "bad"}`),
    h("a.text-button", file, icon("download"), t("result.download")),
    h("p.soft.small", { "aria-hidden": "true" }, t("result.link")),
    linkField(t("result.link"), `${info.invite.base}/g/${view.game}#result`),
  );
}

/** @type {(view: View, seat: number) => Shot[]} Nobody aims a backfire. */
const aimedShots = ({ log }, seat) => shotsBy(log, seat).filter((shot) => !shot.backfire);

/** @type {(view: View, winner: number) => HTMLElement} */
function feat(view, winner) {
  const shots = aimedShots(view, winner).length;
  const struck = shotsBy(view.log, 1 - winner).map(({ cell }) => cell);
  const afloat = shipsOf(view.rules, view.outcome?.fleets[winner] ?? []).filter(({ cells }) =>
    cells.some((cell) => !includesCell(struck, cell)),
  ).length;
  const words =
    afloat === view.rules.ships.length
      ? t("result.flawless", { shots })
      : t("result.victory", { shots, afloat });
  return h("p.feat", words);
}

/**
 * @param {View} view
 * @param {number} seat
 */
function accuracy(view, seat) {
  const shots = aimedShots(view, seat);
  const hits = shots.filter(isHit).length;
  const share = hits / (shots.length || 1);
  const row = h(
    `p.accuracy.${sideOf(view, seat)}`,
    h("strong", shortName(nameOrYou(view, seat))),
    h("span.soft", " ", t("result.hits", { hits, shots: shots.length }), " "),
    h("strong", shots.length ? number(share, { style: "percent" }) : "–"),
  );
  return setVars(row, { share: `${100 * share}%` });
}

/** @type {(view: View, seat: number) => Child} What weapons and mines did, if anything. */
function extras(view, seat) {
  const { rules, log } = view;
  const used = weaponsOf(rules).flatMap((weapon) => {
    const uses = (rules.weapons?.[weapon] ?? 0) - usesLeft(rules, log, seat, weapon);
    return uses ? usesInWords(weapon, uses) : [];
  });
  const mines = aimedShots(view, seat).filter(({ result }) => result === "mine").length;
  const hurt = shotsBy(log, 1 - seat).filter((shot) => shot.backfire && isHit(shot)).length;
  const words = sentences(
    used.length && t("result.used", { used }),
    mines && t("result.mines", { mines }),
    hurt && t("result.backfires", { hits: hurt }),
  );
  return words && h("p.soft.small", words);
}

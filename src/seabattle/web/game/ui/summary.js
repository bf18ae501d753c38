// After the game: each side's accuracy, the seals, and ways to keep the game.

import { api } from "../../lib/api.js";
import { openDialog } from "../../lib/dialog.js";
import { button, h, setVars } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { shortName } from "../../lib/sentence.js";
import { linkField } from "../../lib/share.js";
import { counted } from "../../lib/words.js";
import { sealHolds } from "../seals.js";
import { isHit, nameOrYou, nearSeat, shipsAfloat, shotsBy, sideOf } from "../view.js";
import { sealList } from "./seal-list.js";

/** @param {Readonly<State>} state */
export function summaryCard(state) {
  const { view, seals, info } = state;
  const intact = seals.every((seal, seat) => sealHolds(view, seat, seal));
  const verdict = intact
    ? "Seals checked: no ship was moved"
    : "A seal does not match its fleet or its answers";
  const openSeals = () => openDialog(verdict, sealList(state));
  const file = { href: api.recordAddress(view.game), download: `seabattle-${view.game}.json` };
  return h(
    "section.card.debrief",
    view.outcome?.reason === "sunk" && view.outcome.winner === view.you && feat(view),
    h("h2.eyebrow", "Accuracy"),
    accuracy(view, nearSeat(view)),
    accuracy(view, 1 - nearSeat(view)),
    (seals.some(Boolean) || !intact) &&
      button([icon("seal"), verdict], openSeals, `text-button ${intact ? "good" : "bad"}`),
    h("a.text-button", file, icon("download"), "Download the record"),
    linkField("Permanent link", `${info.invite.base}/g/${view.game}#result`),
  );
}

/** @param {View} view The winner's. */
function feat(view) {
  const shots = counted(shotsBy(view.log, nearSeat(view)).length, "shot");
  const afloat = shipsAfloat(view.rules, view.log, nearSeat(view));
  const cost =
    afloat === view.rules.ships.length
      ? "without losing a ship"
      : `with ${counted(afloat, "ship")} afloat`;
  return h("p.feat", `Victory in ${shots}, ${cost}.`);
}

/**
 * @param {View} view
 * @param {number} seat
 */
function accuracy(view, seat) {
  const shots = shotsBy(view.log, seat);
  const hits = shots.filter(isHit).length;
  const share = `${Math.round((100 * hits) / (shots.length || 1))}%`;
  const row = h(
    `p.accuracy.${sideOf(view, seat)}`,
    h("strong", shortName(nameOrYou(view, seat))),
    h("span.soft", ` ${counted(hits, "hit")} in ${counted(shots.length, "shot")} `),
    h("strong", shots.length ? share : "–"),
  );
  return setVars(row, { share });
}

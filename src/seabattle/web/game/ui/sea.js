// One player's sea during and after the battle: whose it is, its grid and its fleet.

import { Board } from "../../board/board.js";
import { seaPicture } from "../../board/picture.js";
import { onGrid, sameCell } from "../../lib/cells.js";
import { h } from "../../lib/dom.js";
import { iconButton } from "../../lib/icons.js";
import { t } from "../../lib/language.js";
import { setSentence } from "../../lib/sentence.js";
import { pickCell, sightedCells } from "../state/aiming.js";
import { pointAt, previewedUse } from "../state/arming.js";
import { shownLog, shownOutcome } from "../state/pacing.js";
import { isZoomed, toggleZoom } from "../state/state.js";
import { isYou, lowerSeat, movesBy, nameOf, nearSeat, shotsBy } from "../view.js";
import { reach, reachInWords } from "../weapons.js";
import { emblem } from "./emblem.js";
import { fleetList } from "./fleet-list.js";

/** @type {(view: View, seat: number) => [sea: string, fleet: string]} */
function labelsOf(view, seat) {
  const name = nameOf(view, seat);
  if (isYou(view, seat)) return [t("sea.yours"), t("fleet.yours")];
  if (isYou(view, 1 - seat)) return [t("sea.theirs"), t("fleet.theirs")];
  return [t("sea.named", { name }), t("fleet.named", { name })];
}

/**
 * @param {Readonly<State>} state
 * @param {Inputs} inputs
 * @param {number} seat The sea's owner.
 */
export function seaPanel(state, { update }, seat) {
  const { rules, you } = state.view;
  const [own, target] = [seat === you, seat !== nearSeat(state.view)];
  const [seaLabel, fleetLabel] = labelsOf(state.view, seat);
  const title = h("h2");
  const away = h("span.badge.bad", t("sea.away"));
  const enlarge = iconButton("enlarge", t("sea.enlarge"), () => update(toggleZoom));
  enlarge.classList.add("zoom");
  const list = fleetList(rules, fleetLabel);
  const board = new Board(rules, seaLabel, target ? pick : undefined);
  const head = h("div.sea-head", state.view.together && emblem(seat), title, away, enlarge);
  const element = h("section", head, board.element, list.element);
  let drawn = "";

  function render() {
    const { view } = state;
    const outcome = shownOutcome(state);
    // An upright screen has room for one large sea and one compact.
    const large = view.phase === "placing" || (seat === lowerSeat(view)) === isZoomed(state);
    element.className = `sea ${large ? "large" : "compact"}`;
    enlarge.hidden = large;
    const name = nameOf(view, seat);
    setSentence(title, isYou(view, seat) ? seaLabel : t("sea.named", { name }), view.players);
    away.hidden = own || !view.hurry || view.players[seat]?.present !== false || outcome !== null;

    const fleet = outcome?.fleets[seat] ?? (own ? view.fleet : null);
    const mines = outcome?.mines?.[seat] ?? (own ? view.mines : null);
    const aimed = target ? sightedCells(state) : [];
    const [weapon, use] = target ? [state.armed?.weapon, previewedUse(state)] : [];
    const drawing = JSON.stringify([state.shown, fleet !== null, aimed, weapon, use]);
    if (drawing === drawn) return;
    drawn = drawing;
    const log = shownLog(state);
    board.show({
      ...seaPicture(rules, movesBy(log, 1 - seat), fleet, mines),
      aimed,
      reach: use ? reach(rules, use) : [],
      // On every cell, so that it is there to be read when the keyboard arrives.
      note:
        weapon &&
        ((aim) => ({
          label: t("cell.weapon_on", { weapon, cells: reachInWords(rules, { weapon, aim }) }),
        })),
    });
    list.show(shotsBy(log, 1 - seat), fleet);
  }

  /** @type {(cell: Cell, how: import("../../board/board.js").How) => void} */
  function pick(cell, how) {
    // A finger shows no reach before it lands, and nor does a screen reader's click.
    const unseen = state.armed !== null && (how === "touch" || !isPointed(cell));
    update(pickCell, cell, unseen || board.isTooSmallFor(how));
  }

  /** @param {Cell} cell */
  const isPointed = (cell) => state.pointed !== null && sameCell(state.pointed, cell);

  /** @param {Cell | null} cell */
  function point(cell) {
    if (cell && onGrid(rules, cell)) {
      if (state.armed && !isPointed(cell)) update(pointAt, cell);
    } else if (state.pointed) update(pointAt, null);
  }

  if (target) {
    const { element } = board;
    element.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse") point(board.cellAt(event));
    });
    element.addEventListener("pointerleave", () => point(null));
    element.addEventListener("focusin", () => {
      if (element.querySelector(":focus-visible")) point(board.cursor);
    });
    element.addEventListener("focusout", ({ relatedTarget }) => {
      if (!element.contains(/** @type {Node | null} */ (relatedTarget))) point(null);
    });
  }

  return { element, board, render };
}

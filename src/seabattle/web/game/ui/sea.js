// One player's sea during and after the battle: whose it is, its grid and its fleet.

import { Board } from "../../board/board.js";
import { seaPicture } from "../../board/picture.js";
import { button, h } from "../../lib/dom.js";
import { setSentence } from "../../lib/sentence.js";
import { pickCell, sightedCells } from "../state/aiming.js";
import { shownLog, shownOutcome } from "../state/pacing.js";
import { toggleZoom } from "../state/state.js";
import { nameOf, nearSeat, shotsBy } from "../view.js";
import { fleetList } from "./fleet-list.js";

// Below these sizes, in pixels, a shot is aimed first and then confirmed.
const SMALLEST_CELL = { touch: 27, mouse: 12, keyboard: 0 };

/**
 * @param {Readonly<State>} state
 * @param {Inputs} inputs
 * @param {number} seat The sea's owner.
 */
export function seaPanel(state, { update }, seat) {
  const { rules, you } = state.view;
  const [own, far] = [seat === you, seat !== nearSeat(state.view)];
  const whose = you === null ? `${nameOf(state.view, seat)}'s` : own ? "Your" : "Opponent's";
  const title = h("h2");
  const away = h("span.badge.bad", "away");
  const enlarge = button("Enlarge", () => update(toggleZoom), "text-button zoom");
  const list = fleetList(rules, `${whose} fleet`);
  const board = new Board(rules, `${whose} sea`, (cell, how) => {
    if (far) update(pickCell, cell, board.cellSize < SMALLEST_CELL[how]);
  });
  const head = h("div.sea-head", title, away, enlarge);
  const element = h("section", head, board.element, list.element);
  let drawn = "";

  function render() {
    const { view } = state;
    const outcome = shownOutcome(state);
    // An upright screen has room for one large sea and one compact.
    const large = view.phase === "placing" || far !== state.zoomed;
    element.className = `sea ${large ? "large" : "compact"}`;
    enlarge.hidden = large;
    setSentence(title, own ? "Your sea" : `${nameOf(view, seat)}'s sea`, view.players);
    away.hidden = own || !view.hurry || view.players[seat]?.present !== false || outcome !== null;

    const fleet = outcome?.fleets[seat] ?? (own ? view.fleet : null);
    const aimed = far ? sightedCells(state) : [];
    const drawing = `${state.shown} ${fleet !== null} ${aimed.join(" ")}`;
    if (drawing === drawn) return;
    drawn = drawing;
    const shots = shotsBy(shownLog(state), 1 - seat);
    board.show({ ...seaPicture(rules, shots, fleet), aimed });
    list.show(shots);
  }

  return { element, board, render };
}

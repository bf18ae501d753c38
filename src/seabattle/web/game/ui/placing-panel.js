// Placing a fleet by dragging, by tapping or with the keyboard.

import { ARROWS, Board } from "../../board/board.js";
import { offset, sameCell } from "../../lib/cells.js";
import { button, h, setText } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { sentences, t } from "../../lib/language.js";
import { drawnOutline, hasMirrorImage } from "../../lib/shapes.js";
import { placementErrors } from "../placement.js";
import * as placing from "../state/placing.js";

// A tap that trembles across a grid line is still a tap.
const SHORTEST_DRAG_PX = 6;

/**
 * @param {Readonly<State>} state
 * @param {Inputs} inputs
 */
export function placingPanel(state, { update, shuffle }) {
  const { rules } = state.view;
  const board = new Board(rules, t("sea.yours"), (cell, how) => {
    if (how === "keyboard") update(placing.liftOrDrop, cell);
    else if (!dragged) update(placing.tapCell, cell);
  });
  const line = h("p.placing-line", { role: "status" });
  const ready = button([icon("check"), t("placing.ready")], finish, "button primary");
  const mirrors = rules.ships.some((ship) => hasMirrorImage(drawnOutline(ship)));
  const mirror = button([icon("mirror"), t("placing.mirror")], () => update(placing.mirrorShip));
  const buttons = h(
    "div.placing-buttons",
    { "data-repeats": true, "data-four": mirrors },
    button([icon("shuffle"), t("action.shuffle")], shuffle),
    button([icon("rotate"), t("placing.rotate")], () => update(placing.rotateShip)),
    mirrors && mirror,
    ready,
  );
  const head = h("div.sea-head", h("h2", t("sea.yours")));
  let dragged = false;
  /** @type {State["placing"] | undefined} */
  let drawn;

  function render() {
    if (state.placing === drawn) return;
    const { pieces, selected, lifted, message } = state.placing;
    const errors = placementErrors(rules, pieces);
    const error = errors[selected] ?? errors.find(Boolean);
    const pictures = pieces.map((piece, index) => {
      // Of two that clash, the one being moved is the one in the wrong.
      const wrong = errors[index] && (index === selected || !errors[selected]);
      const held = index !== selected ? undefined : lifted ? "lifted" : "selected";
      return /** @type {const} */ ({ ...piece, look: wrong ? "illegal" : held });
    });
    board.show({
      ships: pictures.filter(({ mine }) => !mine),
      mines: pictures
        .filter(({ mine }) => mine)
        .map(({ cells, look }) => ({ cell: cells[0], look })),
    });
    setText(line, error ?? (message || t("placing.how")));
    line.classList.toggle("problem", Boolean(error));
    ready.setAttribute("aria-disabled", String(Boolean(error)));
    const held = pieces[selected];
    mirror.setAttribute("aria-disabled", String(!held || !hasMirrorImage(held.cells)));
    // The keyboard's cursor follows the piece that it holds, also when that is put back.
    const following = drawn?.lifted && (lifted || held === drawn.lifted);
    if (following && pieces !== drawn?.pieces) board.focus(held.cells[0]);
    drawn = state.placing;
  }

  /** @param {PointerEvent} start */
  function startDrag(start) {
    dragged = false;
    const grip = board.cellAt(start);
    const index = start.button === 0 && start.isPrimary ? placing.pieceAt(state, grip) : -1;
    if (index < 0) return;
    const [row, column] = state.placing.pieces[index].cells[0];
    const listening = new AbortController();
    const { signal } = listening;
    let over = grip;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const now = board.cellAt(event);
      const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
      if (event.pointerId !== start.pointerId || sameCell(now, over)) return;
      if (!dragged && distance < SHORTEST_DRAG_PX) return;
      over = now;
      dragged = true;
      update(placing.dragPiece, index, offset(now, [row - grip[0], column - grip[1]]));
    };
    addEventListener("pointermove", follow, { signal });
    addEventListener("pointerup", () => listening.abort(), { signal });
    addEventListener("pointercancel", () => listening.abort(), { signal });
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { lifted } = state.placing;
    if (event.key.toLowerCase() === "r") update(placing.rotateShip, board.cursor);
    else if (mirrors && event.key.toLowerCase() === "m") update(placing.mirrorShip, board.cursor);
    else if (lifted && ARROWS[event.key]) update(placing.stepPiece, ARROWS[event.key]);
    else if (lifted && event.key === "Escape") update(placing.putBack, lifted);
    else return;
    event.preventDefault();
  }

  async function finish() {
    if (!state.placing.pieces.length) await shuffle();
    update(placing.sendFleet);
  }

  board.element.addEventListener("pointerdown", startDrag);
  board.element.addEventListener("keydown", press, { capture: true });
  board.element.addEventListener("focusin", ({ target }) => {
    const byKeyboard = /** @type {Element} */ (target).matches(":focus-visible");
    const untouched = !state.placing.message;
    const message = mirrors ? t("placing.how_keys_mirror") : t("placing.how_keys");
    if (byKeyboard && untouched) update(placing.setPlacing, { message });
  });
  const advice = adviceFor(rules, mirrors);
  const element = h(
    "section.sea.placing",
    head,
    board.element,
    line,
    buttons,
    advice && h("p.placing-advice", advice),
  );
  return { element, render };
}

/** @type {(rules: Rules, mirrors: boolean) => string} The rules that bear on placing, in brief. */
const adviceFor = ({ format, mines, islands, touching }, mirrors) =>
  sentences(
    mines && t("placing.advice_mines"),
    islands?.length && t("placing.advice_islands"),
    touching === "corners" && t("placing.advice_corners"),
    !touching && format && t("placing.advice_apart"),
    mirrors && t("placing.advice_mirror"),
  );

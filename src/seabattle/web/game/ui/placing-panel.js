// Placing a fleet by dragging, by tapping or with the keyboard.

import { ARROWS, Board } from "../../board/board.js";
import { offset, sameCell } from "../../lib/cells.js";
import { button, h, setText } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { placementErrors } from "../placement.js";
import * as placing from "../state/placing.js";

const HOW_TO_KEYS = "Enter lifts a ship, arrows move it, R rotates it.";
// A tap that trembles across a grid line is still a tap.
const SHORTEST_DRAG_PX = 6;

/**
 * @param {Readonly<State>} state
 * @param {Inputs} inputs
 */
export function placingPanel(state, { update, shuffle }) {
  const { rules } = state.view;
  const board = new Board(rules, "Your sea", (cell, how) => {
    if (how === "keyboard") update(placing.liftOrDrop, cell);
    else if (!dragged) update(placing.tapCell, cell);
  });
  const line = h("p.placing-line", { role: "status" });
  const ready = button([icon("check"), "Ready"], finish, "button primary");
  const buttons = h(
    "div.placing-buttons",
    { "data-repeats": true },
    button([icon("shuffle"), "Shuffle"], shuffle),
    button([icon("rotate"), "Rotate"], () => update(placing.rotateShip)),
    ready,
  );
  const head = h("div.sea-head", h("h2", "Your sea"));
  let dragged = false;
  /** @type {State["placing"] | undefined} */
  let drawn;

  function render() {
    if (state.placing === drawn) return;
    const { ships, selected, lifted, message } = state.placing;
    const errors = placementErrors(rules, ships);
    const error = errors[selected] ?? errors.find(Boolean);
    const pictures = ships.map((ship, index) => {
      // Of two ships that clash, the one being moved is the one in the wrong.
      const wrong = errors[index] && (index === selected || !errors[selected]);
      const held = index !== selected ? undefined : lifted ? "lifted" : "selected";
      return /** @type {const} */ ({ ...ship, look: wrong ? "illegal" : held });
    });
    board.show({ ships: pictures });
    setText(line, error ?? message);
    line.classList.toggle("problem", Boolean(error));
    ready.setAttribute("aria-disabled", String(Boolean(error)));
    // The keyboard's cursor follows the ship that it holds, also when that is put back.
    const following = drawn?.lifted && (lifted || ships[selected] === drawn.lifted);
    if (following && ships !== drawn?.ships) board.focus(ships[selected].cells[0]);
    drawn = state.placing;
  }

  /** @param {PointerEvent} start */
  function startDrag(start) {
    dragged = false;
    const grip = board.cellAt(start);
    const index = start.button === 0 && start.isPrimary ? placing.shipAt(state, grip) : -1;
    if (index < 0) return;
    const [row, column] = state.placing.ships[index].cells[0];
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
      update(placing.dragShip, index, offset(now, [row - grip[0], column - grip[1]]));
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
    else if (lifted && ARROWS[event.key]) update(placing.stepShip, ARROWS[event.key]);
    else if (lifted && event.key === "Escape") update(placing.putBack, lifted);
    else return;
    event.preventDefault();
  }

  async function finish() {
    if (!state.placing.ships.length) await shuffle();
    update(placing.sendFleet);
  }

  board.element.addEventListener("pointerdown", startDrag);
  board.element.addEventListener("keydown", press, { capture: true });
  board.element.addEventListener("focusin", ({ target }) => {
    const byKeyboard = /** @type {Element} */ (target).matches(":focus-visible");
    const untouched = state.placing.message === placing.HOW_TO;
    if (byKeyboard && untouched) update(placing.setPlacing, { message: HOW_TO_KEYS });
  });
  const element = h("section.sea.placing", head, board.element, line, buttons);
  return { element, render };
}

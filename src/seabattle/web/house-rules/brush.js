// Dragging over a board paints its cells. Single taps and keys come from the board itself.

import { includesCell, sameCell } from "../lib/cells.js";
import { lineBetween } from "./drawing.js";

/** @import { Board } from "../board/board.js" */

/**
 * @typedef {object} Canvas
 * @property {Board} board
 * @property {Grid} grid
 * @property {Cell[]} cells Those that are painted.
 */

/**
 * A drag that begins on a painted cell rubs out.
 * @param {HTMLElement} holder The board's parent.
 * @param {(event: PointerEvent) => Canvas | null} begin Null if this pointer may not paint.
 * @param {(stroke: Cell[], adding: boolean) => void} paint
 * @param {() => void} [end]
 */
export function paintByDragging(holder, begin, paint, end) {
  /** @type {Canvas & {start: PointerEvent, last: Cell, adding: boolean} | null} */
  let drag = null;
  let moved = false;

  holder.addEventListener("pointerdown", (start) => {
    const onCell = /** @type {Element} */ (start.target).closest("[role=gridcell]");
    const canvas = onCell && start.isPrimary && start.button === 0 && begin(start);
    if (!canvas) return;
    const last = canvas.board.cellAt(start);
    drag = { ...canvas, start, last, adding: !includesCell(canvas.cells, last) };
    moved = false;
  });

  holder.addEventListener("pointermove", (event) => {
    if (drag?.start.pointerId !== event.pointerId || !event.buttons) return;
    const { board, grid, start, last, adding } = drag;
    const cell = board.cellAt(event);
    // A finger that wobbles over a cell's edge has only tapped.
    const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (sameCell(cell, last) || (!moved && distance < board.cellSize / 2)) return;
    holder.setPointerCapture(event.pointerId);
    [moved, drag.last] = [true, cell];
    paint(lineBetween(grid, last, cell), adding);
  });

  // Chromium would take a quick stroke for a fling, and spend the next tap on stopping it.
  holder.addEventListener("touchmove", (event) => drag && event.preventDefault(), {
    passive: false,
  });

  for (const type of ["pointerup", "pointercancel"]) {
    holder.addEventListener(type, () => {
      if (drag && moved) end?.();
      drag = null;
      setTimeout(() => (moved = false)); // after the click that ends a drag
    });
  }
  holder.addEventListener("click", (event) => moved && event.stopPropagation(), { capture: true });
}

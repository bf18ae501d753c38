// Double clicks on a board, whose cells the page's own guard leaves alone.

import { cellKey } from "../../lib/cells.js";
import { DOUBLE_MS } from "../../lib/presses.js";

/** @type {Change<[Cell]>} */
export function noteClick(state, cell) {
  state.lastClick = { key: cellKey(cell), at: state.now };
}

/** @type {(state: State, cell: Cell) => boolean} */
export const isSecondClick = ({ lastClick, now }, cell) =>
  lastClick.key === cellKey(cell) && now - lastClick.at < DOUBLE_MS;

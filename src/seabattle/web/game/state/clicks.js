// Double clicks on a board, whose cells the page's own guard leaves alone.

import { cellKey } from "../../lib/cells.js";
import { DOUBLE_MS } from "../../lib/presses.js";

/** @typedef {Pick<State, "lastClick" | "now">} Clicks */

/** @type {(state: Clicks, cell: Cell) => void} */
export function noteClick(state, cell) {
  state.lastClick = { key: cellKey(cell), at: state.now };
}

/** @type {(state: Clicks, cell: Cell) => boolean} */
export const isSecondClick = ({ lastClick, now }, cell) =>
  lastClick.key === cellKey(cell) && now - lastClick.at < DOUBLE_MS;

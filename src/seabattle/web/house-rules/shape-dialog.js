// A dialog in which one kind of ship is drawn.

import { Board } from "../board/board.js";
import { includesCell, offset } from "../lib/cells.js";
import { openDialog } from "../lib/dialog.js";
import { button, fill, h, setText } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { berth } from "./berth.js";
import { paintByDragging } from "./brush.js";
import { shipName } from "./draft.js";
import { drawingOf, grown, painted, piecesOf, shipKeys } from "./drawing.js";
import { problemLine, shipTopic } from "./problems.js";

/** @import { Drawing } from "./drawing.js" */

/** @type {[name: string, shape: string[]][]} */
const READY_SHAPES = [
  ["Line", ["XXX"]],
  ["Corner", ["XXX", "X.."]],
  ["Tee", ["XXX", ".X."]],
  ["Zigzag", ["XX.", ".XX"]],
  ["Square", ["XX", "XX"]],
  ["Wings", [".X.", "X.X"]],
];

/**
 * Each stroke changes the ship at once, unless it leaves the grid empty.
 * @param {Ship} ship
 * @param {number} most The longest side of the grid.
 * @param {(keys: Pick<Ship, "length" | "shape">) => void} onChange
 */
export function openShapeDialog(ship, most, onChange) {
  const name = shipName(ship);
  const holder = h("div.hr-drawing");
  const count = h("p.soft.small", { role: "status" });
  let drawing = drawingOf(ship, most);
  let board = newBoard();

  function newBoard() {
    const made = new Board(drawing, "The ship's cells", (cell) => {
      paint([cell], !includesCell(drawing.cells, cell));
      grow();
    });
    fill(holder, made.element);
    return made;
  }

  function show() {
    const { cells } = drawing;
    board.show({ ships: piecesOf(cells).map((cells) => ({ name, cells, down: false })) });
    const size = `The ship has ${counted(cells.length, "cell")}.`;
    setText(count, cells.length ? size : "The ship stays as it was until you draw a cell.");
  }

  /** @param {Drawing} next */
  function change(next) {
    const resized = next.rows !== drawing.rows || next.columns !== drawing.columns;
    drawing = next;
    if (resized) board = newBoard();
    show();
    if (drawing.cells.length) onChange(shipKeys(drawing.cells));
  }

  /** @type {(stroke: Cell[], adding: boolean) => void} */
  function paint(stroke, adding) {
    change({ ...drawing, cells: painted(drawing.cells, stroke, adding) });
  }

  /** Only between strokes, so that no cell moves under a finger. */
  function grow() {
    const [larger, shift] = grown(drawing, most);
    const cursor = offset(board.cursor, shift);
    change(larger);
    board.focus(cursor);
  }

  const ready = READY_SHAPES.map(([title, shape]) => {
    const start = drawingOf({ length: 0, shape }, most);
    const picture = berth({ name, ...shipKeys(start.cells) });
    return button(picture, () => change(start), {
      class: "button hr-draw",
      "aria-label": title,
      title,
    });
  });
  paintByDragging(holder, () => ({ board, grid: drawing, cells: drawing.cells }), paint, grow);
  show();
  const dialog = openDialog(
    "Draw a ship",
    h("p.soft.small", "Tap or drag to add cells, and again to remove them."),
    holder,
    h("div.hr-shapes", { role: "group", "aria-label": "Ready shapes" }, ...ready),
    h("div", count, h("div", { role: "alert" }, problemLine(shipTopic(name)))),
    h(
      "div.dialog-actions",
      button("Clear", () => change({ ...drawing, cells: [] })),
      button("Done", () => dialog.close(), "button primary"),
    ),
  );
  dialog.classList.add("hr-shape-dialog");
  board.focus(drawing.cells[0]);
  return dialog;
}

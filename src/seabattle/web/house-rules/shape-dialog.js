// A dialog in which one kind of ship is drawn.

import { Board } from "../board/board.js";
import { includesCell, offset } from "../lib/cells.js";
import { openDialog } from "../lib/dialog.js";
import { button, fill, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { berth } from "./berth.js";
import { paintByDragging } from "./brush.js";
import { shipName } from "./draft.js";
import { drawingOf, grown, painted, piecesOf, shipKeys } from "./drawing.js";
import { problemLine, shipTopic } from "./problems.js";

/** @import { Drawing } from "./drawing.js" */

/** @type {() => [name: string, shape: string[]][]} */
const readyShapes = () => [
  [t("editor.shape.line"), ["XXX"]],
  [t("editor.shape.corner"), ["XXX", "X.."]],
  [t("editor.shape.tee"), ["XXX", ".X."]],
  [t("editor.shape.zigzag"), ["XX.", ".XX"]],
  [t("editor.shape.square"), ["XX", "XX"]],
  [t("editor.shape.wings"), [".X.", "X.X"]],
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
    const made = new Board(drawing, t("editor.drawing"), (cell) => {
      paint([cell], !includesCell(drawing.cells, cell));
      grow();
    });
    fill(holder, made.element);
    return made;
  }

  function show() {
    const { cells } = drawing;
    board.show({ ships: piecesOf(cells).map((cells) => ({ name, cells, down: false })) });
    const size = t("editor.drawn", { count: cells.length });
    setText(count, cells.length ? size : t("editor.nothing_drawn"));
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

  const ready = readyShapes().map(([title, shape]) => {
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
    t("editor.draw_title"),
    h("p.soft.small", t("editor.draw_note")),
    holder,
    h("div.hr-shapes", { role: "group", "aria-label": t("editor.ready_shapes") }, ...ready),
    h("div", count, h("div", { role: "alert" }, problemLine(shipTopic(name)))),
    h(
      "div.dialog-actions",
      button(t("editor.clear"), () => change({ ...drawing, cells: [] })),
      button(t("action.done"), () => dialog.close(), "button primary"),
    ),
  );
  dialog.classList.add("hr-shape-dialog");
  board.focus(drawing.cells[0]);
  return dialog;
}

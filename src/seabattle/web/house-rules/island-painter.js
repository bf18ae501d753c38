// Painting islands on the preview. A mouse and the keys always can. A finger first needs painting
// to begin, which gives the sea the whole screen of a phone.

import { includesCell } from "../lib/cells.js";
import { button, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { paintByDragging } from "./brush.js";
import { islandsOf } from "./draft.js";
import { painted } from "./drawing.js";

/** @import { Board } from "../board/board.js" */
/** @import { Draft } from "./draft.js" */

/**
 * @param {HTMLElement} sea The parent of the preview's board.
 * @param {() => {board: Board, grid: Grid, draft: Draft}} shown
 * @param {() => void} onChange
 * @param {(what: string, change: () => void) => void} undoably
 */
export function islandPainter(sea, shown, onChange, undoably) {
  const opener = button([icon("island"), t("editor.paint_islands")], begin, "button hr-paint");
  const tools = h(
    "div.hr-tools",
    { hidden: true },
    h("p.soft", t("editor.paint_note")),
    button(t("editor.clear_islands"), clear),
    button(t("action.done"), end, "button sea-blue"),
  );
  paintByDragging(
    sea,
    ({ pointerType }) =>
      tools.hidden && pointerType !== "mouse"
        ? null
        : { ...shown(), cells: islandsOf(shown().draft) },
    paint,
  );
  for (const part of [sea, tools]) {
    part.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || tools.hidden) return;
      event.preventDefault(); // or the whole editor would close
      end();
    });
  }

  /** @param {boolean} painting */
  function setPainting(painting) {
    tools.hidden = !painting;
    sea.closest("dialog")?.classList.toggle("hr-painting", painting);
  }

  function begin() {
    setPainting(true);
    shown().board.focus();
  }

  function end() {
    setPainting(false);
    opener.focus();
  }

  /** @type {(stroke: Cell[], adding: boolean) => void} */
  function paint(stroke, adding) {
    const { draft } = shown();
    draft.islands = painted(draft.islands ?? [], stroke, adding);
    onChange();
  }

  function clear() {
    const { draft } = shown();
    if (draft.islands?.length) undoably(t("editor.cleared_islands"), () => delete draft.islands);
  }

  /** @type {(cell: Cell, how: string) => void} */
  function pick(cell, how) {
    if (tools.hidden && how === "touch") begin();
    else paint([cell], !includesCell(islandsOf(shown().draft), cell));
  }

  return { opener, tools, pick };
}

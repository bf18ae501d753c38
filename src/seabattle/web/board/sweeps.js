// What the radar found: each square's frame, with its count on a corner.

import { onGrid, sameCell, surroundings } from "../lib/cells.js";
import { fill, h, setVars } from "../lib/dom.js";
import { boxOf } from "../lib/shapes.js";

/** @import { Sweep } from "./board.js" */
/** @typedef {ReturnType<typeof boxOf>} Box */

const EDGE = 0.25; // of a cell: how far a count is kept inside the sea

/** @param {Grid} grid */
export function sweepLayer(grid) {
  const element = h("div.board-sweeps", { "aria-hidden": "true" });
  let drawn = "[]";

  /** @param {Sweep[]} sweeps */
  function show(sweeps) {
    if (JSON.stringify(sweeps) === drawn) return;
    drawn = JSON.stringify(sweeps);
    const boxes = sweeps.map(({ cell }) =>
      boxOf(surroundings(cell).filter((c) => onGrid(grid, c))),
    );
    /** @type {Cell[]} */
    const taken = [];
    const parts = sweeps.flatMap(({ count }, index) => {
      const { top, left, rows, columns } = boxes[index];
      const corner = clearestCorner(boxes[index], boxes, taken);
      taken.push(corner);
      const look = count ? "" : ".empty";
      return [
        setVars(h(`div.sweep${look}`), { row: top, column: left, tall: rows, wide: columns }),
        setVars(h(`div.sweep-count${look}`, String(count)), {
          row: Math.max(EDGE, Math.min(corner[0], grid.rows - EDGE)),
          column: Math.max(EDGE, Math.min(corner[1], grid.columns - EDGE)),
        }),
      ];
    });
    fill(element, ...parts);
  }

  /**
   * The corner where a count is least likely to be taken for another square's, or to cover a cell.
   * @type {(box: Box, boxes: Box[], taken: Cell[]) => Cell}
   */
  function clearestCorner({ top, left, rows, columns }, boxes, taken) {
    /** @param {Cell} corner */
    function cost(corner) {
      const [row, column] = corner;
      const touched = boxes.filter(
        (box) =>
          Math.abs(2 * (row - box.top) - box.rows) <= box.rows &&
          Math.abs(2 * (column - box.left) - box.columns) <= box.columns,
      );
      const edges = Number(row % grid.rows === 0) + Number(column % grid.columns === 0);
      return (
        (taken.some((other) => sameCell(other, corner)) ? 100 : 0) + 3 * touched.length + edges
      );
    }
    return [top, top + rows]
      .flatMap((row) => [left + columns, left].map((column) => /** @type {Cell} */ ([row, column])))
      .reduce((best, corner) => (cost(corner) < cost(best) ? corner : best));
  }

  return { element, show };
}

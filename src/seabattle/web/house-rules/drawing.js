// Cells that a player has painted, and the small grid on which a ship is drawn.

import { includesCell, offset, onGrid, surroundings } from "../lib/cells.js";
import { boxOf, drawnOutline, inReadingOrder, isStraight } from "../lib/shapes.js";

/** @typedef {Grid & {cells: Cell[]}} Drawing */

const SMALLEST = { rows: 5, columns: 7 };

/**
 * `cells` with `stroke` added or rubbed out, in reading order.
 * @type {(cells: Cell[], stroke: Cell[], adding: boolean) => Cell[]}
 */
export function painted(cells, stroke, adding) {
  const others = cells.filter((cell) => !includesCell(stroke, cell));
  return inReadingOrder(adding ? [...others, ...stroke] : others);
}

/**
 * A ship in the middle of a grid that has water all round it, as far as `most` cells a side allow.
 * @type {(ship: Pick<Ship, "length" | "shape">, most: number) => Drawing}
 */
export function drawingOf({ length, shape }, most) {
  const outline = drawnOutline({ length: Math.max(1, Math.min(most, length)), shape });
  const { rows: height, columns: width } = boxOf(outline);
  const rows = Math.min(most, Math.max(SMALLEST.rows, height + 2));
  const columns = Math.min(most, Math.max(SMALLEST.columns, width + 2));
  const corner = [(rows - height) >> 1, (columns - width) >> 1];
  return { rows, columns, first_row: 1, cells: outline.map((cell) => offset(cell, corner)) };
}

/**
 * The drawing with one more line of water at each edge that the ship has reached, and how far that
 * has moved its cells.
 * @type {(drawing: Drawing, most: number) => [Drawing, Cell]}
 */
export function grown(drawing, most) {
  /** @type {(axis: 0 | 1, size: number) => [size: number, shift: number]} */
  function grow(axis, size) {
    const reaches = (/** @type {number} */ edge) => drawing.cells.some((at) => at[axis] === edge);
    const before = Number(reaches(0) && size < most);
    return [Math.min(most, size + before + Number(reaches(size - 1))), before];
  }
  const [[rows, down], [columns, right]] = [grow(0, drawing.rows), grow(1, drawing.columns)];
  const cells = drawing.cells.map((cell) => offset(cell, [down, right]));
  return [{ ...drawing, rows, columns, cells }, [down, right]];
}

/**
 * The keys of the ship with these cells. An unbroken line has no `shape`.
 * @type {(cells: Cell[]) => Pick<Ship, "length" | "shape">}
 */
export function shipKeys(cells) {
  const { length } = cells;
  if (isStraight(cells) && piecesOf(cells).length === 1) return { length, shape: undefined };
  const { top, left, rows, columns } = boxOf(cells);
  const shape = upTo(rows).map((row) =>
    upTo(columns)
      .map((column) => (includesCell(cells, [top + row, left + column]) ? "X" : "."))
      .join(""),
  );
  return { length, shape };
}

/** @type {(cells: Cell[]) => Cell[][]} Those that join, along sides or at corners. */
export function piecesOf(cells) {
  if (!cells.length) return [];
  const piece = [cells[0]];
  let rest = cells.slice(1);
  for (const cell of piece) {
    const near = surroundings(cell);
    piece.push(...rest.filter((other) => includesCell(near, other)));
    rest = rest.filter((other) => !includesCell(near, other));
  }
  return [inReadingOrder(piece), ...piecesOf(rest)];
}

/** @type {(grid: Grid, from: Cell, to: Cell) => Cell[]} Its ends, which differ, are included. */
export function lineBetween(grid, from, to) {
  const [down, right] = [to[0] - from[0], to[1] - from[1]];
  const steps = Math.max(Math.abs(down), Math.abs(right));
  return upTo(steps + 1)
    .map((step) =>
      offset(from, [Math.round((down * step) / steps), Math.round((right * step) / steps)]),
    )
    .filter((cell) => onGrid(grid, cell));
}

/** @param {number} length */
const upTo = (length) => [...Array(length).keys()];

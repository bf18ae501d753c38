// Cells and their names.

/** @param {number} column */
export function columnLetter(column) {
  return String.fromCharCode(65 + column);
}

/**
 * @param {Grid} grid
 * @param {Cell} cell
 */
export function cellName(grid, [row, column]) {
  return `${columnLetter(column)}${row + grid.first_row}`;
}

/**
 * @param {Grid} grid
 * @param {Cell} cell
 */
export function onGrid(grid, [row, column]) {
  return row >= 0 && row < grid.rows && column >= 0 && column < grid.columns;
}

/**
 * The grid's corners, as in "A1 to J10".
 * @param {Grid} grid
 */
export function gridSpan(grid) {
  return `${cellName(grid, [0, 0])} to ${cellName(grid, [grid.rows - 1, grid.columns - 1])}`;
}

/**
 * A cell as the key of a Map or Set.
 * @param {Cell} cell
 */
export function cellKey([row, column]) {
  return `${row},${column}`;
}

/**
 * @param {Cell} a
 * @param {Cell} b
 */
export function sameCell(a, b) {
  return a[0] === b[0] && a[1] === b[1];
}

/** @type {(cell: Cell, by: number[]) => Cell} */
export const offset = ([row, column], [down, right]) => [row + down, column + right];

/** @type {(cell: Cell) => Cell[]} The cell and the eight around it, which may be off the grid. */
export const surroundings = (cell) =>
  [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right) => offset(cell, [down, right])));

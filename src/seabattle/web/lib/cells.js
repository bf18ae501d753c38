// Cells and their names.

/** @type {(grid: Grid) => string[]} The letters in order. The grid may not need them all. */
export const alphabet = (grid) => [...(grid.letters ?? "ABCDEFGHIJKLMNOPQRSTUVWXYZ")];

/** @type {(grid: Grid, row: number) => string} */
export const rowLabel = (grid, row) =>
  grid.lettered === "rows" ? alphabet(grid)[row] : `${row + grid.first_row}`;

/** @type {(grid: Grid, column: number) => string} */
export const columnLabel = (grid, column) =>
  grid.lettered === "rows" ? `${column + grid.first_row}` : alphabet(grid)[column];

/** @type {(grid: Grid, cell: Cell) => string} The letter always comes first. */
export const cellName = (grid, [row, column]) =>
  grid.lettered === "rows"
    ? rowLabel(grid, row) + columnLabel(grid, column)
    : columnLabel(grid, column) + rowLabel(grid, row);

/** @type {(grid: Grid, cell: Cell) => boolean} */
export const isIsland = (grid, cell) => includesCell(grid.islands ?? [], cell);

/** @type {(grid: Grid, cell: Cell) => boolean} */
export const onGrid = (grid, [row, column]) =>
  row >= 0 && row < grid.rows && column >= 0 && column < grid.columns;

/** @type {(grid: Grid) => {first: string, last: string}} The names of its corners. */
export const gridSpan = (grid) => ({
  first: cellName(grid, [0, 0]),
  last: cellName(grid, [grid.rows - 1, grid.columns - 1]),
});

/** @type {(cell: Cell) => string} A cell as the key of a Map or Set. */
export const cellKey = ([row, column]) => `${row},${column}`;

/** @type {(a: Cell, b: Cell) => boolean} */
export const sameCell = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(cells: Cell[], cell: Cell) => boolean} */
export const includesCell = (cells, cell) => cells.some((other) => sameCell(other, cell));

/** @type {(cell: Cell, by: number[]) => Cell} */
export const offset = ([row, column], [down, right]) => [row + down, column + right];

/** @type {(cell: Cell) => Cell[]} The cell and the eight around it, which may be off the grid. */
export const surroundings = (cell) =>
  [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right) => offset(cell, [down, right])));

/** @type {(cell: Cell) => Cell[]} The cell and the four at its sides, which may be off the grid. */
export const withSides = (cell) =>
  surroundings(cell).filter(([row, column]) => row === cell[0] || column === cell[1]);

/** @type {(grid: Grid, cell: Cell) => boolean} */
export const isWater = (grid, cell) => onGrid(grid, cell) && !isIsland(grid, cell);

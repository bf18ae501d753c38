// A ship on the grid: its cells, and moving, turning and mirroring it.

import { cellName, offset, sameCell, surroundings, withSides } from "./cells.js";
import {
  boxOf,
  inReadingOrder,
  isStraight,
  posed,
  poseOf,
  sameOutline,
  standardForm,
} from "./shapes.js";

/**
 * Its cells are in reading order. `down` matters only if there is just one. A mine is placed as a
 * ship of one cell is.
 * @typedef {{name: string, cells: Cell[], down: boolean, mine?: boolean}} PlacedShip
 */

/** @type {(name: string, length: number, placement: Placement) => PlacedShip} */
export function placedShip(name, length, { cell: [row, column], down, cells: given }) {
  if (given) return { name, cells: inReadingOrder(given), down };
  /** @type {Cell[]} */
  const cells = Array.from({ length }, (_, i) => (down ? [row + i, column] : [row, column + i]));
  return { name, cells, down };
}

/** @type {(cell: Cell) => PlacedShip} */
export const placedMine = (cell) => ({ name: "mine", cells: [cell], down: false, mine: true });

/** @type {(rules: Rules, fleet: Fleet) => PlacedShip[]} */
export const shipsOf = ({ ships }, fleet) =>
  fleet.map((placement, index) => placedShip(ships[index].name, ships[index].length, placement));

/** @type {(wreck: Wreck) => PlacedShip} */
export const wreckedShip = (wreck) => placedShip(wreck.ship, wreck.length, wreck);

/** @type {(rules: Rules, ships: PlacedShip[]) => Fleet} As the protocol has them. */
export const fleetOf = ({ format = 1 }, ships) =>
  ships.map((ship) => ({
    cell: ship.cells[0],
    down: isDown(ship),
    ...(format > 1 && { cells: ship.cells }),
  }));

/** @type {(rules: Rules, cells: Cell[]) => Cell[]} All that a ship on `cells` denies to others. */
export const claimedBy = ({ touching }, cells) =>
  touching === true ? cells : cells.flatMap(touching === "corners" ? withSides : surroundings);

/** @type {(ship: PlacedShip) => boolean} */
export const isDown = ({ cells, down }) => (cells.length > 1 ? boxOf(cells).columns === 1 : down);

/** @type {(grid: Grid, cells: Cell[]) => string[]} */
export const cellNames = (grid, cells) => inReadingOrder(cells).map((cell) => cellName(grid, cell));

/** @type {(grid: Grid, ship: PlacedShip) => string} As the server writes it in a sealed text. */
export const sealWords = (grid, ship) =>
  isStraight(ship.cells)
    ? `${ship.name} ${cellName(grid, ship.cells[0])} ${isDown(ship) ? "down" : "across"}`
    : [ship.name, ...cellNames(grid, ship.cells)].join(" ");

/** @type {(grid: Grid, mines: Cell[]) => string[]} The last part of a sealed text, or none. */
export const mineSealWords = (grid, mines) =>
  mines.length ? [["Mines", ...cellNames(grid, mines)].join(" ")] : [];

/**
 * The ship with its first cell at the given one, or as near as keeps it on the grid.
 * @type {(grid: Grid, ship: PlacedShip, to: Cell) => PlacedShip}
 */
export function moved(grid, ship, [row, column]) {
  const { top, left, rows, columns } = boxOf(ship.cells);
  const [[firstRow, firstColumn]] = ship.cells;
  const by = [
    Math.max(-top, Math.min(row - firstRow, grid.rows - rows - top)),
    Math.max(-left, Math.min(column - firstColumn, grid.columns - columns - left)),
  ];
  return { ...ship, cells: ship.cells.map((cell) => offset(cell, by)) };
}

/**
 * The ship turned about one of its cells, or its middle: by a quarter, or by a half if the grid is
 * too narrow for that. Null if no turn that fits would change it.
 * @type {(grid: Grid, ship: PlacedShip, pivot?: Cell) => PlacedShip | null}
 */
export function turned(grid, ship, pivot) {
  if (ship.cells.length === 1) return { ...ship, down: !ship.down };
  const { outline, pose } = standardForm(ship.cells);
  const { rows, columns } = boxOf(ship.cells);
  const turns = pose.turns + (rows <= grid.columns && columns <= grid.rows ? 1 : 2);
  const wanted = posed(outline, { ...pose, turns });
  if (sameOutline(wanted, ship.cells)) return null;
  // By its first pose, a ship that looks the same both ways round swings back, and doesn't wander.
  const after = posed(outline, poseOf(outline, wanted) ?? pose);
  const before = laidOver(posed(outline, pose), ship.cells);
  const held = pivot ? before.findIndex((cell) => sameCell(cell, pivot)) : middleOf(outline);
  const by = [0, 1].map((axis) => before[held][axis] - after[held][axis]);
  const cells = inReadingOrder(after.map((cell) => offset(cell, by)));
  return moved(grid, { ...ship, cells }, cells[0]);
}

/** @type {(ship: PlacedShip) => PlacedShip} With left and right exchanged, where it lies. */
export function mirrored(ship) {
  const image = posed(ship.cells, { turns: 2, mirrored: true });
  return { ...ship, cells: inReadingOrder(laidOver(image, ship.cells)) };
}

/** @type {(cells: Cell[], others: Cell[]) => Cell[]} Moved so that both boxes begin alike. */
function laidOver(cells, others) {
  const [from, to] = [boxOf(cells), boxOf(others)];
  return cells.map((cell) => offset(cell, [to.top - from.top, to.left - from.left]));
}

/** @type {(cells: Cell[]) => number} The index of the cell that is nearest to all the others. */
function middleOf(cells) {
  const spreads = cells.map(([row, column]) =>
    cells.reduce((sum, other) => sum + (other[0] - row) ** 2 + (other[1] - column) ** 2, 0),
  );
  return spreads.indexOf(Math.min(...spreads));
}

/**
 * The outline to draw, and the CSS variables that lay that drawing over the ship's cells.
 * @param {PlacedShip} ship
 */
export function hullPosition({ cells, down }) {
  const { outline, pose } = standardForm(cells);
  const [from, to, size] = [posed(outline, pose), cells, outline].map(boxOf);
  return {
    outline,
    row: to.top - from.top,
    column: to.left - from.left,
    length: size.columns,
    beam: size.rows,
    turn: 90 * (cells.length === 1 ? Number(down) : pose.turns),
    flip: pose.mirrored ? -1 : 1,
  };
}

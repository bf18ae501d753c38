// A ship's cells. Only this module knows that a ship is a straight line, which the protocol gives
// as its top or left `cell` and whether it runs `down`. Everything else works with `cells`.

import { cellName, sameCell } from "./cells.js";

/**
 * Its cells are in reading order. `down` matters only if there is just one.
 * @typedef {{name: string, cells: Cell[], down: boolean}} PlacedShip
 */

/** @type {(name: string, length: number, placement: Placement) => PlacedShip} */
export function placedShip(name, length, { cell: [row, column], down, cells: given }) {
  if (given) return { name, cells: given, down };
  /** @type {Cell[]} */
  const cells = Array.from({ length }, (_, i) => (down ? [row + i, column] : [row, column + i]));
  return { name, cells, down };
}

/** @type {(rules: Rules, fleet: Fleet) => PlacedShip[]} */
export const shipsOf = ({ ships }, fleet) =>
  fleet.map((placement, index) => placedShip(ships[index].name, ships[index].length, placement));

/** @type {(wreck: Wreck) => PlacedShip} */
export const wreckedShip = (wreck) => placedShip(wreck.ship, wreck.length, wreck);

/** @type {(ships: PlacedShip[]) => Fleet} As the protocol has them. */
export const fleetOf = (ships) =>
  ships.map((ship) => ({ cell: ship.cells[0], down: isDown(ship) }));

/** @type {(ship: PlacedShip) => boolean} */
const isDown = ({ cells, down }) => (cells.length > 1 ? cells[1][0] > cells[0][0] : down);

/** @type {(ship: PlacedShip) => string} */
export const headingInWords = (ship) => (isDown(ship) ? "down" : "across");

/** @type {(grid: Grid, ship: PlacedShip) => string} As the server writes it in a sealed text. */
export const sealWords = (grid, ship) =>
  `${ship.name} ${cellName(grid, ship.cells[0])} ${headingInWords(ship)}`;

/**
 * The CSS variables that lay a hull over the ship's cells.
 * @param {PlacedShip} ship
 */
export function hullPosition(ship) {
  const [row, column] = ship.cells[0];
  return { row, column, length: ship.cells.length, turn: isDown(ship) ? "90deg" : "0deg" };
}

/**
 * The ship with its first cell at the given one, or as near as keeps it on the grid.
 * @type {(grid: Grid, ship: PlacedShip, to: Cell, down?: boolean) => PlacedShip}
 */
export function moved(grid, ship, [row, column], down = isDown(ship)) {
  const { length } = ship.cells;
  const [height, width] = down ? [length, 1] : [1, length];
  const top = Math.max(0, Math.min(row, grid.rows - height));
  const left = Math.max(0, Math.min(column, grid.columns - width));
  return placedShip(ship.name, length, { cell: [top, left], down });
}

/**
 * The ship turned about one of its cells, or its middle. Null if the grid is too narrow.
 * @type {(grid: Grid, ship: PlacedShip, pivot?: Cell) => PlacedShip | null}
 */
export function turned(grid, ship, pivot = ship.cells[(ship.cells.length - 1) >> 1]) {
  const down = !isDown(ship);
  if (ship.cells.length > (down ? grid.rows : grid.columns)) return null;
  const along = ship.cells.findIndex((cell) => sameCell(cell, pivot));
  const [row, column] = pivot;
  return moved(grid, ship, down ? [row - along, column] : [row, column - along], down);
}

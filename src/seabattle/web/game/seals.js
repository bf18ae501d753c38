// Checks, without trusting the server, that a sealed fleet was legal and that every answer was true.

import { cellKey, onGrid } from "../lib/cells.js";
import { sha256 } from "../lib/sha256.js";
import { sealWords, shipsOf, wreckedShip } from "../lib/ships.js";
import { placementErrors } from "./placement.js";
import { shipsAfloat, shotsBy } from "./view.js";

/** @import { PlacedShip } from "../lib/ships.js" */

/**
 * Whether the opened text hashes to `seal`, names a legal fleet, and explains the whole game.
 * @param {View} view A finished game.
 * @param {number} seat
 * @param {string | null} seal As it was first seen. A fleet that was never placed has none.
 */
export function sealHolds(view, seat, seal) {
  const { rules, outcome, log } = view;
  const [fleet, sealed] = [outcome?.fleets[seat], outcome?.sealed[seat]];
  const shots = shotsBy(log, 1 - seat);
  if (!seal) return !fleet && !log.some(({ type }) => type === "shot");
  if (!sealed || sha256(sealed) !== seal || fleet?.length !== rules.ships.length) return false;
  const ships = shipsOf(rules, fleet);
  const salt = sealed.split("; ", 1)[0];
  const allSunk = shipsAfloat(rules, log, seat) === 0;
  return (
    sealed === [salt, ...ships.map((ship) => sealWords(rules, ship))].join("; ") &&
    ships.every(({ cells }) => cells.every((cell) => onGrid(rules, cell))) &&
    !placementErrors(rules, ships).some(Boolean) &&
    answersAreTrue(rules, ships, shots) &&
    allSunk === (outcome?.reason === "sunk" && outcome.winner !== seat)
  );
}

/** @type {(rules: Rules, ships: PlacedShip[], shots: Shot[]) => boolean} */
function answersAreTrue(rules, ships, shots) {
  const shipAt = new Map(ships.flatMap((ship) => ship.cells.map((cell) => [cellKey(cell), ship])));
  const tried = new Set();
  const isSunk = (/** @type {PlacedShip} */ { cells }) =>
    cells.every((cell) => tried.has(cellKey(cell)));

  /** @type {(cell: Cell) => Partial<Shot>} */
  function answer(cell) {
    if (tried.has(cellKey(cell))) return { result: "wasted" };
    tried.add(cellKey(cell));
    const ship = shipAt.get(cellKey(cell));
    if (!ship) return { result: "miss", clue: rules.clues ? shipsInLine(ships, cell) : undefined };
    const named = { ship: ship.name, length: ship.cells.length };
    if (isSunk(ship)) return { result: "sunk", ...named };
    return { result: "hit", ...(rules.announce === "hit" && named) };
  }

  /** @param {Wreck} wreck */
  function liesThere(wreck) {
    const { name, cells } = wreckedShip(wreck);
    const ship = shipAt.get(cellKey(cells[0]));
    return ship?.name === name && String(ship.cells) === String(cells) && isSunk(ship);
  }

  const told = ["result", "ship", "length", "clue"];
  return shots.every(
    (shot) =>
      JSON.stringify(answer(shot.cell), told) === JSON.stringify(shot, told) &&
      (shot.wrecks ?? []).every(liesThere),
  );
}

/** @type {(ships: PlacedShip[], cell: Cell) => number} */
const shipsInLine = (ships, [row, column]) =>
  ships.filter(({ cells }) => cells.some((cell) => cell[0] === row || cell[1] === column)).length;

// Checks, without trusting the server, that a sealed fleet was legal and that every answer was true.

import { cellKey, includesCell, onGrid, surroundings } from "../lib/cells.js";
import { sha256 } from "../lib/sha256.js";
import { hasShape } from "../lib/shapes.js";
import { mineSealWords, placedMine, sealWords, shipsOf, wreckedShip } from "../lib/ships.js";
import { placementErrors } from "./placement.js";
import { turnsAreTrue } from "./turn-checks.js";
import { isMove, movesBy, shotsBy } from "./view.js";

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
  if (!seal) return !fleet && !log.some(isMove);
  if (!sealed || sha256(sealed) !== seal || fleet?.length !== rules.ships.length) return false;
  const [ships, mines] = [shipsOf(rules, fleet), outcome?.mines?.[seat] ?? []];
  const salt = sealed.split("; ", 1)[0];
  const words = [...ships.map((ship) => sealWords(rules, ship)), ...mineSealWords(rules, mines)];
  const final = finalShot(ships, shotsBy(log, 1 - seat));
  const lost = outcome?.reason === "sunk" && outcome.winner !== seat;
  return (
    sealed === [salt, ...words].join("; ") &&
    isLegal(rules, ships, mines) &&
    answersAreTrue(rules, ships, mines, movesBy(log, 1 - seat)) &&
    turnsAreTrue(view, 1 - seat) &&
    (final ? lost && final === log.filter(isMove).at(-1) : !lost)
  );
}

/** @type {(rules: Rules, ships: PlacedShip[], mines: Cell[]) => boolean} */
function isLegal(rules, ships, mines) {
  const pieces = [...ships, ...mines.map(placedMine)];
  return (
    mines.length === (rules.mines ?? 0) &&
    ships.every(({ cells }, index) => hasShape(rules.ships[index], cells)) &&
    pieces.every(({ cells }) => cells.every((cell) => onGrid(rules, cell))) &&
    !placementErrors(rules, pieces).some(Boolean)
  );
}

/** @type {(ships: PlacedShip[], shots: Shot[]) => Shot | undefined} It leaves nothing afloat. */
function finalShot(ships, shots) {
  const unhit = new Set(ships.flatMap(({ cells }) => cells.map(cellKey)));
  return shots.find(({ cell }) => unhit.delete(cellKey(cell)) && !unhit.size);
}

/** @type {(rules: Rules, ships: PlacedShip[], mines: Cell[], moves: Move[]) => boolean} */
function answersAreTrue(rules, ships, mines, moves) {
  const shipAt = new Map(ships.flatMap((ship) => ship.cells.map((cell) => [cellKey(cell), ship])));
  const tried = new Set();
  const isSunk = (/** @type {PlacedShip} */ { cells }) =>
    cells.every((cell) => tried.has(cellKey(cell)));

  /** @type {(cell: Cell) => Partial<Shot>} */
  function answer(cell) {
    if (tried.has(cellKey(cell))) return { result: "wasted" };
    tried.add(cellKey(cell));
    if (includesCell(mines, cell)) return { result: "mine" };
    const ship = shipAt.get(cellKey(cell));
    if (!ship) return { result: "miss", clue: rules.clues ? shipsInLine(ships, cell) : undefined };
    const named = { ship: ship.name, length: ship.cells.length };
    const told = rules.announce === "never" ? ships.every(isSunk) : isSunk(ship);
    if (told) return { result: "sunk", ...named };
    return { result: "hit", ...(rules.announce === "hit" && named) };
  }

  /** @param {Wreck} wreck */
  function liesThere(wreck) {
    const { name, cells } = wreckedShip(wreck);
    const ship = shipAt.get(cellKey(cells[0]));
    return ship?.name === name && String(ship.cells) === String(cells) && isSunk(ship);
  }

  /** @param {Cell} cell */
  const unhitRound = (cell) =>
    surroundings(cell)
      .map(cellKey)
      .filter((key) => shipAt.has(key) && !tried.has(key)).length;

  const keys = ["result", "ship", "length", "clue"];
  return moves.every((move) => {
    if (move.type !== "shot") return move.type === "dud" || move.count === unhitRound(move.cell);
    return (
      JSON.stringify(answer(move.cell), keys) === JSON.stringify(move, keys) &&
      (move.wrecks ?? []).every(liesThere)
    );
  });
}

/** @type {(ships: PlacedShip[], cell: Cell) => number} */
const shipsInLine = (ships, [row, column]) =>
  ships.filter(({ cells }) => cells.some((cell) => cell[0] === row || cell[1] === column)).length;

// What a board should show of one sea, given the moves made at it.

import { cellKey, includesCell, isWater, sameCell, surroundings } from "../lib/cells.js";
import { claimedBy, shipsOf, wreckedShip } from "../lib/ships.js";

/** @import { Mark, Picture, ShipPicture, Sweep } from "./board.js" */

const KINDS = /** @type {const} */ ({ miss: "miss", hit: "hit", sunk: "hit", mine: "exploded" });

/**
 * @param {Rules} rules
 * @param {Move[]} moves The other seat's, in order, with the backfires that are logged as its shots.
 * @param {Fleet | null} [fleet] Its ships, if the viewer may see them. Otherwise only wrecks show.
 * @param {Cell[] | null} [mines] Likewise. Otherwise only those that were shot show.
 * @returns {Picture & {marks: Mark[], ships: ShipPicture[], sweeps: Sweep[]}}
 */
export function seaPicture(rules, moves, fleet = null, mines = null) {
  const shots = moves.filter((move) => move.type !== "radar" && move.type !== "dud");
  /** @type {Map<string, Mark>} */
  const marks = new Map();
  for (const { cell, result, clue, ship, backfire } of shots) {
    if (result !== "wasted")
      marks.set(cellKey(cell), { cell, kind: KINDS[result], clue, ship, backfire });
  }
  /** @param {Cell} cell */
  const isShot = (cell) => marks.has(cellKey(cell));
  const wrecks = shots.flatMap((shot) => shot.wrecks ?? []);
  /** @type {ShipPicture[]} */
  const ships = (fleet ? shipsOf(rules, fleet) : wrecks.map(wreckedShip)).map((ship) =>
    ship.cells.every(isShot) ? { ...ship, look: "sunk" } : ship,
  );
  // The dots show what the shooter knows, and so never a sinking that was kept quiet.
  const sunk = rules.announce === "never" ? [] : ships.filter((ship) => ship.look === "sunk");
  const sweeps = sweepsOf(moves);
  const swept = sweeps.flatMap(({ cell, count }) => (count ? [] : surroundings(cell)));
  const exploded = shots.filter(({ result }) => result === "mine").length;
  const risky = !mines && exploded < (rules.mines ?? 0);
  const clear = [...clearMarks(rules, swept, "radar"), ...clearWater(rules, sunk)]
    .filter(({ cell }) => !isShot(cell))
    .map((mark) => ({ ...mark, risky }));
  return {
    ships,
    mines: mines?.filter((cell) => !isShot(cell)).map((cell) => ({ cell })),
    marks: [...marks.values(), ...clear],
    sweeps,
    last: shots.filter((shot) => shot.turn === moves.at(-1)?.turn).map((shot) => shot.cell),
  };
}

/**
 * The water round `ships` where the rules let no other ship lie.
 * @type {(rules: Rules, ships: ShipPicture[]) => Mark[]}
 */
export function clearWater(rules, ships) {
  const cells = ships.flatMap((ship) => ship.cells);
  const taken = new Set(cells.map(cellKey));
  const round = claimedBy(rules, cells).filter((cell) => !taken.has(cellKey(cell)));
  return clearMarks(rules, round, "wreck");
}

/** @type {(grid: Grid, cells: Cell[], by: Mark["by"]) => Mark[]} */
const clearMarks = (grid, cells, by) =>
  cells.filter((cell) => isWater(grid, cell)).map((cell) => ({ cell, kind: "clear", by }));

/** @type {(moves: Move[]) => Sweep[]} Each count, less the hits in its square since. */
function sweepsOf(moves) {
  /** @type {Sweep[]} */
  let sweeps = [];
  for (const move of moves) {
    const { cell } = move;
    if (move.type === "radar") {
      const others = sweeps.filter((sweep) => !sameCell(sweep.cell, cell));
      sweeps = [...others, { cell, count: move.count }];
    } else if (move.type !== "dud" && (move.result === "hit" || move.result === "sunk")) {
      for (const sweep of sweeps) if (includesCell(surroundings(sweep.cell), cell)) sweep.count--;
    }
  }
  return sweeps;
}

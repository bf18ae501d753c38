// What a board should show of one sea, given the shots fired at it.

import { cellKey, onGrid, surroundings } from "../lib/cells.js";
import { shipsOf, wreckedShip } from "../lib/ships.js";

/** @import { Mark, Picture, ShipPicture } from "./board.js" */

/**
 * @param {Rules} rules
 * @param {Shot[]} shots The shots at this sea, in order.
 * @param {Fleet | null} [fleet] Its ships, if the viewer may see them. Otherwise only wrecks show.
 * @returns {Picture & {marks: Mark[], ships: ShipPicture[]}}
 */
export function seaPicture(rules, shots, fleet = null) {
  /** @type {Map<string, Mark>} */
  const marks = new Map();
  for (const { cell, result, clue, ship } of shots) {
    if (result === "wasted") continue;
    marks.set(cellKey(cell), { cell, kind: result === "miss" ? "miss" : "hit", clue, ship });
  }
  const wrecks = shots.flatMap((shot) => shot.wrecks ?? []);
  /** @type {ShipPicture[]} */
  const ships = (fleet ? shipsOf(rules, fleet) : wrecks.map(wreckedShip)).map((ship) =>
    ship.cells.every((cell) => marks.has(cellKey(cell))) ? { ...ship, look: "sunk" } : ship,
  );
  const sunk = ships.filter((ship) => ship.look === "sunk");
  const clear = clearWater(rules, sunk).filter(({ cell }) => !marks.has(cellKey(cell)));
  const last = shots.filter((shot) => shot.turn === shots.at(-1)?.turn).map((shot) => shot.cell);
  return { ships, marks: [...marks.values(), ...clear], last };
}

/**
 * The water round `ships` that must be empty, where ships may not touch.
 * @type {(rules: Rules, ships: ShipPicture[]) => Mark[]}
 */
export function clearWater(rules, ships) {
  const cells = rules.touching ? [] : ships.flatMap((ship) => ship.cells);
  const taken = new Set(cells.map(cellKey));
  return cells
    .flatMap(surroundings)
    .filter((cell) => onGrid(rules, cell) && !taken.has(cellKey(cell)))
    .map((cell) => ({ cell, kind: "clear" }));
}

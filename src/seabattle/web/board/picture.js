// What a board should show of one sea, given the shots fired at it.

import { cellKey, cellsOf, onGrid, surroundings } from "../lib/cells.js";

/** @import { Fleet, Rules, Shot } from "../lib/protocol.js" */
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
  /** @type {ShipPicture[]} */
  const ships = fleet
    ? fleet.map((at, index) => {
        const ship = { ...rules.ships[index], ...at };
        const sunk = cellsOf(ship).every((cell) => marks.has(cellKey(cell)));
        return { ...ship, look: sunk ? "sunk" : undefined };
      })
    : shots
        .flatMap((shot) => shot.wrecks ?? [])
        .map(({ ship, ...at }) => ({ ...at, name: ship, look: "sunk" }));
  if (!rules.touching) {
    const wrecks = ships.filter((ship) => ship.look === "sunk");
    for (const cell of wrecks.flatMap(cellsOf).flatMap(surroundings)) {
      if (onGrid(rules, cell) && !marks.has(cellKey(cell))) {
        marks.set(cellKey(cell), { cell, kind: "clear" });
      }
    }
  }
  const lastTurn = shots.at(-1)?.turn;
  const last = shots.filter((shot) => shot.turn === lastTurn).map((shot) => shot.cell);
  return { ships, marks: [...marks.values()], last };
}

// Where ships may lie. This only previews a placement: the server has the last word.

import { cellKey, cellName, offset, surroundings } from "../lib/cells.js";
import { moved } from "../lib/ships.js";

/** @import { PlacedShip } from "../lib/ships.js" */

const STEPS = [-2, -1, 0, 1, 2];
/** Shortest first. */
const NUDGES = STEPS.flatMap((rows) => STEPS.map((columns) => [rows, columns])).sort(
  (a, b) => Math.hypot(...a) - Math.hypot(...b),
);

/**
 * Why each ship may not lie where it does, or null where it may.
 * @type {(rules: Rules, ships: PlacedShip[]) => (string | null)[]}
 */
export function placementErrors(rules, ships) {
  /** @type {Map<string, PlacedShip[]>} */
  const shipsAt = new Map();
  for (const ship of ships) {
    for (const key of ship.cells.map(cellKey))
      shipsAt.set(key, [...(shipsAt.get(key) ?? []), ship]);
  }
  return ships.map((ship) => {
    /** @param {Cell} cell */
    const otherAt = (cell) => shipsAt.get(cellKey(cell))?.find((other) => other !== ship)?.name;
    const { name, cells } = ship;
    const shared = cells.find(otherAt);
    if (shared) return `The ${name} overlaps the ${otherAt(shared)} at ${cellName(rules, shared)}.`;
    const beside = !rules.touching && cells.flatMap(surroundings).find(otherAt);
    return beside ? `The ${name} touches the ${otherAt(beside)}. Ships may not touch.` : null;
  });
}

/**
 * The ship moved clear of the others if a short way will do, and otherwise as it is.
 * @type {(rules: Rules, ship: PlacedShip, others: PlacedShip[]) => PlacedShip}
 */
export function nudgedClear(rules, ship, others) {
  const nearby = NUDGES.map((nudge) => moved(rules, ship, offset(ship.cells[0], nudge)));
  return nearby.find((there) => !placementErrors(rules, [there, ...others])[0]) ?? ship;
}

// Checks, without trusting the server, that no ship was moved after its fleet was sealed.

import { cellKey } from "../lib/cells.js";
import { sha256 } from "../lib/sha256.js";
import { sealWords, shipsOf } from "../lib/ships.js";
import { shotsBy } from "./view.js";

/**
 * Whether the opened text hashes to `seal`, names the fleet shown, and explains every answer.
 * @param {View} view A finished game.
 * @param {number} seat
 * @param {string} seal As it was first seen.
 */
export function sealHolds(view, seat, seal) {
  const { rules, outcome } = view;
  const [fleet, sealed] = [outcome?.fleets[seat], outcome?.sealed[seat]];
  if (!fleet || !sealed || sha256(sealed) !== seal) return false;
  const ships = shipsOf(rules, fleet);
  const words = ships.map((ship) => sealWords(rules, ship));
  const salt = sealed.split("; ", 1)[0];
  const occupied = new Set(ships.flatMap((ship) => ship.cells).map(cellKey));
  return (
    sealed === [salt, ...words].join("; ") &&
    shotsBy(view.log, 1 - seat).every(
      ({ cell, result }) =>
        result === "wasted" || (result !== "miss") === occupied.has(cellKey(cell)),
    )
  );
}

// Where ships and mines may lie. This only previews a placement: the server has the last word.

import { cellKey, cellName, isIsland, offset } from "../lib/cells.js";
import { t } from "../lib/language.js";
import { shipName } from "../lib/names.js";
import { claimedBy, moved } from "../lib/ships.js";

/** @import { PlacedShip } from "../lib/ships.js" */

const STEPS = [-2, -1, 0, 1, 2];
/** Shortest first. */
const NUDGES = STEPS.flatMap((rows) => STEPS.map((columns) => [rows, columns])).sort(
  (a, b) => Math.hypot(...a) - Math.hypot(...b),
);

/**
 * Why each ship or mine may not lie where it does, or null where it may.
 * @type {(rules: Rules, pieces: PlacedShip[]) => (string | null)[]}
 */
export function placementErrors(rules, pieces) {
  /** @type {Map<string, PlacedShip[]>} */
  const piecesAt = new Map();
  for (const piece of pieces) {
    for (const key of piece.cells.map(cellKey))
      piecesAt.set(key, [...(piecesAt.get(key) ?? []), piece]);
  }
  return pieces.map((piece) =>
    errorOf(rules, piece, (cell) => piecesAt.get(cellKey(cell))?.filter((p) => p !== piece) ?? []),
  );
}

/** @type {(rules: Rules, piece: PlacedShip, at: (cell: Cell) => PlacedShip[]) => string | null} */
function errorOf(rules, { name, cells, mine }, othersAt) {
  const ship = shipName(rules, name);
  const land = cells.find((cell) => isIsland(rules, cell));
  if (land) {
    const cell = cellName(rules, land);
    return mine ? t("placing.mine_on_island", { cell }) : t("placing.on_island", { ship, cell });
  }
  const shared = cells.find((cell) => othersAt(cell).length);
  if (shared) {
    const [[under], cell] = [othersAt(shared), cellName(rules, shared)];
    const other = shipName(rules, under.name);
    if (mine && under.mine) return t("placing.two_mines", { cell });
    if (mine) return t("placing.mine_on_ship", { ship: other, cell });
    if (under.mine) return t("placing.on_mine", { ship, cell });
    return t("placing.overlaps", { ship, other, cell });
  }
  const near = mine ? [] : claimedBy(rules, cells).flatMap(othersAt);
  const beside = near.find((other) => !other.mine);
  if (!beside) return null;
  const other = shipName(rules, beside.name);
  return rules.touching === "corners"
    ? t("placing.alongside", { ship, other })
    : t("placing.touches", { ship, other });
}

/**
 * The ship moved clear of the others if a short way will do, and otherwise as it is.
 * @type {(rules: Rules, ship: PlacedShip, others: PlacedShip[]) => PlacedShip}
 */
export function nudgedClear(rules, ship, others) {
  const nearby = NUDGES.map((nudge) => moved(rules, ship, offset(ship.cells[0], nudge)));
  return nearby.find((there) => !placementErrors(rules, [there, ...others])[0]) ?? ship;
}

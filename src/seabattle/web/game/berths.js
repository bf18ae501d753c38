// Where ships may lie. This only previews a placement: the server has the last word.

import { cellKey, cellName, cellsOf, surroundings } from "../lib/cells.js";

/** @import { Cell, Fleet, Placement, Rules } from "../lib/protocol.js" */

const FARTHEST_NUDGE = 2;

/**
 * Why each ship may not lie where it does, or null where it may.
 * @param {Rules} rules
 * @param {Fleet} fleet
 */
export function faults(rules, fleet) {
  const berths = fleet.map((at, index) => cellsOf({ ...at, length: rules.ships[index].length }));
  /** @type {Map<string, number[]>} */
  const holders = new Map();
  berths.forEach((cells, index) => {
    for (const key of cells.map(cellKey)) holders.set(key, [...(holders.get(key) ?? []), index]);
  });
  return berths.map((cells, index) => {
    const otherAt = (/** @type {Cell} */ cell) =>
      rules.ships[holders.get(cellKey(cell))?.find((holder) => holder !== index) ?? -1];
    const { name } = rules.ships[index];
    const shared = cells.find(otherAt);
    if (shared)
      return `The ${name} overlaps the ${otherAt(shared).name} at ${cellName(rules, shared)}.`;
    const beside = !rules.touching && cells.flatMap(surroundings).find(otherAt);
    return beside ? `The ${name} touches the ${otherAt(beside).name}. Ships may not touch.` : null;
  });
}

/**
 * The nearest placement that keeps a ship on the grid.
 * @param {Rules} rules
 * @param {number} length
 * @param {Placement} placement
 * @returns {Placement}
 */
export function keptOnGrid(rules, length, { cell: [row, column], down }) {
  /** @type {(value: number, most: number) => number} */
  const within = (value, most) => Math.max(0, Math.min(value, most));
  const [height, width] = down ? [length, 1] : [1, length];
  return { cell: [within(row, rules.rows - height), within(column, rules.columns - width)], down };
}

/**
 * A ship turned about one of its cells, and nudged clear of edges and ships where a little will
 * do. Null if the grid is too narrow for it.
 * @param {Rules} rules
 * @param {Fleet} fleet
 * @param {number} index
 * @param {number} pivot How far along the ship it turns.
 */
export function turned(rules, fleet, index, pivot) {
  const { length } = rules.ships[index];
  const down = !fleet[index].down;
  if (length > (down ? rules.rows : rules.columns)) return null;
  const [row, column] = fleet[index].cell;
  const shift = down ? pivot : -pivot;
  const wanted = keptOnGrid(rules, length, { cell: [row - shift, column + shift], down });
  const steps = Array.from({ length: 2 * FARTHEST_NUDGE + 1 }, (_, i) => i - FARTHEST_NUDGE);
  const nearby = steps
    .flatMap((rows) => steps.map((columns) => [rows, columns]))
    .sort((a, b) => Math.hypot(...a) - Math.hypot(...b))
    .map(([rows, columns]) =>
      keptOnGrid(rules, length, { cell: [wanted.cell[0] + rows, wanted.cell[1] + columns], down }),
    );
  const isFree = (/** @type {Placement} */ at) =>
    !faults(
      rules,
      fleet.map((other, i) => (i === index ? at : other)),
    )[index];
  return nearby.find(isFree) ?? wanted;
}

// The rules as they are being edited: like a rule file, with a count for each kind of ship.

/** @typedef {{name: string, length: number, count: number, letter: string}} Kind */
/** @typedef {Omit<Rules, "ships"> & {ships: Kind[]}} Draft */

export const UNNAMED_RULES = "House rules";
export const UNNAMED_SHIP = "Ship";

/**
 * Only neighbours are merged, so that the fleet keeps its order.
 * @param {Rules} rules
 * @returns {Draft}
 */
export function draftOf(rules) {
  /** @type {Kind[]} */
  const kinds = [];
  for (const { name, length, letter = "" } of rules.ships) {
    const last = kinds.at(-1);
    if (last?.name === name && last.length === length && last.letter === letter) last.count += 1;
    else kinds.push({ name, length, count: 1, letter });
  }
  return { ...rules, ships: kinds };
}

/**
 * What the server is asked to check. A blank field stands for its placeholder.
 * @param {Draft} draft
 */
export function keysOf(draft) {
  return {
    ...draft,
    name: draft.name.trim() || UNNAMED_RULES,
    ships: draft.ships.map((kind) => ({
      ...kind,
      name: shipName(kind),
      letter: kind.letter.trim() || undefined,
    })),
  };
}

/** @param {Ship} ship */
export function shipName({ name }) {
  return name.trim() || UNNAMED_SHIP;
}

/**
 * Whether two drafts differ in name at most.
 * @param {Draft} a
 * @param {Draft} b
 */
export function playAlike(a, b) {
  const keys = Object.keys({ ...a, ...b, ...a.ships[0] }).sort();
  return JSON.stringify({ ...a, name: "" }, keys) === JSON.stringify({ ...b, name: "" }, keys);
}

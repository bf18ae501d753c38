// The rules as they are being edited: like a rule file, with a count for each kind of ship.

import { onGrid } from "../lib/cells.js";
import { t } from "../lib/language.js";
import * as names from "../lib/names.js";

/** @typedef {Ship & {count: number, letter: string}} Kind */
/** @typedef {Omit<Rules, "ships" | "format"> & {ships: Kind[]}} Draft */

/**
 * Only neighbours are merged, so that the fleet keeps its order. The format is dropped, since the
 * server derives it from the other keys.
 * @param {Rules} rules
 * @returns {Draft}
 */
export function draftOf({ format, ships, ...keys }) {
  /** @type {Kind[]} */
  const kinds = [];
  for (const { name, length, letter = "", shape } of ships) {
    const last = kinds.at(-1);
    const alike = last?.name === name && last.length === length && last.letter === letter;
    if (alike && String(last.shape) === String(shape)) last.count += 1;
    else kinds.push({ name, length, count: 1, letter, shape });
  }
  return structuredClone({ ...keys, ships: kinds });
}

/**
 * A preset's ships get their names in the player's language, and these then count as typed.
 * @param {Rules} rules
 */
export function translatedDraftOf(rules) {
  const ships = rules.ships.map((ship) => ({ ...ship, name: names.shipName(rules, ship.name) }));
  return draftOf({ ...rules, ships });
}

/** @type {(draft: Draft, preset: Rules) => boolean} Its ships may have either name. */
export const playsLikePreset = (draft, preset) =>
  playAlike(draft, translatedDraftOf(preset)) || playAlike(draft, draftOf(preset));

/**
 * What the server is asked to check. A blank field stands for its placeholder, and an optional key
 * that has no effect is left out.
 * @param {Draft} draft
 */
export function keysOf(draft) {
  const islands = islandsOf(draft);
  const weapons = Object.entries(draft.weapons ?? {}).filter(([, uses]) => uses);
  return {
    ...draft,
    name: draft.name.trim() || t("editor.unnamed"),
    letters: draft.letters?.trim() || undefined,
    lettered: draft.lettered === "rows" ? draft.lettered : undefined,
    islands: islands.length ? islands : undefined,
    mines: draft.mines || undefined,
    weapons: weapons.length ? Object.fromEntries(weapons) : undefined,
    ships: draft.ships.map((kind) => ({
      ...kind,
      name: shipName(kind),
      letter: kind.letter.trim() || undefined,
    })),
  };
}

/** @type {(draft: Draft) => Cell[]} The draft keeps those beyond its grid, which may grow again. */
export const islandsOf = (draft) => draft.islands?.filter((cell) => onGrid(draft, cell)) ?? [];

/** @param {Ship} ship */
export function shipName({ name }) {
  return name.trim() || t("ship.Ship");
}

/**
 * Whether two drafts differ in name at most.
 * @param {Draft} a
 * @param {Draft} b
 */
export function playAlike(a, b) {
  return fingerprint(a) === fingerprint(b);
}

/** @param {Draft} draft The order of its keys and islands makes no difference. */
function fingerprint(draft) {
  const keys = { ...keysOf(draft), name: "", islands: islandsOf(draft).sort() };
  return JSON.stringify(keys, (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(byKey)) : value,
  );
}

/** @type {(a: [string, unknown], b: [string, unknown]) => number} */
const byKey = ([a], [b]) => (a < b ? -1 : 1);

// What a weapon reaches, how many uses are left, and how one is typed. None of it is secret.

import { cellName, includesCell, isIsland, onGrid, rowLabel, surroundings } from "../lib/cells.js";
import { t } from "../lib/language.js";
import { shotsInMessage } from "../lib/notation.js";
import { WEAPONS, weaponsOf } from "../lib/words.js";
import { isMove, shotsBy } from "./view.js";

/** @typedef {{weapon: Weapon, aim: Cell}} Use */

/** @type {(entry: Entry | undefined) => Use | null} The use of a weapon that made an entry. */
export function useOf(entry) {
  if (entry?.type === "radar") return { weapon: "radar", aim: entry.cell };
  if (entry?.type === "dud") return { weapon: entry.weapon, aim: entry.cell };
  if (entry?.type !== "shot" || !entry.weapon || !entry.aim) return null;
  return { weapon: entry.weapon, aim: entry.aim };
}

/** @type {(rules: Rules, log: Entry[], seat: number, weapon: Weapon) => number} */
export function usesLeft(rules, log, seat, weapon) {
  const moves = log.filter(isMove).filter((move) => useOf(move)?.weapon === weapon);
  const turns = new Set(moves.filter((move) => move.seat === seat).map(({ turn }) => turn));
  return (rules.weapons?.[weapon] ?? 0) - turns.size;
}

/**
 * The water that a use covers, tried or not, in the order in which it is shot.
 * @type {(grid: Grid, use: Use) => Cell[]}
 */
export function reach(grid, { weapon, aim }) {
  if (weapon !== "torpedo")
    return surroundings(aim).filter((cell) => onGrid(grid, cell) && !isIsland(grid, cell));
  /** @type {Cell[]} */
  const row = Array.from({ length: grid.columns }, (_, column) => [aim[0], column]);
  const land = row.findIndex((cell) => isIsland(grid, cell));
  return land < 0 ? row : row.slice(0, land);
}

/** @type {(rules: Rules, log: Entry[], seat: number, use: Use) => Cell[]} */
export function untriedReach(rules, log, seat, use) {
  const tried = shotsBy(log, seat).map(({ cell }) => cell);
  return reach(rules, use).filter((cell) => !includesCell(tried, cell));
}

/** @type {(grid: Grid, use: Use) => string} The first and last cell, as in "B2 to D4". */
export function reachInWords(grid, use) {
  const { weapon, aim } = use;
  const square = surroundings(aim).filter((cell) => onGrid(grid, cell));
  const names = (weapon === "torpedo" ? reach(grid, use) : square).map((at) => cellName(grid, at));
  return names.length > 1
    ? t("cell.span", { first: names[0], last: names.at(-1) })
    : (names[0] ?? t("cell.none"));
}

/**
 * The weapon that a message calls, with no aim if it only arms it, and `looking` if it only asks for
 * its reach. Or null if it calls none, or what is wrong with the attempt.
 * @type {(rules: Rules, text: string) => {weapon: Weapon, aim?: Cell, looking?: boolean} | string | null}
 */
export function weaponInMessage(rules, text) {
  const words = WEAPONS.flatMap((weapon) => [weapon, t(`weapon.${weapon}`).toLowerCase()]);
  // The English names work in every language. Chinese and Japanese put no space after theirs.
  const typed = new RegExp(
    `^(/?)(reach\\s+/?)?(${words.join("|")})(?:(?<=\\p{Lo}|ー)|(?!\\p{L}))[\\s,:]*(.*)$`,
    "isu",
  );
  const [, slash, look, name, rest] = text.normalize("NFKC").match(typed) ?? [];
  const weapon = WEAPONS[words.indexOf(name?.toLowerCase()) >> 1];
  if (!weapon || !weaponsOf(rules).length) return null;
  if (slash && !rest) return { weapon };
  const label = rest.match(/^(?:row\s*)?(\p{L}|\p{Nd}+)[.!]*$/iu)?.[1];
  const row = weapon === "torpedo" && label && /\p{L}/u.test(label) === (rules.lettered === "rows");
  const cells = row ? rowStart(rules, label) : shotsInMessage(rules, rest);
  if (typeof cells === "string" || (!cells && !slash && !label)) return cells;
  if (cells?.length === 1) return { weapon, aim: cells[0], looking: Boolean(look) };
  return t("typed.one_cell", { example: `${name.toLowerCase()} ${cellName(rules, [0, 0])}` });
}

/** @type {(grid: Grid, label: string) => Cell[] | string} The first cell of that row. */
function rowStart(grid, label) {
  const cells = shotsInMessage(grid, cellName(grid, [0, 0]).replace(rowLabel(grid, 0), label));
  const [first, last] = [0, grid.rows - 1].map((row) => rowLabel(grid, row));
  return Array.isArray(cells) ? cells : t("typed.no_row", { row: label, first, last });
}

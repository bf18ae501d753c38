// Reads typed shots exactly as the Python does. tests/notation.json holds both to that.

import { onGrid } from "./cells.js";

// Python's idea of white space, which differs from JavaScript's by a few control characters.
const SPACE = "\\p{White_Space}\\x1c-\\x1f";
const GAP = `[${SPACE},;]*`;
const POSITION = new RegExp(
  `^[${SPACE}]*(?:([A-Z])${GAP}([0-9]{1,3})|([0-9]{1,3})${GAP}([A-Z]))[${SPACE}]*$`,
  "u",
);
const NUMBER_OR_WORD = new RegExp(`[0-9]+|[^0-9${SPACE},;]+`, "gu");
const OUTER_GAPS = /^[,; ]+|[,; ]+$/g;
const SIGN_AND_NUMBER = /^(\P{Nd}\p{Nd}+|\p{Nd}+\P{Nd})$/u;

/**
 * The cell that `text` names, on the grid or off it, or null if the text is no position.
 * @type {(grid: Grid, text: string) => Cell | null}
 */
export function parseCell(grid, text) {
  const match = POSITION.exec(text.normalize("NFKC").toUpperCase());
  if (!match) return null;
  return [Number(match[2] ?? match[3]) - grid.first_row, (match[1] ?? match[4]).charCodeAt(0) - 65];
}

/**
 * One cell or several, as in `A1B2` or `a1, 4 d`. The first that is wrong decides: one off the grid
 * is returned alone, and one that is no position makes the answer null.
 * @type {(grid: Grid, text: string) => Cell[] | null}
 */
export function parseCells(grid, text) {
  const parts = text.normalize("NFKC").match(NUMBER_OR_WORD) ?? [];
  const pairs = parts.flatMap((_, i) => (i % 2 ? [] : [parts.slice(i, i + 2)]));
  const several = pairs.length > 1 && pairs.every((pair) => SIGN_AND_NUMBER.test(pair.join("")));
  const texts = several ? pairs.map((pair) => pair.join(" ")) : [text.replace(OUTER_GAPS, "")];
  const cells = texts.map((one) => parseCell(grid, one));
  const wrong = cells.find((cell) => !cell || !onGrid(grid, cell));
  return wrong === undefined ? /** @type {Cell[]} */ (cells) : wrong && [wrong];
}

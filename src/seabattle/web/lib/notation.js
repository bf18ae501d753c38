// Reads typed shots exactly as core/notation.py does, which explains the kinds and the shapes.
// tests/notation.json holds both to the same answers and the same words.

import { alphabet, cellName, gridSpan, onGrid } from "./cells.js";
import { sentences, t } from "./language.js";

const LETTER = "[\\p{L}\\p{Nl}\\p{No}]"; // Python's idea of one
const INVISIBLE = /[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]|\ufe0f/g;
const DASH = /[\u2010-\u2015\u2212\u30fc]/g;

const KINDS = Object.entries({
  S:
    `(?:FIRE|SHOOT|ATTACK|AT|AND|ROW|COLUMN|PLEASE)(?!${LETTER})` +
    "|(?<key>[A-Z])(?=\\k<key>[0-9])",
  W: `${LETTER}{2,}|[\\u4e00-\\u9fff]|[0-9]{4,}|<3| :-?[DP]`,
  L: LETTER,
  N: "[0-9]+",
  J: "[-:/_]|\\.(?=[0-9])|\\.\\.(?= ?[A-Z])",
  gap: `[\\s\\p{Cc},;.!?¡¿()\\[\\]{}"'‘’“”„«»、。・「」\\u060c]`,
  other: ".",
});
const TOKEN = new RegExp(KINDS.map(([kind, pattern]) => `(?<${kind}>${pattern})`).join("|"), "gu");
const CELL = /LJ*N|NJ*L/g;
const ATTEMPT = /^(?:NL|(?:LN|NL(?=..))(?:LN|NL)*[LN]?)$/;

/**
 * The cells that a chat box's `text` calls, or null for chat, or what is wrong with the attempt.
 * @type {(grid: Grid, text: string) => Cell[] | string | null}
 */
export function shotsInMessage(grid, text) {
  const found = read(grid, text);
  return typeof found === "string" ? sentences(found, t("typed.to_chat")) : found;
}

/** @type {(grid: Grid, text: string) => Cell[] | string | null} */
function read(grid, text) {
  const known = alphabet(grid).map(plain);
  const { shape, tokens } = tokensOf(text, known);
  const example = cellName(grid, [Math.floor(grid.rows / 2), Math.floor(grid.columns / 3)]);
  if (shape === "NN" && tokens.every((number) => number.length <= 2)) {
    return t("typed.numbers", { example });
  }
  if (!ATTEMPT.test(shape.replace(/[JS]/g, ""))) return null;
  const [letters, numbers] = ["L", "N"].map((kind) => tokens.filter((_, i) => shape[i] === kind));
  const letter = letters.find((one) => !known.includes(one));
  if (letter) {
    const used = alphabet(grid).slice(0, grid.lettered === "rows" ? grid.rows : grid.columns);
    if (!grid.letters) return t("typed.not_latin", { last: used.at(-1), letter, example });
    const all = used.join("");
    return /[A-Z]/.test(letter) && /[^A-Za-z]/.test(all)
      ? t("typed.latin", { all, letter, example })
      : t("typed.alphabet", { all, letter, example });
  }
  if (letters.length !== numbers.length) {
    return t("typed.half", { example });
  }
  const outside = shape.replace(CELL, (cell) => " ".repeat(cell.length));
  const stray = tokens[outside.includes("S") ? outside.indexOf("S") : outside.indexOf("J")];
  if (stray) return t("typed.stray", { stray, example });
  /** @type {Cell[]} */
  const cells = letters.map((letter, i) => {
    const [lettered, numbered] = [known.indexOf(letter), Number(numbers[i]) - grid.first_row];
    return grid.lettered === "rows" ? [lettered, numbered] : [numbered, lettered];
  });
  const off = cells.find((cell) => !onGrid(grid, cell));
  if (!off) return cells;
  const { first, last } = gridSpan(grid);
  return t("typed.off_grid", { cell: cellName(grid, off), first, last });
}

/** @type {(text: string, letters: string[]) => {shape: string, tokens: string[]}} */
function tokensOf(text, letters) {
  const found = [...plain(text).matchAll(TOKEN)].filter(({ groups }) => !groups?.gap);
  const kinds = found.map(({ groups }) =>
    letters.includes(groups?.W ?? "") ? "L" : KINDS.find(([kind]) => groups?.[kind])?.[0],
  );
  return { shape: kinds.join("").replaceAll("other", "S"), tokens: found.map(([token]) => token) };
}

/** @type {(text: string) => string} */
function plain(text) {
  const visible = text.normalize("NFKC").replace(INVISIBLE, "");
  return visible
    .replace(DASH, "-")
    .replace(/\p{Nd}/gu, asciiDigit)
    .toUpperCase();
}

/** @type {(digit: string) => string} Unicode has each script's digits in a row, from 0 to 9. */
function asciiDigit(digit) {
  const code = Number(digit.codePointAt(0));
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - before - 1))) before++;
  return String(before % 10);
}

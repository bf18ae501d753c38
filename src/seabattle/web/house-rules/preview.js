// The sea with a sample fleet, and the server's verdict on the rules.

import { Board } from "../board/board.js";
import { clearWater } from "../board/picture.js";
import { includesCell } from "../lib/cells.js";
import { button, fill, h, setText, setVars } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { shipsOf } from "../lib/ships.js";
import { islandsOf } from "./draft.js";
import { islandPainter } from "./island-painter.js";

/** @import { CheckResult } from "./checker.js" */
/** @import { Draft } from "./draft.js" */

// Most answers come sooner, and a word that flashed by would be read aloud for nothing.
const SLOW_MS = 600;

/**
 * @param {number} longestSide
 * @param {() => void} recheck Asks the server again, which brings another fleet.
 * @param {() => void} onChange Called when islands are painted.
 * @param {(what: string, change: () => void) => void} undoably
 */
export function rulesPreview(longestSide, recheck, onChange, undoably) {
  /** @type {{board: Board, grid: Grid, draft: Draft}} */
  let shown;
  /** @type {CheckedRules | null} The fleet on show, while the rules are good. */
  let sample = null;
  /** @type {string | undefined} The last alphabet that the server accepted. */
  let letters;
  let shuffling = false;
  let slow = 0;
  const sea = h("div.hr-board");
  const painter = islandPainter(sea, () => shown, onChange, undoably);
  const mark = h("span.hr-mark");
  const line = h("p", { role: "status", tabindex: -1 });
  const gauge = h("div.hr-gauge", { "aria-hidden": "true" });
  const reading = h(
    "div.hr-reading",
    painter.tools,
    h("div.hr-verdict", mark, line),
    gauge,
    button([icon("shuffle"), t("action.shuffle")], shuffle, "button quiet hr-shuffle"),
  );
  const element = h("div.hr-preview", { "data-state": "checking" }, sea, reading);

  function shuffle() {
    shuffling = true;
    recheck();
  }

  /**
   * Shows at once what needs no answer: the sea, its islands, and how much of it is ship.
   * @param {Draft} draft
   */
  function showDraft(draft) {
    drawSea(draft);
    const cells = draft.ships.reduce((sum, { length, count }) => sum + length * count, 0);
    setVars(gauge, { share: cells / Math.max(1, waterOf(shown.grid, islandsOf(draft))) });
    clearTimeout(slow);
    slow = setTimeout(() => showState("checking", t("editor.checking")), SLOW_MS);
  }

  /** @param {CheckResult} result */
  function show({ checked, problem }) {
    clearTimeout(slow);
    // The fleet stays where it is through edits that could not have moved it.
    const kept = checked && sample && !shuffling && stillLegal(sample, checked.rules) && sample;
    sample = kept ? { ...kept, rules: checked.rules } : checked;
    shuffling = false;
    if (checked) letters = checked.rules.letters;
    drawSea(shown.draft);
    if (!checked) return showState("refused", problem.message);
    const { ships, islands = [] } = checked.rules;
    const cells = ships.reduce((sum, { length }) => sum + length, 0);
    const water = waterOf(checked.rules, islands);
    showState("fits", t("editor.fits", { ships: ships.length, cells, water }));
  }

  /**
   * @param {"checking" | "fits" | "refused"} state
   * @param {string} words
   */
  function showState(state, words) {
    element.dataset.state = state;
    const icons = /** @type {const} */ ({ checking: "more", fits: "check", refused: "close" });
    fill(mark, icon(icons[state]));
    setText(line, words);
  }

  /** @param {Draft} draft */
  function drawSea(draft) {
    const grid = drawableGrid(draft, letters, longestSide);
    const same = JSON.stringify(grid) === JSON.stringify(shown?.grid);
    const board = same ? shown.board : new Board(grid, t("editor.sample"), painter.pick);
    if (!same) fill(sea, board.element);
    shown = { board, grid, draft };
    if (sample?.rules.rows !== grid.rows || sample.rules.columns !== grid.columns) sample = null;
    const islands = islandsOf(draft);
    board.show(sample ? pictureOf(sample, islands) : { islands });
  }

  return { element, paintButton: painter.opener, showDraft, show, focus: () => line.focus() };
}

/** @type {(grid: Grid, islands: Cell[]) => number} */
const waterOf = ({ rows, columns }, islands) => rows * columns - islands.length;

/**
 * A grid as near to the draft's as can be drawn, whatever is wrong with the draft.
 * @type {(draft: Draft, letters: string | undefined, longestSide: number) => Grid}
 */
function drawableGrid({ first_row, lettered = "columns", ...draft }, letters, longestSide) {
  const drawable = (/** @type {number} */ side) => Math.max(1, Math.min(longestSide, side));
  const grid = {
    rows: drawable(draft.rows),
    columns: drawable(draft.columns),
    first_row,
    lettered,
  };
  return [...(letters ?? "")].length < grid[lettered] ? grid : { ...grid, letters };
}

/**
 * A ship that has just been painted over is left out, until the server deals another fleet.
 * @param {CheckedRules} sample
 * @param {Cell[]} islands
 */
function pictureOf({ rules, ships: fleet, mines = [] }, islands) {
  const isWater = (/** @type {Cell} */ cell) => !includesCell(islands, cell);
  const ships = shipsOf(rules, fleet).filter((ship) => ship.cells.every(isWater));
  const marks = clearWater({ ...rules, islands }, ships);
  return { islands, ships, marks, mines: mines.filter(isWater).map((cell) => ({ cell })) };
}

/** @type {(sample: CheckedRules, next: Rules) => boolean} */
function stillLegal({ rules, ships, mines = [] }, next) {
  /** @param {Rules} rules */
  const needs = ({ rows, columns, touching, mines, ships }) =>
    JSON.stringify([
      rows,
      columns,
      touching,
      mines,
      ships.map((ship) => ship.shape ?? ship.length),
    ]);
  const taken = [...shipsOf(rules, ships).flatMap((ship) => ship.cells), ...mines];
  return needs(rules) === needs(next) && !next.islands?.some((cell) => includesCell(taken, cell));
}

// The sea with a sample fleet, and the server's verdict on the rules.

import { Board } from "../board/board.js";
import { clearWater } from "../board/picture.js";
import { button, fill, h, setText, setVars } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { shipsOf } from "../lib/ships.js";
import { counted } from "../lib/words.js";

/** @import { CheckResult } from "./checker.js" */
/** @import { Draft } from "./draft.js" */

// Most answers come sooner, and a word that flashed by would be read aloud for nothing.
const SLOW_MS = 600;

/**
 * @param {number} longestSide
 * @param {() => void} recheck Asks the server again, which brings another fleet.
 */
export function rulesPreview(longestSide, recheck) {
  const sea = h("div.hr-board");
  const mark = h("span.hr-mark");
  const line = h("p", { role: "status", tabindex: -1 });
  const gauge = h("div.hr-gauge", { "aria-hidden": "true" });
  const reading = h(
    "div.hr-reading",
    h("div.hr-verdict", mark, line),
    gauge,
    button([icon("shuffle"), "Shuffle"], shuffle, "button quiet hr-shuffle"),
  );
  const element = h("div.hr-preview", { "data-state": "checking" }, sea, reading);
  /** @type {{board: Board, shape: string} | undefined} */
  let drawn;
  /** @type {{ships: Fleet, shape: string} | undefined} */
  let sample;
  let slow = 0;

  function shuffle() {
    sample = undefined;
    recheck();
  }

  /**
   * Shows at once what needs no answer: the size of the sea, and how much of it is ship.
   * @param {Draft} draft
   */
  function showDraft(draft) {
    /** @param {number} side */
    const drawable = (side) => Math.max(1, Math.min(longestSide, side));
    const grid = { ...draft, rows: drawable(draft.rows), columns: drawable(draft.columns) };
    boardFor(grid);
    const cells = draft.ships.reduce((sum, { length, count }) => sum + length * count, 0);
    setVars(gauge, { share: cells / (grid.rows * grid.columns) });
    clearTimeout(slow);
    slow = setTimeout(() => showState("checking", "Finding room for the fleet…"), SLOW_MS);
  }

  /** @param {CheckResult} result */
  function show({ checked, problem }) {
    clearTimeout(slow);
    if (!checked) {
      drawn?.board.show({});
      showState("refused", problem);
      return;
    }
    const { rules } = checked;
    const ships = shipsOf(rules, keptFleet(checked));
    boardFor(rules).show({ ships, marks: clearWater(rules, ships) });
    const cells = ships.flatMap((ship) => ship.cells).length;
    const size = counted(rules.rows * rules.columns, "cell");
    showState("fits", `The fleet fits: ${counted(ships.length, "ship")} on ${cells} of ${size}.`);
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

  /** @param {Grid} grid */
  function boardFor({ rows, columns, first_row }) {
    const shape = `${rows} ${columns} ${first_row}`;
    if (drawn?.shape !== shape) {
      drawn = { board: new Board({ rows, columns, first_row }, "A sample fleet"), shape };
      fill(sea, drawn.board.element);
    }
    return drawn.board;
  }

  /**
   * The ships stay where they are through edits that could not have moved them.
   * @param {CheckedRules} checked
   */
  function keptFleet({ rules, ships }) {
    const lengths = rules.ships.map((ship) => ship.length);
    const shape = `${rules.rows} ${rules.columns} ${rules.touching} ${lengths}`;
    if (sample?.shape !== shape) sample = { ships, shape };
    return sample.ships;
  }

  return { element, showDraft, show, focus: () => line.focus() };
}

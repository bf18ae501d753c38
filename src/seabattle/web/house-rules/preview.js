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

export class Preview {
  #sea = h("div.hr-board");
  #mark = h("span.hr-mark");
  #words = h("p", { role: "status", tabindex: -1 });
  #gauge = h("div.hr-gauge", { "aria-hidden": "true" });
  /** @type {{board: Board, shape: string} | undefined} */
  #drawn;
  /** @type {{ships: Fleet, shape: string} | undefined} */
  #sample;
  #slow = 0;
  #longestSide;

  /**
   * @param {number} longestSide
   * @param {() => void} recheck Asks for the verdict again, which brings another fleet.
   */
  constructor(longestSide, recheck) {
    this.#longestSide = longestSide;
    const shuffle = () => {
      this.#sample = undefined;
      recheck();
    };
    this.element = h(
      "div.hr-preview",
      { "data-state": "checking" },
      this.#sea,
      h(
        "div.hr-reading",
        h("div.hr-verdict", this.#mark, this.#words),
        this.#gauge,
        button([icon("shuffle"), "Shuffle"], shuffle, { class: "button quiet hr-shuffle" }),
      ),
    );
  }

  /**
   * Shows at once what needs no answer: the size of the sea, and how much of it is ship.
   * @param {Draft} draft
   */
  showDraft(draft) {
    /** @param {number} side */
    const drawable = (side) => Math.max(1, Math.min(this.#longestSide, side));
    const grid = { ...draft, rows: drawable(draft.rows), columns: drawable(draft.columns) };
    this.#boardFor(grid);
    const cells = draft.ships.reduce((sum, { length, count }) => sum + length * count, 0);
    setVars(this.#gauge, { share: cells / (grid.rows * grid.columns) });
    clearTimeout(this.#slow);
    this.#slow = setTimeout(
      () => this.#showState("checking", "Finding room for the fleet…"),
      SLOW_MS,
    );
  }

  /** @param {CheckResult} result */
  show({ checked, problem }) {
    clearTimeout(this.#slow);
    if (!checked) {
      this.#drawn?.board.show({});
      this.#showState("refused", problem);
      return;
    }
    const { rules } = checked;
    const ships = shipsOf(rules, this.#keptFleet(checked));
    this.#boardFor(rules).show({ ships, marks: clearWater(rules, ships) });
    const cells = ships.flatMap((ship) => ship.cells).length;
    const sea = counted(rules.rows * rules.columns, "cell");
    this.#showState(
      "fits",
      `The fleet fits: ${counted(ships.length, "ship")} on ${cells} of ${sea}.`,
    );
  }

  /** Takes the focus to the verdict, so that it is seen and read aloud. */
  focus() {
    this.#words.focus();
  }

  /**
   * @param {"checking" | "fits" | "refused"} state
   * @param {string} words
   */
  #showState(state, words) {
    this.element.dataset.state = state;
    const icons = /** @type {const} */ ({ checking: "more", fits: "check", refused: "close" });
    fill(this.#mark, icon(icons[state]));
    setText(this.#words, words);
  }

  /** @param {Grid} grid */
  #boardFor({ rows, columns, first_row }) {
    const shape = `${rows} ${columns} ${first_row}`;
    if (this.#drawn?.shape !== shape) {
      this.#drawn = { board: new Board({ rows, columns, first_row }, "A sample fleet"), shape };
      fill(this.#sea, this.#drawn.board.element);
    }
    return this.#drawn.board;
  }

  /**
   * The ships stay where they are through edits that could not have moved them.
   * @param {CheckedRules} checked
   */
  #keptFleet({ rules, ships }) {
    const lengths = rules.ships.map((ship) => ship.length);
    const shape = `${rules.rows} ${rules.columns} ${rules.touching} ${lengths}`;
    if (this.#sample?.shape !== shape) this.#sample = { ships, shape };
    return this.#sample.ships;
  }
}

// One sea as a grid that can be clicked, walked with the arrow keys and read aloud.
// It knows no rules and no network: it shows the picture that it is given.

import { columnLabel, isIsland, offset, onGrid, rowLabel } from "../lib/cells.js";
import { h, setText, setVars, svg } from "../lib/dom.js";
import { cellLooks } from "./cell-looks.js";
import { islandLayer } from "./islands.js";
import { shipLayer } from "./ship-layer.js";
import { sweepLayer } from "./sweeps.js";

/** @import { PlacedShip } from "../lib/ships.js" */
/** @typedef {"sunk" | "selected" | "lifted" | "illegal"} Look */
/** @typedef {"mouse" | "touch" | "keyboard"} How A cell was picked. */
/** @typedef {PlacedShip & {look?: Look}} ShipPicture */
/** @typedef {{cell: Cell, look?: Look}} MinePicture */

/**
 * @typedef {object} Mark
 * @property {Cell} cell
 * @property {"miss" | "hit" | "exploded" | "clear"} kind `exploded` is a mine that was shot.
 *   `clear` is water known to hold no ship, though never shot.
 * @property {number} [clue]
 * @property {string} [ship]
 * @property {boolean} [backfire]
 * @property {"wreck" | "radar"} [by] What shows it to be clear.
 * @property {boolean} [risky] It is clear of ships, but may hold a mine.
 */

/** @typedef {{cell: Cell, count: number}} Sweep The ships' cells round `cell` still to be hit. */

/**
 * @typedef {object} Picture
 * @property {ShipPicture[]} [ships]
 * @property {MinePicture[]} [mines] Those that have not exploded.
 * @property {Cell[]} [islands] In place of the grid's, for a board on which they are painted.
 * @property {Mark[]} [marks]
 * @property {Sweep[]} [sweeps] What the radar found.
 * @property {Cell[]} [reach] The cells that a weapon would cover.
 * @property {Cell[]} [last] The latest shots.
 * @property {Cell[]} [aimed] Cells under a gunsight.
 * @property {Cell[]} [ringed] Cells picked out as the best.
 * @property {number[][]} [heat] By row and column, from 0 (no tint) to 1 (full tint).
 * @property {(cell: Cell) => {text?: string, label?: string} | null} [note] Small text for a
 *   cell, and words to add to its spoken name.
 */

/** @type {Record<string, Cell>} */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const LONGEST_EFFECT_MS = 1600;
const SMALLEST_CELL_PX = { touch: 27, mouse: 12, keyboard: 0 };

export class Board {
  /** @type {HTMLElement[][]} */
  #cells = [];
  /** @type {Cell} */
  #cursor = [0, 0];
  #ships = shipLayer();
  #effects = h("div.board-effects", { "aria-hidden": "true" });
  #islands;
  #sweeps;
  #grid;
  #table;
  #onPick;

  /**
   * The board fills its parent's width, and is no taller than the CSS variable `--board-height`.
   * @param {Grid} grid A rule set will do.
   * @param {string} label
   * @param {(cell: Cell, how: How) => void} [onPick]
   */
  constructor(grid, label, onPick) {
    this.#grid = grid;
    this.#onPick = onPick;
    this.#islands = islandLayer(grid);
    this.#sweeps = sweepLayer(grid);
    this.#table = h("div.board-grid", { role: "grid", "aria-label": label });
    for (let row = 0; row < grid.rows; row++) {
      const cells = Array.from({ length: grid.columns }, (_, column) => {
        const land = isIsland(grid, [row, column]);
        return h("div.cell", { role: "gridcell", tabindex: -1, "aria-disabled": land && "true" });
      });
      this.#cells.push(cells);
      this.#table.append(h("div", { role: "row" }, ...cells));
    }
    this.#at(this.#cursor).tabIndex = 0;
    this.#listen();
    const frame = h(
      "div.board-frame",
      labels("board-letters", grid.columns, (column) => columnLabel(grid, column)),
      labels("board-numbers", grid.rows, (row) => rowLabel(grid, row)),
      h(
        "div.board-sea",
        { "aria-hidden": "true" },
        lines(grid),
        this.#islands.element,
        this.#ships.element,
      ),
      this.#table,
      this.#sweeps.element,
      this.#effects,
    );
    this.element = h("div.board", frame);
    setVars(this.element, { rows: grid.rows, columns: grid.columns });
    this.show({});
  }

  /** The cell that the keyboard is on. */
  get cursor() {
    return this.#cursor;
  }

  /** A cell's side, in pixels. */
  get cellSize() {
    return this.#table.getBoundingClientRect().width / this.#grid.columns;
  }

  /**
   * Whether a pick may land on the wrong cell, and so should aim first and then be confirmed.
   * @param {How} how
   */
  isTooSmallFor(how) {
    return this.cellSize < SMALLEST_CELL_PX[how];
  }

  /**
   * Replaces all that the board shows.
   * @param {Picture} picture
   */
  show(picture) {
    const { ships = [], mines = [], sweeps = [], islands = this.#grid.islands ?? [] } = picture;
    this.#islands.show(islands);
    this.#ships.show(ships, mines);
    this.#sweeps.show(sweeps);
    const lookOf = cellLooks(this.#grid, { ...picture, islands });
    this.#cells.forEach((elements, row) => {
      elements.forEach((element, column) => {
        const { classes, words, text, tint } = lookOf([row, column]);
        update(element, "class", classes);
        update(element, "aria-label", words);
        if (tint > 0) setVars(element, { "heat-level": tint.toFixed(3) });
        setText(element, text);
      });
    });
  }

  /**
   * Plays a short splash or blast.
   * @param {Cell} cell
   * @param {"splash" | "blast"} kind
   * @param {number} [order] Its place in a chain, such as the blasts along a sinking ship.
   */
  animate([row, column], kind, order = 0) {
    this.flash(setVars(h(`div.effect.${kind}`), { row, column, order }));
  }

  /**
   * Shows a few words across the sea. They never take a click.
   * @param {string} words
   * @param {string} detail
   * @param {"good" | "bad" | "neutral"} news
   * @param {Child} picture It says the same without words.
   */
  showBanner(words, detail, news, picture) {
    this.#effects.querySelector(".proclamation")?.remove();
    this.flash(h(`div.proclamation.${news}`, h("div", picture), words, h("small", detail)));
  }

  /** @param {Cell} [cell] */
  focus(cell = this.#cursor) {
    this.#at(cell).focus({ preventScroll: true });
  }

  /**
   * The cell under a point of the window. It may be off the grid.
   * @param {{clientX: number, clientY: number}} point
   * @returns {Cell}
   */
  cellAt({ clientX, clientY }) {
    const { top, left } = this.#table.getBoundingClientRect();
    const size = this.cellSize;
    return [Math.floor((clientY - top) / size), Math.floor((clientX - left) / size)];
  }

  /** @param {HTMLElement} effect It lies over the sea for a moment. */
  flash(effect) {
    this.#effects.append(effect);
    setTimeout(() => effect.remove(), LONGEST_EFFECT_MS);
  }

  /** @param {Cell} cell */
  #at([row, column]) {
    return this.#cells[row][column];
  }

  /**
   * @param {Event} event
   * @returns {Cell | null}
   */
  #targetOf({ target }) {
    const element = /** @type {HTMLElement} */ (target);
    const row = this.#cells.findIndex((cells) => cells.includes(element));
    return row < 0 ? null : [row, this.#cells[row].indexOf(element)];
  }

  #listen() {
    // Safari's click events don't say what kind of pointer made them.
    let touched = false;
    this.#table.addEventListener("pointerdown", (event) => {
      touched = event.pointerType !== "mouse";
    });
    this.#table.addEventListener("click", (event) => {
      const cell = this.#targetOf(event);
      if (cell) this.#onPick?.(cell, touched ? "touch" : "mouse");
    });
    this.#table.addEventListener("focusin", (event) => {
      this.#at(this.#cursor).tabIndex = -1;
      this.#cursor = this.#targetOf(event) ?? this.#cursor;
      this.#at(this.#cursor).tabIndex = 0;
    });
    this.#table.addEventListener("keydown", (event) => {
      if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
      if (this.#press(event)) event.preventDefault();
    });
  }

  /** @param {KeyboardEvent} event */
  #press({ key, repeat }) {
    if (key === "Enter" || key === " ") {
      if (!repeat) this.#onPick?.(this.#cursor, "keyboard");
      return true;
    }
    const [row, column] = this.#cursor;
    /** @type {Record<string, Cell>} */
    const jumps = {
      Home: [row, 0],
      End: [row, this.#grid.columns - 1],
      PageUp: [0, column],
      PageDown: [this.#grid.rows - 1, column],
    };
    const step = ARROWS[key];
    const next = step ? offset(this.#cursor, step) : jumps[key];
    if (next && onGrid(this.#grid, next)) this.#at(next).focus();
    return Boolean(next);
  }
}

/** @param {Grid} grid */
function lines({ rows, columns }) {
  const across = Array.from({ length: rows - 1 }, (_, i) => `M0 ${i + 1}H${columns}`);
  const down = Array.from({ length: columns - 1 }, (_, i) => `M${i + 1} 0V${rows}`);
  const path = svg("path", {
    d: [...across, ...down].join(""),
    "vector-effect": "non-scaling-stroke",
  });
  return svg("svg.board-lines", { viewBox: `0 0 ${columns} ${rows}` }, path);
}

/**
 * @param {string} className
 * @param {number} length
 * @param {(index: number) => string} name
 */
function labels(className, length, name) {
  const spans = Array.from({ length }, (_, index) => h("span", name(index)));
  return h("div", { class: className, "aria-hidden": "true" }, ...spans);
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
function update(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

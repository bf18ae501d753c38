// One sea as a grid that can be clicked, walked with the arrow keys and read aloud.
// It knows no rules and no network: it shows the picture that it is given.

import { cellKey, cellName, columnLabel, offset, onGrid, rowLabel } from "../lib/cells.js";
import { h, setText, setVars, svg } from "../lib/dom.js";
import { hullPosition } from "../lib/ships.js";
import { shipArt } from "./ship-art.js";

/** @import { PlacedShip } from "../lib/ships.js" */
/** @typedef {"sunk" | "selected" | "lifted" | "illegal"} Look */
/** @typedef {PlacedShip & {look?: Look}} ShipPicture */
/** @typedef {{cell: Cell, kind: "miss" | "hit" | "clear", clue?: number, ship?: string}} Mark */

/**
 * @typedef {object} Picture
 * @property {ShipPicture[]} [ships]
 * @property {Mark[]} [marks] `clear` is water known to be empty, though never shot.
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

export class Board {
  /** @type {HTMLElement[][]} */
  #cells = [];
  /** @type {Cell} */
  #cursor = [0, 0];
  #ships = h("div.board-ships");
  #effects = h("div.board-effects", { "aria-hidden": "true" });
  #grid;
  #table;
  #onPick;

  /**
   * The board fills its parent's width, and is no taller than the CSS variable `--board-height`.
   * @param {Grid} grid A rule set will do.
   * @param {string} label
   * @param {(cell: Cell, how: "mouse" | "touch" | "keyboard") => void} [onPick]
   */
  constructor(grid, label, onPick) {
    this.#grid = grid;
    this.#onPick = onPick;
    this.#table = h("div.board-grid", { role: "grid", "aria-label": label });
    for (let row = 0; row < grid.rows; row++) {
      const cells = Array.from({ length: grid.columns }, () =>
        h("div.cell", { role: "gridcell", tabindex: -1 }),
      );
      this.#cells.push(cells);
      this.#table.append(h("div", { role: "row" }, ...cells));
    }
    this.#at(this.#cursor).tabIndex = 0;
    this.#listen();
    const frame = h(
      "div.board-frame",
      labels("board-letters", grid.columns, (column) => columnLabel(grid, column)),
      labels("board-numbers", grid.rows, (row) => rowLabel(grid, row)),
      h("div.board-sea", { "aria-hidden": "true" }, lines(grid), this.#ships),
      this.#table,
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
   * Replaces all that the board shows.
   * @param {Picture} picture
   */
  show({ ships = [], marks = [], last = [], aimed = [], ringed = [], heat, note }) {
    this.#showShips(ships);
    const markAt = new Map(marks.map((mark) => [cellKey(mark.cell), mark]));
    const shipAt = new Map(ships.flatMap((ship) => ship.cells.map((at) => [cellKey(at), ship])));
    const [lasts, aims, rings] = [last, aimed, ringed].map((cells) => new Set(cells.map(cellKey)));
    this.#cells.forEach((elements, row) => {
      elements.forEach((element, column) => {
        /** @type {Cell} */
        const cell = [row, column];
        const key = cellKey(cell);
        const [mark, ship, extra] = [markAt.get(key), shipAt.get(key), note?.(cell)];
        const tint = heat?.[row][column] ?? 0;
        const classes = [
          "cell",
          mark?.kind,
          mark?.clue !== undefined && "clue",
          ship && "aboard",
          lasts.has(key) && "last",
          aims.has(key) && "aimed",
          rings.has(key) && "ringed",
          tint > 0 && "warm",
        ];
        const words = [
          cellName(this.#grid, cell),
          ...stateInWords(mark, ship),
          lasts.has(key) && "last shot",
          aims.has(key) && "aimed",
          extra?.label,
        ];
        update(element, "class", classes.filter(Boolean).join(" "));
        update(element, "aria-label", words.filter(Boolean).join(", "));
        if (tint > 0) setVars(element, { "heat-level": tint.toFixed(3) });
        setText(element, String(mark?.clue ?? extra?.text ?? ""));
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
    this.#flash(setVars(h(`div.effect.${kind}`), { row, column, order }));
  }

  /**
   * Shows a few words across the sea. They never take a click.
   * @param {string} words
   * @param {string} detail
   * @param {"good" | "bad" | "neutral"} news
   */
  showBanner(words, detail, news) {
    this.#effects.querySelector(".proclamation")?.remove();
    this.#flash(h(`div.proclamation.${news}`, words, h("small", detail)));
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

  /** @param {HTMLElement} effect */
  #flash(effect) {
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

  /**
   * A ship keeps its element while it keeps its place in the list, so that it glides when moved.
   * @param {ShipPicture[]} ships
   */
  #showShips(ships) {
    const drawn = /** @type {HTMLElement[]} */ ([...this.#ships.children]);
    for (const extra of drawn.slice(ships.length)) extra.remove();
    ships.forEach((ship, index) => {
      const hull = { name: ship.name, length: ship.cells.length };
      const kind = `${hull.length} ${hull.name}`;
      let element = drawn[index];
      if (element?.dataset.kind !== kind) {
        element = h("div", { "data-kind": kind }, shipArt(hull));
        if (drawn[index]) drawn[index].replaceWith(element);
        else this.#ships.append(element);
      }
      update(element, "class", `ship ${ship.look ?? ""}`);
      setVars(element, hullPosition(ship));
    });
  }
}

/**
 * @param {Mark | undefined} mark
 * @param {ShipPicture | undefined} ship
 */
function stateInWords(mark, ship) {
  if (mark?.kind === "clear") return ["empty water"];
  if (mark?.kind === "miss") return ["miss", mark.clue !== undefined && `clue ${mark.clue}`];
  if (mark) return ["hit", ship?.name ?? mark.ship, ship?.look === "sunk" && "sunk"];
  return [ship?.name, ship?.look === "illegal" && "not allowed here"];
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

// Both seas as they stood at one shot, with the shooter's chances painted on the one under fire.

import { Board } from "../board/board.js";
import { seaPicture } from "../board/picture.js";
import { cellKey, cellName, sameCell } from "../lib/cells.js";
import { h, setText } from "../lib/dom.js";
import { legendKey, nameOf, percent } from "./report.js";

/** @import { Mark, Picture } from "../board/board.js" */
/** @import { GradedShot, Review } from "./report.js" */

const FAINTEST = 0.08; // so that a slim chance still looks different from none
const MOST_WITH_FIGURES = 13; // cells to a side

export class Seas {
  #review;
  #seas;
  #index = 0;
  #top = h("span");

  /**
   * @param {Review} review
   * @param {number[]} shooters In the order in which their targets are shown.
   */
  constructor(review, shooters) {
    this.#review = review;
    this.#seas = shooters.map((shooter) => {
      const owner = 1 - shooter;
      const label = `Fleet of ${review.players[owner].name}`;
      const board = new Board(review.rules, label, (cell, how) => this.#pick(shooter, cell, how));
      const state = h("span.review-sea-state");
      const caption = h("h3", h("span", "Fleet of ", nameOf(review, owner)), state);
      const element = h("div", { class: `review-sea seat-${shooter}` }, caption, board.element);
      board.show(seaPicture(review.rules, [], review.fleets[owner]));
      if (!review.fleets[owner]) setText(state, "never placed");
      return { shooter, board, state, element };
    });
    this.elements = this.#seas.map((sea) => sea.element);
    const scale = review.rules.shots === "salvo" ? "Chance before the salvo" : "Chance of a hit";
    this.legend = h(
      "p.review-legend.small.soft",
      h("span", `${scale}: 0%`, legendKey("scale"), this.#top),
      h("span", legendKey("shot"), "this shot"),
      h("span", legendKey("best"), "likeliest cell"),
    );
  }

  /** @param {number} index */
  show(index) {
    this.#index = index;
    const { rules, shots, fleets } = this.#review;
    const [shot, past] = [shots[index], shots.slice(0, index + 1)];
    for (const { shooter, board, state, element } of this.#seas) {
      const fired = past.filter(({ seat }) => seat === shooter);
      const picture = seaPicture(rules, fired, fleets[1 - shooter]);
      const active = shooter === shot.seat;
      board.show({ ...picture, last: [], ...(active && this.#heatOf(shot, picture.marks)) });
      element.classList.toggle("under-fire", active);
      const afloat = picture.ships.filter((ship) => ship.look !== "sunk").length;
      setText(state, `${afloat} afloat`);
    }
    setText(this.#top, percent(shot.best_chance));
  }

  get underFire() {
    const { seat } = this.#review.shots[this.#index];
    return this.elements[this.#seas.findIndex(({ shooter }) => shooter === seat)];
  }

  /**
   * @param {GradedShot} shot
   * @param {Mark[]} known The marks after the shot, some of which the shooter did not have.
   * @returns {Picture}
   */
  #heatOf(shot, known) {
    const marks = known.filter(({ kind, cell }) => kind !== "clear" || !this.#chanceAt(shot, cell));
    const marked = new Set(marks.map(({ cell }) => cellKey(cell)));
    const { rows, columns } = this.#review.rules;
    const heat = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: columns }, (_, column) => {
        const chance = this.#chanceAt(shot, [row, column]);
        return chance && Math.min(1, Math.max(FAINTEST, chance / shot.best_chance));
      }),
    );
    const figuresFit = Math.max(rows, columns) <= MOST_WITH_FIGURES;
    const hadBetter = shot.best_chance - shot.chance > 1e-9;
    /** @param {Cell} cell */
    const note = (cell) => {
      const chance = this.#chanceAt(shot, cell);
      if (!chance) return null;
      const best = hadBetter && sameCell(cell, shot.best_cell) ? ", likeliest cell" : "";
      const text = figuresFit && !marked.has(cellKey(cell)) ? percent(chance).slice(0, -1) : "";
      return { text, label: `chance ${percent(chance)}${best}` };
    };
    return { marks, heat, note, last: [shot.cell], ringed: hadBetter ? [shot.best_cell] : [] };
  }

  /**
   * @param {GradedShot} shot
   * @param {Cell} cell
   */
  #chanceAt(shot, cell) {
    // These two are also given in words, and must not be rounded twice.
    if (sameCell(cell, shot.cell)) return shot.chance;
    if (sameCell(cell, shot.best_cell)) return shot.best_chance;
    return this.#review.charts[shot.chart][cell[0] * this.#review.rules.columns + cell[1]] / 1000;
  }

  /**
   * On a large grid the cells are too small for figures, so a tap asks for one.
   * @param {number} shooter
   * @param {Cell} cell
   * @param {string} how
   */
  #pick(shooter, cell, how) {
    const shot = this.#review.shots[this.#index];
    const sea = this.#seas.find((sea) => sea.shooter === shooter);
    if (sea && shot?.seat === shooter) {
      const name = cellName(this.#review.rules, cell);
      setText(sea.state, `${name}: ${percent(this.#chanceAt(shot, cell))}`);
    }
    // A clicked cell would keep the arrow keys, which are wanted for stepping.
    const focused = document.activeElement;
    if (how !== "keyboard" && focused instanceof HTMLElement) focused.blur();
  }
}

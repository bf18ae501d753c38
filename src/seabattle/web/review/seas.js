// Both seas as they stood at one shot, with the shooter's chances painted on the one under fire.

import { Board } from "../board/board.js";
import { seaPicture } from "../board/picture.js";
import { cellKey, cellName, sameCell } from "../lib/cells.js";
import { h, setText } from "../lib/dom.js";
import { percent } from "../lib/words.js";
import { legendKey, nameOf } from "./report.js";

/** @import { Mark, Picture } from "../board/board.js" */

const FAINTEST = 0.08; // so that a slim chance still looks different from none
const MOST_WITH_FIGURES = 13; // cells to a side

/**
 * @param {Review} review
 * @param {number[]} shooters In the order in which their targets are shown.
 */
export function reviewSeas(review, shooters) {
  const { rules, shots, fleets } = review;
  let current = 0;
  const seas = shooters.map((shooter) => {
    const owner = 1 - shooter;
    const label = `Fleet of ${review.players[owner].name}`;
    const state = h("span.review-sea-state", !fleets[owner] && "never placed");
    const board = new Board(rules, label, (cell, how) => pick(shooter, cell, how));
    const caption = h("h3", h("span", "Fleet of ", nameOf(review, owner)), state);
    const element = h(`div.review-sea.seat-${shooter}`, caption, board.element);
    board.show(seaPicture(rules, [], fleets[owner]));
    return { shooter, board, state, element };
  });
  const top = h("span");
  const scale = rules.shots === "salvo" ? "Chance before the salvo" : "Chance of a hit";
  const legend = h(
    "p.review-legend.small.soft",
    h("span", `${scale}: 0%`, legendKey("scale"), top),
    h("span", legendKey("shot"), "this shot"),
    h("span", legendKey("best"), "likeliest cell"),
  );

  /** @param {number} index */
  function show(index) {
    current = index;
    const [shot, past] = [shots[index], shots.slice(0, index + 1)];
    for (const { shooter, board, state, element } of seas) {
      const fired = past.filter(({ seat }) => seat === shooter);
      const picture = seaPicture(rules, fired, fleets[1 - shooter]);
      const active = shooter === shot.seat;
      board.show({ ...picture, last: [], ...(active && heatOf(shot, picture.marks)) });
      element.classList.toggle("under-fire", active);
      const afloat = picture.ships.filter((ship) => ship.look !== "sunk").length;
      setText(state, `${afloat} afloat`);
    }
    setText(top, percent(shot.best_chance));
  }

  /**
   * @param {GradedShot} shot
   * @param {Mark[]} known The marks after the shot, some of which the shooter did not have.
   * @returns {Picture}
   */
  function heatOf(shot, known) {
    const marks = known.filter(({ kind, cell }) => kind !== "clear" || !chanceAt(shot, cell));
    const marked = new Set(marks.map(({ cell }) => cellKey(cell)));
    const { rows, columns } = rules;
    const heat = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: columns }, (_, column) => {
        const chance = chanceAt(shot, [row, column]);
        return chance && Math.min(1, Math.max(FAINTEST, chance / shot.best_chance));
      }),
    );
    const figuresFit = Math.max(rows, columns) <= MOST_WITH_FIGURES;
    const hadBetter = shot.best_chance - shot.chance > 1e-9;
    /** @param {Cell} cell */
    const note = (cell) => {
      const chance = chanceAt(shot, cell);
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
  function chanceAt(shot, cell) {
    // These two are also given in words, and must not be rounded twice.
    if (sameCell(cell, shot.cell)) return shot.chance;
    if (sameCell(cell, shot.best_cell)) return shot.best_chance;
    return review.charts[shot.chart][cell[0] * rules.columns + cell[1]] / 1000;
  }

  /**
   * On a large grid the cells are too small for figures, so a tap asks for one.
   * @type {(shooter: number, cell: Cell, how: string) => void}
   */
  function pick(shooter, cell, how) {
    const shot = shots[current];
    if (shot?.seat === shooter) {
      const { state } = seas[shooters.indexOf(shooter)];
      setText(state, `${cellName(rules, cell)}: ${percent(chanceAt(shot, cell))}`);
    }
    // A clicked cell would keep the arrow keys, which are wanted for stepping.
    const focused = document.activeElement;
    if (how !== "keyboard" && focused instanceof HTMLElement) focused.blur();
  }

  const underFire = () => seas[shooters.indexOf(shots[current].seat)].element;
  return { elements: seas.map((sea) => sea.element), legend, show, underFire };
}

// Both seas as they stood at one shot, with the shooter's chances painted on the one under fire.

import { Board } from "../board/board.js";
import { seaPicture } from "../board/picture.js";
import { cellKey, cellName, includesCell, sameCell } from "../lib/cells.js";
import { fill, h, setText } from "../lib/dom.js";
import { labels, number, rich, t } from "../lib/language.js";
import { playerName } from "../lib/names.js";
import { percent } from "../lib/words.js";
import { asMove } from "./moves.js";
import { legendKey, nameOf } from "./report.js";

/** @import { Mark, Picture } from "../board/board.js" */

const FAINTEST = 0.08; // so that a slim chance still looks different from none
const MOST_WITH_FIGURES = 13; // cells to a side

/**
 * @param {Review} review
 * @param {Step[]} steps
 * @param {number[]} shooters In the order in which their targets are shown.
 */
export function reviewSeas(review, steps, shooters) {
  const { rules, fleets, mines } = review;
  let current = 0;
  const seas = shooters.map((shooter) => {
    const owner = 1 - shooter;
    /** @param {Child} name */
    const title = (name) => (review.par ? [t("daily.title")] : rich("review.fleet_of", { name }));
    const label = title(playerName(review.players[owner])).join("");
    const state = h("span.review-sea-state", !fleets[owner] && t("review.never_placed"));
    const board = new Board(rules, label, (cell, how) => pick(shooter, cell, how));
    const caption = h("h3", h("span", ...title(nameOf(review, owner))), state);
    const element = h(`div.review-sea.seat-${shooter}`, caption, board.element);
    board.show(seaPicture(rules, [], fleets[owner], mines?.[owner]));
    return { shooter, board, state, element };
  });
  const salvo = rules.shots === "salvo" || Number(rules.shots) > 1;
  const [scale, ownKey, bestKey] = [h("span"), h("span"), h("span")];
  const legend = h("p.review-legend.small.soft", scale, ownKey, bestKey);

  /** @param {Step} step */
  function showLegend({ use, weapon, backfire, best_chance }) {
    const before = use ? weapon : salvo && !backfire && "salvo";
    fill(
      scale,
      t("review.scale", { before, zero: percent(0) }),
      legendKey("scale"),
      h("span", percent(best_chance)),
    );
    fill(
      ownKey,
      legendKey(use ? "reach" : "shot"),
      use ? t("review.key.reach") : t("review.key.shot"),
    );
    fill(bestKey, legendKey("best"), use ? t("review.key.best_reach") : t("coach.key.better"));
  }

  /** @param {number} index */
  function show(index) {
    current = index;
    const [step, past] = [steps[index], steps.slice(0, index + 1).flatMap(({ shots }) => shots)];
    for (const { shooter, board, state, element } of seas) {
      const moves = past.filter(({ seat }) => seat === shooter).map(asMove);
      const picture = seaPicture(rules, moves, fleets[1 - shooter], mines?.[1 - shooter]);
      const active = shooter === step.seat;
      board.show({ ...picture, last: [], ...(active && heatOf(step, picture.marks)) });
      element.classList.toggle("under-fire", active);
      const afloat = picture.ships.filter((ship) => ship.look !== "sunk").length;
      setText(state, t("review.afloat", { count: afloat }));
    }
    showLegend(step);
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
    const { use } = shot;
    const ringed = use?.better_reach ?? (shot.better_cell ? [shot.better_cell] : []);
    const ringWords = use ? t("review.in_best_reach") : t("coach.key.better");
    /** @param {Cell} cell */
    const note = (cell) => {
      const chance = chanceAt(shot, cell);
      const best = includesCell(ringed, cell) && ringWords;
      if (!chance) return best ? { label: best } : null;
      const text = figuresFit && !marked.has(cellKey(cell)) ? bareFigure(chance) : "";
      return { text, label: labels(t("review.cell_chance", { chance: percent(chance) }), best) };
    };
    return { marks, heat, note, ringed, last: use ? [] : [shot.cell], reach: use?.reach };
  }

  /**
   * @param {GradedShot} shot
   * @param {Cell} cell
   */
  function chanceAt(shot, cell) {
    // These two are also given in words, and must not be rounded twice.
    if (!shot.use && sameCell(cell, shot.cell)) return shot.chance;
    if (sameCell(cell, shot.best_cell)) return shot.best_chance;
    return review.charts[shot.chart][cell[0] * rules.columns + cell[1]] / 1000;
  }

  /**
   * On a large grid the cells are too small for figures, so a tap asks for one.
   * @type {(shooter: number, cell: Cell, how: string) => void}
   */
  function pick(shooter, cell, how) {
    const shot = steps[current];
    if (shot?.seat === shooter) {
      const { state } = seas[shooters.indexOf(shooter)];
      setText(
        state,
        t("review.picked", { at: cellName(rules, cell), chance: percent(chanceAt(shot, cell)) }),
      );
    }
    // A clicked cell would keep the arrow keys, which are wanted for stepping.
    const focused = document.activeElement;
    if (how !== "keyboard" && focused instanceof HTMLElement) focused.blur();
  }

  const underFire = () => seas[shooters.indexOf(steps[current].seat)].element;
  return { elements: seas.map((sea) => sea.element), legend, show, underFire };
}

/** @param {number} chance As `percent` has it, without the sign, for which a cell has no room. */
const bareFigure = (chance) => percent(chance, (share) => number(Math.round(100 * share)));

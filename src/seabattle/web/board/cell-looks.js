// How each cell of a picture looks, and what a screen reader says of it.

import { cellKey, cellName, surroundings } from "../lib/cells.js";
import { labels, t } from "../lib/language.js";
import { shipName } from "../lib/names.js";

/** @import { Mark, MinePicture, Picture, ShipPicture, Sweep } from "./board.js" */

/**
 * @param {Grid} grid
 * @param {Picture} picture
 * @returns {(cell: Cell) => {classes: string, words: string, text: string, tint: number}}
 */
export function cellLooks(grid, picture) {
  const { ships = [], mines = [], marks = [], sweeps = [], heat, note } = picture;
  const markAt = new Map(marks.map((mark) => [cellKey(mark.cell), mark]));
  const mineAt = new Map(mines.map((mine) => [cellKey(mine.cell), mine]));
  const shipAt = new Map(ships.flatMap((ship) => ship.cells.map((at) => [cellKey(at), ship])));
  const { last, aimed, ringed, reach, islands } = picture;
  const [lasts, aims, rings, reached, land] = [last, aimed, ringed, reach, islands].map(
    (cells) => new Set(cells?.map(cellKey)),
  );
  const squares = sweeps.map((sweep) => new Set(surroundings(sweep.cell).map(cellKey)));

  return (cell) => {
    const key = cellKey(cell);
    const [ship, mine, extra] = [shipAt.get(key), mineAt.get(key), note?.(cell)];
    const mark = mine ? undefined : markAt.get(key);
    const tint = heat?.[cell[0]][cell[1]] ?? 0;
    const swept = land.has(key) ? [] : sweeps.filter((_, index) => squares[index].has(key));
    const classes = [
      "cell",
      land.has(key) && "island",
      mark?.kind,
      mark?.clue !== undefined && "clue",
      (ship || mine) && "aboard",
      lasts.has(key) && "last",
      aims.has(key) && "aimed",
      rings.has(key) && "ringed",
      reached.has(key) && "reach",
      tint > 0 && "warm",
    ];
    const words = [
      cellName(grid, cell),
      land.has(key) && t("cell.island"),
      ...(mark ? markInWords(grid, mark, ship) : piecesInWords(grid, ship, mine)),
      mark?.backfire && t("cell.backfire"),
      lasts.has(key) && t("cell.last"),
      aims.has(key) && t("cell.aimed"),
      reached.has(key) && t("cell.in_reach"),
      ...swept.map((sweep) => sweepInWords(grid, sweep)),
      extra?.label,
    ];
    return {
      classes: classes.filter(Boolean).join(" "),
      words: labels(...words),
      text: String(mark?.clue ?? extra?.text ?? ""),
      tint,
    };
  };
}

/** @type {(grid: Grid, mark: Mark, ship?: ShipPicture) => unknown[]} */
function markInWords(grid, { kind, risky, clue, ship: named }, ship) {
  if (kind === "clear") return [risky ? t("cell.no_ship") : t("cell.empty")];
  if (kind === "exploded") return [t("cell.exploded")];
  if (kind === "miss") return [t("cell.miss"), clue !== undefined && t("cell.clue", { clue })];
  const name = ship?.name ?? named;
  return [t("cell.hit"), name && shipName(grid, name), ship?.look === "sunk" && t("cell.sunk")];
}

/** @type {(grid: Grid, ship?: ShipPicture, mine?: MinePicture) => unknown[]} */
function piecesInWords(grid, ship, mine) {
  const illegal = ship?.look === "illegal" || mine?.look === "illegal";
  return [ship && shipName(grid, ship.name), mine && t("cell.mine"), illegal && t("cell.illegal")];
}

/** @type {(grid: Grid, sweep: Sweep) => string} */
const sweepInWords = (grid, { cell, count }) =>
  t("cell.swept", { cell: cellName(grid, cell), count });

// How each cell of a picture looks, and what a screen reader says of it.

import { cellKey, cellName, surroundings } from "../lib/cells.js";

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
      land.has(key) && "island",
      ...(mark ? markInWords(mark, ship) : piecesInWords(ship, mine)),
      mark?.backfire && "backfire",
      lasts.has(key) && "last shot",
      aims.has(key) && "aimed",
      reached.has(key) && "in reach",
      ...swept.map((sweep) => sweepInWords(grid, sweep)),
      extra?.label,
    ];
    return {
      classes: classes.filter(Boolean).join(" "),
      words: words.filter(Boolean).join(", "),
      text: String(mark?.clue ?? extra?.text ?? ""),
      tint,
    };
  };
}

/** @type {(mark: Mark, ship?: ShipPicture) => unknown[]} */
function markInWords(mark, ship) {
  if (mark.kind === "clear") return [mark.risky ? "no ship" : "empty water"];
  if (mark.kind === "exploded") return ["exploded mine"];
  if (mark.kind === "miss") return ["miss", mark.clue !== undefined && `clue ${mark.clue}`];
  return ["hit", ship?.name ?? mark.ship, ship?.look === "sunk" && "sunk"];
}

/** @type {(ship?: ShipPicture, mine?: MinePicture) => unknown[]} */
function piecesInWords(ship, mine) {
  const illegal = ship?.look === "illegal" || mine?.look === "illegal";
  return [ship?.name, mine && "mine", illegal && "not allowed here"];
}

/** @type {(grid: Grid, sweep: Sweep) => string} */
const sweepInWords = (grid, { cell, count }) =>
  `radar round ${cellName(grid, cell)}: ${count || "nothing"} left to hit`;

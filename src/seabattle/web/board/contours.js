// The line round a set of cells, 100 units to a cell.

import { cellKey } from "../lib/cells.js";

/** @typedef {[number, number]} Point x and y. */

/**
 * A straight stretch of the line, with the cells on its right.
 * @typedef {object} Edge
 * @property {Point} start
 * @property {Point} along Its direction, one unit long.
 * @property {Point} inward
 * @property {number} length
 */

/** @type {Point[]} Clockwise, from the right. */
export const HEADINGS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** @type {(point: Point, direction: Point, distance: number) => Point} */
export const ahead = ([x, y], [dx, dy], distance) => [x + dx * distance, y + dy * distance];

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(cell: Cell) => Point} */
export const centreOf = ([row, column]) => [column * 100 + 50, row * 100 + 50];

/** @type {(point: Point) => Cell} */
const cellUnder = ([x, y]) => [Math.floor(y / 100), Math.floor(x / 100)];

/** @type {(cells: Cell[]) => (point: Point) => boolean} */
export function coverOf(cells) {
  const keys = new Set(cells.map(cellKey));
  return (point) => keys.has(cellKey(cellUnder(point)));
}

/**
 * A loop for each piece and each hole. Cells that meet only at a corner are separate pieces.
 * @type {(cells: Cell[]) => Edge[][]}
 */
export function contours(cells) {
  const covers = coverOf(cells);
  /** @type {Map<string, Edge>} The open sides of the cells, by where they start and head. */
  const sides = new Map();
  for (const centre of cells.map(centreOf)) {
    HEADINGS.forEach((along, heading) => {
      const inward = HEADINGS[(heading + 1) % 4];
      const start = ahead(ahead(centre, inward, -50), along, -50);
      if (!covers(ahead(centre, inward, -100)))
        sides.set(`${start} ${along}`, { start, along, inward, length: 100 });
    });
  }
  const loops = [];
  const left = new Set(sides.values());
  for (const first of left) {
    const loop = [];
    for (let side = first; left.delete(side); ) {
      loop.push(side);
      const { start, along, inward } = side;
      const ways = [inward, along, ahead([0, 0], inward, -1)];
      side = ways.flatMap((way) => sides.get(`${ahead(start, along, 100)} ${way}`) ?? [])[0];
    }
    loops.push(joined(loop));
  }
  return loops;
}

/** @type {(sides: Edge[]) => Edge[]} Sides in line become one edge. */
function joined(sides) {
  const firsts = sides.filter((side, index) => side.along !== sides.at(index - 1)?.along);
  return firsts.map((side, index) => {
    const [x, y] = firsts[(index + 1) % firsts.length].start;
    return { ...side, length: Math.abs(x - side.start[0]) + Math.abs(y - side.start[1]) };
  });
}

/** @type {(before: Edge, after: Edge) => boolean} Whether they meet at an outer corner. */
export const turnsRight = (before, after) => after.along === before.inward;

/** @type {(before: Edge, after: Edge, inset: number) => Point} Their corner, moved inward. */
export const cornerOf = (before, after, inset) =>
  ahead(ahead(after.start, before.inward, inset), after.inward, inset);

/**
 * An SVG path through the loops. `corner` gives each one's curve: its start, control and end.
 * @type {(loops: Edge[][], corner: (before: Edge, after: Edge) => Point[]) => string}
 */
export const pathThrough = (loops, corner) =>
  loops
    .map((loop) => {
      const curves = loop.map((edge, index) => corner(edge, loop[(index + 1) % loop.length]));
      return `M${curves.map(([from, control, to]) => `${from}Q${control} ${to}`).join("L")}z`;
    })
    .join("");

/** @type {(cells: Cell[], inset: number, radius: number) => string} */
export const roundedPath = (cells, inset, radius) =>
  pathThrough(contours(cells), (before, after) => {
    const corner = cornerOf(before, after, inset);
    return [ahead(corner, before.along, -radius), corner, ahead(corner, after.along, radius)];
  });

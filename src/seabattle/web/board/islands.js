// Islands, 100 units to a cell. Cells side by side share one coast.

import { fill, svg } from "../lib/dom.js";
import { ahead, centreOf, contours, cornerOf, turnsRight } from "./contours.js";

/** @import { Edge, Point } from "./contours.js" */

/** @param {Grid} grid */
export function islandLayer({ rows, columns }) {
  const element = svg("svg.board-islands", { viewBox: `0 0 ${columns * 100} ${rows * 100}` });
  let drawn = "";

  /** @param {Cell[]} islands */
  function show(islands) {
    if (String(islands) === drawn) return;
    drawn = String(islands);
    const loops = contours(islands);
    /** @type {(paint: string, inset: number) => SVGElement} */
    const shore = (paint, inset) =>
      svg("path", { class: paint, d: loops.map((loop) => coast(loop, inset)).join("") });
    const trees = islands.flatMap(treesOn);
    fill(
      element,
      shore("shallows", -1),
      shore("sand", 8),
      shore("grass", 23),
      svg("path.trees", { d: trees.map(({ at, size }) => disc(at, size)).join("") }),
      svg("path.treetops", {
        d: trees.map(({ at, size }) => disc(ahead(at, [-1, -1], 2), size * 0.55)).join(""),
      }),
    );
  }

  return { element, show };
}

/** @type {(point: Point) => number} From -1 to 1, by chance, but always the same at one place. */
const wobble = ([x, y]) =>
  (Math.sin(Math.round(x) * 12.9898 + Math.round(y) * 78.233) * 43758.5) % 1;

/** @type {(loop: Edge[], inset: number) => string} A smooth and wandering line. */
function coast(loop, inset) {
  const points = loop.flatMap((edge, index) => {
    const { start, along, inward, length } = edge;
    const between = Array.from({ length: length / 50 - 1 }, (_, step) => {
      const point = ahead(start, along, (step + 1) * 50);
      // It bulges at each cell, and draws in between them.
      return ahead(point, inward, inset + (step % 2 ? 7 : -3) + 7 * wobble(point));
    });
    const before = loop[(index || loop.length) - 1];
    const rounding = turnsRight(before, edge) ? 11 - inset / 3 : -8;
    return [cornerOf(before, edge, inset + rounding + 7 * wobble(start)), ...between];
  });
  const middles = points.map(([x, y], index) => {
    const [nextX, nextY] = points[(index + 1) % points.length];
    return [(x + nextX) / 2, (y + nextY) / 2];
  });
  const curves = points.map(
    (point, i) => `Q${point.map(Math.round)} ${middles[i].map(Math.round)}`,
  );
  return `M${middles.at(-1)?.map(Math.round)}${curves.join("")}z`;
}

/** @param {Cell} cell */
function treesOn(cell) {
  const [x, y] = centreOf(cell);
  return (wobble([y, x]) > -0.2 ? [0, 1, 2] : [0, 1]).map((tree) => {
    const angle = wobble([x, y]) * Math.PI + tree * 2.1;
    const chance = wobble([x + tree, y]);
    const at = ahead([x, y], [Math.cos(angle), Math.sin(angle)], 12 + 4 * chance);
    return { at, size: 12 - 2 * tree };
  });
}

/** @type {(centre: Point, radius: number) => string} */
const disc = ([x, y], radius) => `M${x} ${y - radius}a${radius} ${radius} 0 1 0 .1 0z`;

// The lines of a hull that follows any cells: where its bow is, and the edge of its deck. Cells
// that meet only at a corner are joined by a gangway, as the hulls of a catamaran are.

import {
  ahead,
  centreOf,
  contours,
  coverOf,
  distance,
  HEADINGS,
  pathThrough,
  turnsRight,
} from "./contours.js";

/** @import { Edge, Point } from "./contours.js" */
/** @typedef {{at: Point, ways: Point[]}} Section A cell's centre, and the ways to those beside it. */
/** @typedef {ReturnType<typeof planOf>} Plan */

/** @param {Cell[]} outline */
export function planOf(outline) {
  const covers = coverOf(outline);
  const loops = contours(outline);

  /** @param {Edge} edge How far the ship runs on behind its middle. */
  function depthOf(edge) {
    let depth = 0;
    while (covers(ahead(middleOf(edge), edge.inward, depth + 50))) depth += 100;
    return depth;
  }

  /** @param {Edge} end A bow is narrow, and has much of the ship behind it. */
  const merit = (end) => depthOf(end) / end.length ** 1.5;
  /** @type {(ends: Edge[], inward: Point) => Edge} Of equals, the one that faces that way. */
  const bowAmong = (ends, inward) =>
    [...ends].sort(
      (a, b) => merit(b) - merit(a) || Number(b.inward === inward) - Number(a.inward === inward),
    )[0];
  const ends = loops.map(endsOf).filter((some) => some.length);
  const bow = bowAmong(ends.flat(), HEADINGS[2]);
  const prow = middleOf(bow);
  const centres = outline.map(centreOf).sort((a, b) => distance(a, prow) - distance(b, prow));
  return {
    loops,
    /** One for each piece. */
    bows: ends.map((some) => bowAmong(some, bow.inward)),
    prow,
    heading: ahead([0, 0], bow.inward, -1),
    keel: depthOf(bow),
    depthOf,
    /** @type {Section[]} From the bow. */
    sections: centres.map((at) => ({
      at,
      ways: HEADINGS.filter((way) => covers(ahead(at, way, 100))),
    })),
    /** @type {Point[]} The middle of each square of four cells. */
    squares: centres
      .filter(
        ([x, y]) => covers([x + 100, y]) && covers([x, y + 100]) && covers([x + 100, y + 100]),
      )
      .map((at) => ahead(at, [1, 1], 50)),
    gangways: centres.flatMap(([x, y]) =>
      [-100, 100]
        .filter((by) => covers([x + by, y + 100]) && !covers([x + by, y]) && !covers([x, y + 100]))
        .map(
          (by) =>
            /** @type {Point[]} */ ([
              [x, y],
              [x + by, y + 100],
            ]),
        ),
    ),
  };
}

/** @type {(edge: Edge) => Point} */
const middleOf = ({ start, along, length }) => ahead(start, along, length / 2);

/** @type {(loop: Edge[]) => Edge[]} Those between two outer corners. */
const endsOf = (loop) =>
  loop.filter(
    (edge, index) =>
      turnsRight(loop[(index || loop.length) - 1], edge) &&
      turnsRight(edge, loop[(index + 1) % loop.length]),
  );

/**
 * The edge of the hull, or of a deck within it, as an SVG path.
 * @param {Plan} plan
 * @param {number} inset From the cells' edges.
 * @param {"pointed" | "round" | "angular"} style
 */
export function edgeOf({ loops, gangways, bows, depthOf }, inset, style) {
  /** @param {Edge} edge The ends reach further than the sides, which makes the hull slim. */
  const insetOf = (edge) => {
    if (bows.includes(edge)) return style === "pointed" ? inset * 1.8 - 21 : inset - 4;
    return edge.length === 100 && depthOf(edge) > 100 && style !== "angular" ? inset - 6 : inset;
  };
  const pieces = pathThrough(loops, (before, after) => {
    const corner = ahead(
      ahead(after.start, before.inward, insetOf(before)),
      after.inward,
      insetOf(after),
    );
    const bow = [before, after].find((edge) => bows.includes(edge));
    if (bow) {
      const long = (bow === before ? after : before).length > 100 && depthOf(bow) > 100;
      const shoulder = ahead(corner, bow.inward, (long ? 100 : 66) - inset);
      const stem = ahead(middleOf(bow), bow.inward, insetOf(bow));
      const tip = style === "angular" ? between(stem, corner, 0.45) : stem;
      const bulge = between(corner, shoulder, { pointed: 0.35, round: 0, angular: 1 }[style]);
      return bow === after ? [shoulder, bulge, tip] : [tip, bulge, shoulder];
    }
    const roomy = Math.min(before.length, after.length) > 100;
    const curve = turnsRight(before, after) ? (roomy ? 76 : 46) - inset : inset + 12;
    const radius = style === "angular" ? curve / 2 : curve;
    const [from, to] = [ahead(corner, before.along, -radius), ahead(corner, after.along, radius)];
    return [from, style === "angular" ? from : corner, to];
  });
  return pieces + gangways.map(([from, to]) => strip(from, to, Math.max(5, 35 - inset))).join("");
}

/** @type {(from: Point, to: Point, share: number) => Point} */
const between = (from, to, share) => ahead(from, ahead(to, from, -1), share);

/**
 * A band between two points. It runs clockwise, as a hull's edge does, so that the two fill as one.
 * @type {(from: Point, to: Point, half: number) => string}
 */
export function strip(from, to, half) {
  const length = distance(from, to);
  /** @type {Point} */
  const right = [(from[1] - to[1]) / length, (to[0] - from[0]) / length];
  const lefts = [from, to].map((end) => ahead(end, right, -half));
  const rights = [to, from].map((end) => ahead(end, right, half));
  return `M${[...lefts, ...rights].join("L")}z`;
}

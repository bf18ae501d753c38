// A warship, a carrier or a submarine of any shape, with fittings for each of its cells.

import { ahead, distance } from "./contours.js";
import { edgeOf, planOf, strip } from "./hull-plan.js";
import { aircraft, box, bridge, fittedAt, funnel, hull, path, turret } from "./ship-parts.js";

/** @import { Point } from "./contours.js" */
/** @import { Plan, Section } from "./hull-plan.js" */
/** @import { HullKind } from "./ship-parts.js" */

/** @type {(kind: HullKind, outline: Cell[]) => SVGElement[]} */
export const shapedHull = (kind, outline) =>
  ({ warship, carrier, submarine })[kind](planOf(outline));

/** @type {(at: Point, facing: Point, ...parts: SVGElement[]) => SVGElement} */
const fit = (at, [x, y], ...parts) => fittedAt(...at, (Math.atan2(y, x) * 180) / Math.PI, ...parts);

/** @type {(a: Point, b: Point) => number} How far `a` goes in the direction `b`. */
const along = (a, b) => a[0] * b[0] + a[1] * b[1];

/** @type {(points: Point[]) => Point[][]} Each pair that are a cell apart. */
const pairsOf = (points) =>
  points.flatMap((point, index) =>
    points
      .slice(0, index)
      .flatMap((other) => (distance(point, other) === 100 ? [[other, point]] : [])),
  );

/** @type {(section: Section) => Point} Away from its neighbours. Nothing, if they balance. */
const outward = ({ ways }) => ways.reduce((sum, way) => ahead(sum, way, -1), [0, 0]);

/** @type {(section: Section, heading: Point) => Point} The way that the hull runs there. */
const courseOf = ({ ways }, heading) =>
  !ways.length || ways.some((way) => along(way, heading)) ? heading : ways[0];

/** @param {Plan} plan */
function warship(plan) {
  const { sections, squares, gangways, heading } = plan;
  /** @param {Section} section */
  const isBroad = ({ at }) => squares.some((square) => distance(square, at) < 100);
  /** @param {Section} section Guns stand at the ends, and at a large or broad ship's corners. */
  const isArmed = (section) =>
    section.ways.length < 2 ||
    (section.ways.length === 2 &&
      outward(section).every(Boolean) &&
      (sections.length > 5 || isBroad(section)));
  const cabins = sections.filter((section) => !isArmed(section) && !isBroad(section));
  if (!cabins.length && !squares.length) cabins.push(sections[sections.length >> 1]);
  const rooms = [
    ...squares.map((at) => ({ at, facing: heading, size: 27 })),
    ...cabins.map((cabin) => ({ at: cabin.at, facing: courseOf(cabin, heading), size: 19 })),
  ];
  const house = [
    ...rooms.map(({ at, size }) => strip(ahead(at, [1, 0], -size), ahead(at, [1, 0], size), size)),
    ...pairsOf(rooms.map(({ at }) => at)).map(([from, to]) => strip(from, to, 15)),
  ];
  const seams = [...pairsOf(sections.map(({ at }) => at)), ...gangways];
  const guns = Math.min(3, sections.length - 1);

  /** @param {Section} section */
  function fitting(section) {
    const { at, ways } = section;
    const away = outward(section);
    if (!isArmed(section)) return fit(at, courseOf(section, heading), ...lifeboat());
    if (!ways.length) return fit(at, heading, turret(-8, 1, 1));
    if (ways.length === 1) return fit(at, away, turret(-16, 1, guns));
    return fit(ahead(at, away, -7), ahead([0, 0], heading, along(away, heading)), turret(-8, 1, 2));
  }

  return [
    ...hull(edgeOf(plan, 14, "pointed"), "hull joined"),
    path(sections.length >= 4 ? "planks" : "deck", edgeOf(plan, 21, "pointed")),
    path("seam", seams.map(([from, to]) => `M${from}L${to}`).join("")),
    path("house joined", house.join("")),
    ...rooms.map(({ at, facing, size }, index) =>
      index ? fit(at, facing, ...funnel(0)) : fit(at, heading, ...bridge(size - 16, size * 2.3)),
    ),
    ...sections.filter((section) => !cabins.includes(section)).map(fitting),
  ];
}

const lifeboat = () => [box("light", 0, 42, 17, 9), box("dark", 0, 26, 6, 3)];

/** @param {Plan} plan */
function carrier(plan) {
  const { sections, heading, prow, keel } = plan;
  /** @param {Section} section */
  const isOnRunway = ({ at }) => {
    const back = along(ahead(prow, at, -1), heading);
    return back < keel && distance(at, ahead(prow, heading, -back)) < 50;
  };
  const [tower, ...parked] = sections.filter((section) => !isOnRunway(section)).reverse();
  return [
    ...hull(edgeOf(plan, 9, "angular"), "hull joined"),
    path("runway joined", edgeOf(plan, 13, "angular")),
    fit(
      prow,
      heading,
      path("edge-line", `M${24 - keel} 29H-54M${24 - keel} 71H-54`),
      path("centre-line", `M${24 - keel} 50H-20`),
      aircraft(-Math.min(keel - 40, 100), 50, 0),
    ),
    ...parked.map((section) => {
      const cramped = outward(section).every(Boolean);
      const planes = (cramped ? [0] : [-15, 19]).map((x) => aircraft(x, 50, -55));
      return fit(ahead(section.at, outward(section), -6), courseOf(section, heading), ...planes);
    }),
    fit(
      tower.at,
      courseOf(tower, heading),
      box("house", 0, 56, 30, 5),
      box("light", 10, 24, 20),
      box("dark", -15, 13, 13),
    ),
  ];
}

/** @param {Plan} plan */
function submarine(plan) {
  const { sections, heading } = plan;
  const tower = sections.find(({ ways }) => ways.length > 1) ?? sections[0];
  const hatches = () => [-10, 10].map((x) => box("dark", x, 11, 11, 6));
  return [
    ...hull(edgeOf(plan, 21, "round"), "sub joined"),
    path("sub-back", edgeOf(plan, 39, "round")),
    ...sections.map((section) =>
      fit(section.at, courseOf(section, heading), ...(section === tower ? sail() : hatches())),
    ),
  ];
}

const sail = () => [
  box("house", 6, 14, 66, 6),
  box("light", 0, 52, 24, 12),
  box("dark", 10, 13, 10, 5),
  box("dark", -8, 6, 6, 3),
];

// Ships seen from above, 100 units to a cell. A straight one has its bow to the right. Any length
// and shape can be drawn, and a ship's name chooses among the kinds of hull.

import { setVars, svg } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { boxOf, drawnOutline, isStraight } from "../lib/shapes.js";
import { hullPosition } from "../lib/ships.js";
import { roundedPath } from "./contours.js";
import { SEAPLANE, seaplane } from "./seaplane.js";
import { shapedHull } from "./shaped-hull.js";
import { aircraft, box, bridge, fittedAt, funnel, hull, path, turret } from "./ship-parts.js";

/** @import { HullKind } from "./ship-parts.js" */

/**
 * A ship's picture, with its size in cells as the CSS variables `--length` and `--beam`. A straight
 * ship lies across, and any other as its shape is drawn.
 * @param {{name: string, length: number, shape?: string[]}} ship
 */
export function shipArt(ship) {
  const cells = drawnOutline(ship);
  const { outline, row, column, turn, flip } = hullPosition({ ...ship, cells, down: false });
  if (isStraight(cells)) return outlineArt(ship.name, outline);
  const transform = `translate(${column * 100 + 50} ${row * 100 + 50}) rotate(${turn}) scale(1 ${flip}) translate(-50 -50)`;
  return frame(cells, [svg("g", { transform }, ...shaped(ship.name, outline))]);
}

/** @type {(name: string, outline: Cell[]) => SVGElement} `outline` is in its standard form. */
export function outlineArt(name, outline) {
  const { length } = outline;
  if (isStraight(outline))
    return frame(outline, straight(kindOf(name, length), length * 100, length));
  // The berth shows only while the ship is being placed.
  return frame(outline, [path("berth", roundedPath(outline, 2, 18)), ...shaped(name, outline)]);
}

/** @type {(name: string, length: number) => HullKind} */
function kindOf(name, length) {
  if (/\bsub|u-?boat/i.test(name) || name === t("ship.Submarine")) return "submarine";
  const carrier = /carrier/i.test(name) || name === t("ship.Carrier");
  return carrier && length >= 3 ? "carrier" : "warship";
}

/** @type {(kind: HullKind, end: number, length: number) => SVGElement[]} */
function straight(kind, end, length) {
  if (kind === "submarine") return submarine(end);
  if (kind === "carrier") return carrier(end);
  return length === 1 ? boat() : warship(end, length);
}

/** @type {(name: string, outline: Cell[]) => SVGElement[]} */
function shaped(name, outline) {
  const { length } = outline;
  const kind = kindOf(name, length);
  if (String(outline) === String(SEAPLANE)) return seaplane();
  if (outline.some(([row, column]) => row + column !== length - 1))
    return shapedHull(kind, outline);
  // A diagonal is a straight ship, lying aslant.
  const end = Math.round(length * 100 * Math.SQRT2) - 36;
  return [fittedAt(13, length * 100 - 13, -45, ...straight(kind, end, length))];
}

/** @type {(outline: Cell[], parts: SVGElement[]) => SVGElement} */
function frame(outline, parts) {
  const { rows, columns } = boxOf(outline);
  const box = { viewBox: `0 0 ${columns * 100} ${rows * 100}`, "aria-hidden": "true" };
  return setVars(svg("svg.ship-art", box, ...parts), { length: columns, beam: rows });
}

/**
 * @param {number} stern
 * @param {number} bow
 * @param {number} half Half of the beam.
 * @param {number} taper The length of the bow's curve.
 */
function outline(stern, bow, half, taper) {
  const [top, bottom, shoulder] = [50 - half, 50 + half, bow - taper];
  const [hip, quarter, flare] = [stern + taper * 0.5, half * 0.62, bow - taper * 0.35];
  return (
    `M${stern + 5} ${50 - quarter}Q${stern + 12} ${top} ${hip} ${top}H${shoulder}` +
    `Q${flare} ${top} ${bow} 50Q${flare} ${bottom} ${shoulder} ${bottom}H${hip}` +
    `Q${stern + 12} ${bottom} ${stern + 5} ${50 + quarter}` +
    `Q${stern - 2} 50 ${stern + 5} ${50 - quarter}z`
  );
}

/**
 * @param {number} end
 * @param {number} length
 */
function warship(end, length) {
  const half = Math.min(39, 21 + length * 4.5);
  const taper = Math.min(120, 32 + length * 21);
  const guns = Math.min(3, length - 1);
  const forward = Math.max(1, Math.round((length - 1) * 0.5));
  const aft = Math.max(1, Math.round((length - 2) * 0.35));
  const [first, last] = [Math.min(64, length * 20), end - Math.min(82, 12 + length * 20)];
  const from = first + (aft - 1) * 58 + 14 + guns * 5;
  const to = last - (forward - 1) * 58 - 12 - guns * 5;
  const funnels = Math.max(1, Math.floor((to - from - 44) / 42));
  const spacing = (to - from - 36) / funnels;
  return [
    ...hull(outline(7, end - 4, half, taper)),
    path(length >= 4 ? "planks" : "deck", outline(14, end - 17, half - 7, taper - 10)),
    path("seam", `M18 50H${end - 20}`),
    box("house", (from + to) / 2, to - from, half * 1.1, 9),
    ...Array.from({ length: funnels }, (_, i) => funnel(from + 3 + spacing * (i + 0.5))).flat(),
    ...bridge(to - 17, half * 1.3),
    ...Array.from({ length: forward }, (_, i) => turret(last - i * 58, 1, guns)),
    ...Array.from({ length: aft }, (_, i) => turret(first + i * 58, -1, guns)),
  ];
}

function boat() {
  return [
    ...hull(outline(8, 96, 25, 52)),
    path("deck", outline(14, 85, 19, 44)),
    box("dark", 24, 9, 22, 2),
    ...bridge(48, 28),
    path("gun", "M69 50h10"),
  ];
}

/** @param {number} end */
function submarine(end) {
  const [tower, tail] = [end * 0.6, Math.min(90, end * 0.4)];
  const size = Math.min(1, end / 200);
  const hatches = Math.max(0, Math.floor((tower - 50 - tail) / 20));
  const body =
    `M8 50Q${tail * 0.5} 25 ${tail} 25H${end - 48}C${end + 9} 25 ${end + 9} 75 ${end - 48} 75` +
    `H${tail}Q${tail * 0.5} 75 8 50z`;
  return [
    path("sub", "M14 24h11l13 26-13 26H14l4-26z"),
    ...hull(body, "sub"),
    box("sub-back", (end + tail * 0.5 - 16) / 2, end - tail * 0.5 - 24, 20, 10),
    ...Array.from({ length: hatches }, (_, i) => box("dark", tail + 8 + i * 20, 11, 11, 6)),
    box("house", tower + 8 * size, 14 * size, 66, 6),
    box("light", tower, 62 * size, 24, 12),
    box("dark", tower + 12 * size, 13 * size, 10, 5),
    box("dark", tower - 8 * size, 6, 6, 3),
  ];
}

/** @param {number} end */
function carrier(end) {
  const deck =
    `M8 22H50L68 9H${end - 130}L${end - 100} 22L${end - 12} 30V70L${end - 100} 78` +
    `L${end - 122} 91H62L46 78H8z`;
  const island = end * 0.62;
  const parked = Math.floor((island - 110) / 42);
  return [
    ...hull(deck),
    path("runway", deck),
    path("edge-line", `M16 27L${end - 140} 17M16 57L${end - 120} 50`),
    path("centre-line", `M20 42L${end - 130} 34`),
    path("catapult", `M${end - 105} 39L${end - 20} 42M${end - 105} 63L${end - 20} 58`),
    ...Array.from({ length: parked }, (_, i) => aircraft(84 + i * 42, 73, -55)),
    aircraft(end - 88, 62, -3),
    box("house", island, 66, 22, 5, 76),
    box("light", island + 12, 26, 15, 4, 76),
    box("dark", island - 17, 14, 10, 4, 76),
  ];
}

// What ships are drawn with. A fitting faces right, and stands on the line y = 50.

import { svg } from "../lib/dom.js";

/** @typedef {"warship" | "carrier" | "submarine"} HullKind */

/**
 * @param {string} paint
 * @param {string} d
 */
export function path(paint, d) {
  return svg("path", { class: paint, d });
}

/**
 * A rounded box about a centre.
 * @param {string} paint
 * @param {number} x
 * @param {number} width
 * @param {number} height
 */
export function box(paint, x, width, height, rx = 4, y = 50) {
  return svg("rect", { class: paint, x: x - width / 2, y: y - height / 2, width, height, rx });
}

/**
 * A hull, with its shadow in the water and the foam along its side.
 * @param {string} d
 */
export function hull(d, paint = "hull") {
  return [path("shade", d), path("foam", d), path(paint, d)];
}

/**
 * @param {number} x
 * @param {number} facing 1 towards the bow, -1 towards the stern.
 * @param {number} guns
 */
export function turret(x, facing, guns) {
  const size = 0.55 + guns * 0.16;
  const barrels = Array.from({ length: guns }, (_, i) => `M8 ${(i - (guns - 1) / 2) * 8.5}h30`);
  return svg(
    "g",
    { transform: `translate(${x} 50) scale(${facing * size} ${size})` },
    svg("circle.dark", { r: 18 }),
    path("gun", barrels.join("")),
    path("house", "M-13-14H6l10 6V8L6 14h-19q-7-14 0-28z"),
  );
}

/** @param {number} x */
export function funnel(x) {
  return [box("light", x, 26, 22, 11), box("dark", x, 16, 11, 6)];
}

/**
 * @param {number} x
 * @param {number} beam
 */
export function bridge(x, beam) {
  const half = beam / 2;
  return [
    path(
      "light",
      `M${x - 14} ${50 - half}h16l12 ${half * 0.6}v${half * 0.8}l-12 ${half * 0.6}h-16z`,
    ),
    path("glass", `M${x} ${55 - half}l8 ${half * 0.6 - 3}v${half * 0.8 - 4}l-8 ${half * 0.6 - 3}`),
  ];
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} heading
 */
export function aircraft(x, y, heading) {
  const d = "M17 0L5-3-5-15h-4l3 12h-5l-4-5h-2l1 8-1 8h2l4-5h5l-3 12h4L5 3z";
  return svg("path.plane", { d, transform: `translate(${x} ${y}) rotate(${heading})` });
}

/** @type {(x: number, y: number, degrees: number, ...parts: SVGElement[]) => SVGElement} */
export const fittedAt = (x, y, degrees, ...parts) =>
  svg("g", { transform: `translate(${x} ${y}) rotate(${degrees}) translate(0 -50)` }, ...parts);

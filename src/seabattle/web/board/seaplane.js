// The seaplane: its body is on one cell, and a float is on each of the two behind its wings.

import { svg } from "../lib/dom.js";
import { box, path } from "./ship-parts.js";

/** @type {Cell[]} */
export const SEAPLANE = [
  [0, 1],
  [1, 0],
  [1, 2],
];

const WING = "M150 30L132 36 22 124Q4 142 14 156Q22 164 38 156L134 90H150z";
const FLOAT = "M54 104Q72 112 71 146Q70 178 59 195H49Q38 178 37 146Q36 112 54 104z";
const TAIL = "M150 112L122 128Q117 138 125 139L150 135z";
const BODY = "M150 8Q171 10 171 48Q170 84 155 138H145Q130 84 129 48Q129 10 150 8z";

export function seaplane() {
  /** @type {(left: () => SVGElement[]) => SVGElement[]} */
  const bothSides = (left) => [
    ...left(),
    svg("g", { transform: "translate(300) scale(-1 1)" }, ...left()),
  ];
  return [
    svg(
      "g.shade",
      ...bothSides(() => [WING, FLOAT, TAIL].map((d) => svg("path", { d }))),
      svg("path", { d: BODY }),
    ),
    ...bothSides(() => [
      path("foam", FLOAT),
      path("house", FLOAT),
      box("deck", 54, 12, 34, 6, 168),
      path("hull", TAIL),
      path("hull", WING),
      path("paint", "M42 108L22 124Q4 142 14 156Q22 164 38 156L60 141z"),
      path("seam", "M66 127L132 80"),
      box("house", 98, 18, 44, 9, 72),
      box("propeller", 98, 46, 7, 4, 48),
      box("dark", 98, 8, 10, 4, 49),
    ]),
    path("light", BODY),
    path("paint", "M150 8Q163 9 168 24H132Q137 9 150 8z"),
    svg("rect.canopy", { x: 140, y: 33, width: 20, height: 34, rx: 10 }),
    box("dark", 150, 5, 32, 2, 126),
  ];
}

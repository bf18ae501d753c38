// The home page's picture: a squadron under way, and a few shots falling round it.

import { shipArt } from "../board/ship-art.js";
import { h, setVars } from "../lib/dom.js";

/** @type {[name: string, length: number, row: number, column: number][]} */
const SQUADRON = [
  ["Destroyer", 2, 2, 2],
  ["Battleship", 4, 2, 6],
  ["Carrier", 5, 4, 3],
  ["Cruiser", 3, 4, 10],
  ["Submarine", 3, 6, 6],
];
/** @type {[kind: string, row: number, column: number][]} */
const SHOTS = [
  ["miss", 3, 1],
  ["miss", 3, 9],
  ["miss", 5, 9],
  ["miss", 5, 12],
  ["hit aboard", 4, 10],
  ["aimed", 4, 11],
];

export function scene() {
  const ships = SQUADRON.map(([name, length, row, column]) =>
    setVars(h("div", { class: "ship" }, shipArt({ name, length })), { length, row, column }),
  );
  const shots = SHOTS.map(([kind, row, column]) =>
    setVars(h("div", { class: `cell ${kind}` }), { row, column }),
  );
  return h("div", { class: "scene", "aria-hidden": "true" }, ...ships, ...shots);
}

// The home page's picture: ships under way, and a few shots falling round it.

import { shipArt } from "../board/ship-art.js";
import { h, setVars } from "../lib/dom.js";

/** @type {[name: string, length: number, row: number, column: number][]} */
const SHIPS = [
  ["Destroyer", 2, 2, 2],
  ["Battleship", 4, 3, 5],
  ["Carrier", 5, 5, 4],
  ["Cruiser", 3, 4, 11],
  ["Submarine", 3, 6, 10],
];
/** @type {[kind: string, row: number, column: number][]} */
const SHOTS = [
  ["miss", 4, 2],
  ["miss", 4, 9],
  ["miss", 5, 13],
  ["hit aboard", 4, 12],
  ["hit aboard", 4, 13],
  ["aimed", 3, 10],
];

export function banner() {
  const ships = SHIPS.map(([name, length, row, column]) =>
    setVars(h("div.ship", shipArt({ name, length })), { length, row, column }),
  );
  const shots = SHOTS.map(([kind, row, column]) => setVars(h(`div.cell.${kind}`), { row, column }));
  return h("div.scene", { "aria-hidden": "true" }, ...ships, ...shots);
}

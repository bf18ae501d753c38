// A weapon on its way, as an element for a board to flash. css/weapons.css moves it.

import { h, setVars } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { flightMs } from "../state/pacing.js";
import { reach } from "../weapons.js";

/** @import { Use } from "../weapons.js" */

/** @type {(grid: Grid, use: Use, moves: Move[]) => HTMLElement} `moves` are the whole turn's. */
export function flightArt(grid, use, moves) {
  const { weapon, aim } = use;
  const struck = moves.find((move) => move.type === "shot" && move.result !== "miss")?.cell;
  const end = weapon === "torpedo" ? (struck ?? reach(grid, use).at(-1) ?? aim) : aim;
  const art = h(`div.flight.${weapon}`, h("div", weapon !== "radar" && icon(weapon)));
  return setVars(art, { row: end[0], column: end[1], time: `${flightMs(grid, weapon, end)}ms` });
}

/** @type {(radar: Radar) => HTMLElement} */
export const countArt = ({ cell: [row, column], count }) =>
  setVars(h("div.effect.radar-count", String(count)), { row, column });

/** @type {(cell: Cell) => HTMLElement} */
export const mineArt = ([row, column]) =>
  setVars(h("div.effect.shock", icon("mine")), { row, column });

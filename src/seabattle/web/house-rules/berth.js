// A ship's picture on a strip of water.

import { shipArt } from "../board/ship-art.js";
import { h } from "../lib/dom.js";

/** @param {Ship} ship */
export const berth = (ship) => h("span.hr-berth", shipArt(ship));

// The picture and colour that tell two players on one device apart, for one who can't read a name.

import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";

/** @param {number} seat */
export const emblem = (seat) => h(`span.emblem.player-${seat}`, icon(seat ? "fish" : "anchor"));

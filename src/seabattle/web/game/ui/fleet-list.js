// A fleet's ships in a row, with the sunk ones struck out.

import { shipArt } from "../../board/ship-art.js";
import { fill, h, setVars } from "../../lib/dom.js";
import { shipKinds } from "../../lib/words.js";

const MOST_LISTED_SINGLY = 12;

/**
 * @param {Rules} rules
 * @param {string} label
 */
export function fleetList(rules, label) {
  const singly = rules.ships.length <= MOST_LISTED_SINGLY;
  const items = singly
    ? rules.ships.map((ship) => ({ ...ship, count: 1 }))
    : shipKinds(rules.ships);
  // A long list scrolls, which a keyboard can do only if the list takes the focus.
  const crowded = items.length > 6;
  const element = h(`ul.fleet.${crowded ? "crowded" : ""}`, {
    "aria-label": label,
    tabindex: crowded && 0,
  });
  let drawn = -1;

  /** @param {Shot[]} shots The shots at this fleet. */
  function show(shots) {
    let sinkings = shots.filter((shot) => shot.result === "sunk");
    if (sinkings.length === drawn) return;
    drawn = sinkings.length;
    const rows = items.map(({ name, length, count }) => {
      const lost = sinkings
        .filter((shot) => shot.ship === name && shot.length === length)
        .slice(0, count);
      sinkings = sinkings.filter((shot) => !lost.includes(shot));
      const sunk = lost.length === count;
      const row = h(
        "li",
        { class: sunk && "sunk", title: `${name} (${length})` },
        shipArt({ name, length }),
        h(sunk ? "s.fleet-name" : "span.fleet-name", name, h("b", ` ${length}`)),
        h("span.visually-hidden", " long, "),
        count > 1 && h("span.fleet-count", `${count - lost.length}/${count} `),
        h("span.visually-hidden", sunk && count === 1 ? "sunk" : "afloat"),
      );
      return setVars(row, { length });
    });
    fill(element, ...rows);
  }

  show([]);
  return { element, show };
}

// A fleet's ships and mines in a row, with the lost ones struck out.

import { seaPicture } from "../../board/picture.js";
import { shipArt } from "../../board/ship-art.js";
import { onGrid } from "../../lib/cells.js";
import { fill, h } from "../../lib/dom.js";
import { labels, t } from "../../lib/language.js";
import { shipName } from "../../lib/names.js";
import { drawnOutline, isStraight } from "../../lib/shapes.js";
import { cellNames } from "../../lib/ships.js";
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
  let drawn = "";

  /**
   * @param {Shot[]} shots The shots at this fleet.
   * @param {Fleet | null} [fleet] Its ships, if the viewer may see them.
   */
  function show(shots, fleet = null) {
    const sinkings = knownSinkings(rules, shots, fleet);
    const exploded = shots.filter((shot) => shot.result === "mine").length;
    const drawing = `${sinkings?.length} ${exploded}`;
    if (drawing === drawn) return;
    drawn = drawing;
    draw(sinkings, exploded);
    if (!sinkings) element.prepend(h("li.fleet-note", t("fleet.silent")));
  }

  /** @type {(sinkings: Partial<Shot>[] | null, exploded: number) => void} */
  function draw(sinkings, exploded) {
    let unlisted = sinkings ?? [];
    const rows = items.map((ship) => {
      const lost = unlisted
        .filter((sunk) => sunk.ship === ship.name && sunk.length === ship.length)
        .slice(0, ship.count);
      unlisted = unlisted.filter((sunk) => !lost.includes(sunk));
      return shipRow(rules, ship, sinkings && ship.count - lost.length);
    });
    const mines = rules.mines ? [minesRow(rules.mines, rules.mines - exploded)] : [];
    // The end of a crowded list is out of sight.
    fill(element, ...(crowded ? [...mines, ...rows] : [...rows, ...mines]));
  }

  draw([], 0);
  return { element, show };
}

/**
 * Null if the viewer may not know.
 * @type {(rules: Rules, shots: Shot[], fleet: Fleet | null) => Partial<Shot>[] | null}
 */
function knownSinkings(rules, shots, fleet) {
  if (rules.announce !== "never") return shots.filter((shot) => shot.result === "sunk");
  if (!fleet) return null;
  const sunk = seaPicture(rules, shots, fleet).ships.filter(({ look }) => look === "sunk");
  return sunk.map(({ name, cells }) => ({ ship: name, length: cells.length }));
}

/** @type {(grid: Grid, ship: Ship & {count: number}, afloat: number | null) => HTMLElement} */
function shipRow(grid, ship, afloat) {
  const { length, count } = ship;
  const [name, sunk] = [shipName(grid, ship.name), afloat === 0];
  const tally = afloat === null ? `×${count}` : `${afloat}/${count}`;
  const state =
    count > 1
      ? t("fleet.some_afloat", { afloat, count })
      : sunk
        ? t("fleet.sunk")
        : t("fleet.afloat");
  const unseen = { "aria-hidden": "true" };
  return h(
    "li",
    { class: sunk && "sunk", title: `${name} (${length})` },
    h("span.fleet-art", shipArt(ship)),
    h(sunk ? "s.fleet-name" : "span.fleet-name", unseen, name, h("b", ` ${length}`)),
    count > 1 && h("span.fleet-count", unseen, tally),
    h(
      "span.visually-hidden",
      labels(name, formInWords(grid, ship), afloat === null ? count > 1 && tally : state),
    ),
  );
}

/** @type {(grid: Grid, ship: Ship) => string} A shape is told as it would lie in the top corner. */
function formInWords(grid, ship) {
  const { length } = ship;
  const drawn = drawnOutline(ship);
  if (isStraight(drawn)) return t("fleet.straight", { length });
  /** @type {Cell[]} */
  const cells = drawn.every((cell) => onGrid(grid, cell)) ? drawn : drawn.map(([r, c]) => [c, r]);
  return t("fleet.shaped", { length, cells: cellNames(grid, cells).join(" ") });
}

/** @type {(count: number, left: number) => HTMLElement} */
const minesRow = (count, left) =>
  h(
    "li.fleet-mines",
    { title: t("fleet.mines") },
    h("span.fleet-art", h("span.mine-art")),
    h(
      "span.fleet-count",
      { "aria-hidden": "true" },
      h("span.fleet-name", `${t("fleet.mines")} `),
      `×${left}`,
    ),
    h("span.visually-hidden", t("fleet.mines_left", { left, count })),
  );

// The ships and mines on a board. Each keeps its element while it keeps its place in the list, so
// that it glides when it is moved.

import { h, setVars } from "../lib/dom.js";
import { hullPosition, placedMine } from "../lib/ships.js";
import { outlineArt } from "./ship-art.js";

/** @import { MinePicture, ShipPicture } from "./board.js" */

export function shipLayer() {
  const element = h("div.board-ships");
  /** @type {string[]} A fleet may have hundreds of ships, of which few change at a time. */
  let shown = [];

  /** @type {(ships: ShipPicture[], mines: MinePicture[]) => void} */
  function show(ships, mines) {
    const pieces = [...ships, ...mines.map(({ cell, look }) => ({ ...placedMine(cell), look }))];
    const drawn = /** @type {HTMLElement[]} */ ([...element.children]);
    for (const extra of drawn.slice(pieces.length)) extra.remove();
    const previous = shown;
    shown = pieces.map((piece) => JSON.stringify(piece));
    pieces.forEach((piece, index) => {
      if (shown[index] === previous[index]) return;
      const { outline, turn, ...position } = hullPosition(piece);
      const kind = piece.mine ? "mine" : `${outline} ${piece.name}`;
      let hull = drawn[index];
      if (hull?.dataset.kind !== kind) {
        const art = piece.mine ? h("span.mine-art") : outlineArt(piece.name, outline);
        hull = h("div", { "data-kind": kind }, art);
        if (drawn[index]) drawn[index].replaceWith(hull);
        else element.append(hull);
      }
      const classes = ["ship", position.beam > 1 && "shaped", piece.look].filter(Boolean).join(" ");
      if (hull.className !== classes) hull.className = classes;
      // It swings the short way round.
      const before = Number.parseInt(hull.style.getPropertyValue("--turn") || "0", 10);
      setVars(hull, { ...position, turn: `${turn + 360 * Math.round((before - turn) / 360)}deg` });
    });
  }

  return { element, show };
}

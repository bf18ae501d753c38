// Islands, 100 units to a cell.

import { fill, svg } from "../lib/dom.js";

/** @param {Grid} grid */
export function islandLayer({ rows, columns }) {
  const element = svg("svg.board-islands", { viewBox: `0 0 ${columns * 100} ${rows * 100}` });
  let drawn = "";

  /** @param {Cell[]} islands */
  function show(islands) {
    if (String(islands) === drawn) return;
    drawn = String(islands);
    const d = islands.map(([row, column]) => `M${column * 100} ${row * 100}h100v100h-100z`);
    fill(element, svg("path.sand", { d: d.join("") }));
  }

  return { element, show };
}

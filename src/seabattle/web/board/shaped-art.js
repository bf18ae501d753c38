// Ships that are not straight, 100 units to a cell.

import { svg } from "../lib/dom.js";

/** @type {(name: string, outline: Cell[]) => SVGElement[]} */
export const shapedArt = (_name, outline) =>
  outline.map(([row, column]) =>
    svg("rect.hull", { x: column * 100, y: row * 100, width: 100, height: 100, rx: 25 }),
  );

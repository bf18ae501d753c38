import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { onGrid } from "../../src/seabattle/web/lib/cells.js";
import { parseCell, parseCells } from "../../src/seabattle/web/lib/notation.js";

// test_node.py also runs this on random texts, with Python's readings as the vectors.
const file = process.env.NOTATION_VECTORS ?? new URL("../notation.json", import.meta.url);

/** How the page reads `text`, in the form of a vector. */
function reading(grid, text) {
  const fault = (cells) =>
    !cells ? "not_a_cell" : !cells.every((cell) => onGrid(grid, cell)) && "off_grid";
  const [cell, cells] = [parseCell(grid, text), parseCells(grid, text)];
  return { text, cell: fault(cell && [cell]) || cell, cells: fault(cells) || cells };
}

for (const { name, grid, cases } of JSON.parse(readFileSync(file, "utf8")).groups) {
  test(name, () => {
    for (const expected of cases) assert.deepEqual(reading(grid, expected.text), expected);
  });
}

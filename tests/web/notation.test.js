import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import "./english.js";
import { shotsInMessage } from "../../src/seabattle/web/lib/notation.js";

// test_node.py also runs this on random texts, with Python's readings as the vectors.
const file = process.env.NOTATION_VECTORS ?? new URL("../notation.json", import.meta.url);

for (const { name, grid, cases } of JSON.parse(readFileSync(file, "utf8")).groups) {
  test(name, () => {
    for (const { text, cells, refused } of cases) {
      const found = shotsInMessage(grid, text);
      if (refused) assert.ok(found?.includes(refused), `${text}: ${found}`);
      else assert.deepEqual([text, found], [text, cells]);
    }
  });
}

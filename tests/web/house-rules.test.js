import assert from "node:assert/strict";
import { test } from "node:test";
import { draftOf, keysOf, playAlike } from "../../src/seabattle/web/house-rules/draft.js";
import * as drawing from "../../src/seabattle/web/house-rules/drawing.js";
import "./english.js";

const PLAIN = { name: "Pond", rows: 4, columns: 5, ships: [{ name: "Duck", length: 3 }] };
const BENT = { name: "Duck", length: 3, shape: ["XX", "X."] };
const sent = (draft) => JSON.parse(JSON.stringify(keysOf(draft)));
/** `cells("01 23")` is `[[0, 1], [2, 3]]`. */
const cells = (text) => text.split(" ").map((cell) => [...cell].map(Number));

test("a key that was set and then unset is not sent, and nor is the format", () => {
  const unset = { letters: " ", lettered: "columns", islands: [], mines: 0, weapons: { bomb: 0 } };
  const draft = { ...draftOf({ ...PLAIN, format: 2 }), ...unset };
  assert.deepEqual(sent(draft), { ...PLAIN, ships: [{ name: "Duck", length: 3, count: 1 }] });
  assert.ok(playAlike(draft, draftOf(PLAIN)));
});

test("islands beyond the grid are left out until it grows again", () => {
  const draft = draftOf({ ...PLAIN, islands: cells("00 34") });
  assert.deepEqual(sent({ ...draft, rows: 3 }).islands, cells("00"));
  assert.deepEqual(sent(draft).islands, cells("00 34"));
});

test("every new key makes rules play differently, and the order of keys and islands does not", () => {
  const rules = {
    ...PLAIN,
    islands: cells("00 11"),
    weapons: { bomb: 1, radar: 2 },
    ships: [BENT],
  };
  const alike = (change) => playAlike(draftOf(rules), draftOf({ ...rules, ...change }));
  assert.ok(alike({ name: "Lake", islands: cells("11 00"), weapons: { radar: 2, bomb: 1 } }));
  for (const change of [
    { islands: cells("00 12") },
    { weapons: { bomb: 1, radar: 1 } },
    { mines: 1 },
    { letters: "VWXYZ" },
    { lettered: "rows" },
    { ships: [{ ...BENT, shape: [".X.", "X.X"] }] },
  ])
    assert.ok(!alike(change), JSON.stringify(change));
});

test("neighbours are one kind only if their shapes agree", () => {
  const { ships } = draftOf({ ...PLAIN, ships: [BENT, BENT, ...PLAIN.ships] });
  assert.deepEqual(
    ships.map(({ count }) => count),
    [2, 1],
  );
});

test("a drawing is cropped to its shape, and only an unbroken line has none", () => {
  for (const [drawn, shape] of [
    ["23 32 34", [".X.", "X.X"]],
    ["11 22", ["X.", ".X"]],
    ["11 13", ["X.X"]],
    ["11 12 13", undefined],
    ["11 21", undefined],
    ["44", undefined],
  ])
    assert.deepEqual(drawing.shipKeys(cells(drawn)), { length: cells(drawn).length, shape });
});

test("the grid grows at each edge that the ship reaches, up to the limit", () => {
  const start = drawing.drawingOf(BENT, 26);
  assert.deepEqual(drawing.shipKeys(start.cells), { length: 3, shape: BENT.shape });
  assert.deepEqual(drawing.grown(start, 26), [start, [0, 0]]);
  const edges = { ...start, cells: cells("00 46") };
  assert.deepEqual(drawing.grown(edges, 8), [
    { ...start, rows: 7, columns: 8, cells: cells("11 57") },
    [1, 1],
  ]);
  assert.equal(drawing.drawingOf({ length: 1000 }, 26).columns, 26);
});

test("a quick drag misses no cell, and paints none off the grid", () => {
  const stroke = drawing.lineBetween(PLAIN, [1, 2], [1, 9]);
  assert.deepEqual(stroke, cells("12 13 14"));
  assert.deepEqual(drawing.painted(cells("13 20"), stroke, true), cells("12 13 14 20"));
  assert.deepEqual(drawing.painted(cells("13 20"), stroke, false), cells("20"));
});

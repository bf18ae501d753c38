import assert from "node:assert/strict";
import { test } from "node:test";
import "./english.js";
import { edgeOf, planOf } from "../../src/seabattle/web/board/hull-plan.js";
import { offset, onGrid } from "../../src/seabattle/web/lib/cells.js";
import {
  boxOf,
  drawnOutline,
  hasMirrorImage,
  hasShape,
  inReadingOrder,
  outlineOf,
  posed,
} from "../../src/seabattle/web/lib/shapes.js";
import { hullPosition, mirrored, moved, turned } from "../../src/seabattle/web/lib/ships.js";

const GRID = { rows: 9, columns: 9 };
/** Each shape, the number of ways for it to lie, and whether some of them need a mirror. */
const SHAPES = [
  ["XXX", 2, false],
  ["XX/XX", 1, false],
  ["XXX/X.X/XXX", 1, false],
  ["X./.X", 2, false],
  [".X./X.X", 4, false],
  ["XX/X.", 4, false],
  ["XXX/.X./.X.", 4, false],
  ["XX./.XX", 4, true],
  ["XXX/X..", 8, true],
  ["XX./..X", 8, true],
];

const rulesShip = (drawing) => ({ shape: drawing.split("/") });
const placed = (drawing) => ({ cells: drawnOutline(rulesShip(drawing)), down: false });

/** Every way that Rotate, and Mirror where it is offered, can make the ship lie. */
function reached(grid, ship) {
  const found = new Map([[String(outlineOf(ship.cells)), ship]]);
  for (const one of found.values()) {
    for (const next of [turned(grid, one), hasMirrorImage(one.cells) && mirrored(one)])
      if (next) found.set(String(outlineOf(next.cells)), next);
  }
  return [...found.values()];
}

for (const [drawing, ways, lopsided] of SHAPES) {
  test(`${drawing} lies in each of its ways, on the grid and under its hull`, () => {
    const ships = reached(GRID, placed(drawing));
    assert.deepEqual([ships.length, hasMirrorImage(ships[0].cells)], [ways, lopsided]);
    for (const ship of ships) {
      assert.ok(hasShape(rulesShip(drawing), ship.cells));
      assert.ok(ship.cells.every((cell) => onGrid(GRID, cell)));
      const { outline, row, column, turn, flip } = hullPosition(ship);
      const hull = posed(outline, { turns: turn / 90, mirrored: flip < 0 });
      assert.deepEqual(inReadingOrder(hull.map((cell) => offset(cell, [row, column]))), ship.cells);
    }
  });

  test(`${drawing} is back in its place after four turns`, () => {
    const start = moved(GRID, placed(drawing), [4, 4]);
    const end = [1, 2, 3, 4].reduce((ship) => turned(GRID, ship) ?? ship, start);
    assert.deepEqual(end.cells, start.cells);
  });
}

test("where a quarter turn would not fit, a ship turns by a half", () => {
  assert.equal(reached({ rows: 2, columns: 5 }, placed("XXX/X..")).length, 4);
});

test("any cells within three rows and columns get a hull that stays within their box", () => {
  const square = drawnOutline(rulesShip("XXX/XXX/XXX"));
  for (let bits = 1; bits < 512; bits++) {
    const outline = outlineOf(square.filter((_, index) => (bits >> index) & 1));
    const { rows, columns } = boxOf(outline);
    const points = edgeOf(planOf(outline), 14, "pointed")
      .split(/[MLQz ]+/)
      .filter(Boolean);
    for (const [x, y] of points.map((point) => point.split(",").map(Number)))
      assert.ok(x > 0 && x < columns * 100 && y > 0 && y < rows * 100, String(outline));
  }
});

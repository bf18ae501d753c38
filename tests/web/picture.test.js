import assert from "node:assert/strict";
import { test } from "node:test";
import { cellLooks } from "../../src/seabattle/web/board/cell-looks.js";
import { seaPicture } from "../../src/seabattle/web/board/picture.js";
import { at, cells, FLEET, openGame, shot } from "./game.js";

/** What a screen reader says of the named cells, after `moves` at a sea. */
function spoken(names, keys, moves, fleet, mines) {
  const { rules } = openGame({ rules: keys }).state.view;
  const picture = { ...seaPicture(rules, moves, fleet, mines), islands: rules.islands };
  return cells(names).map((cell) => cellLooks(rules, picture)(cell).words);
}

const radar = (turn, name, count) => ({ type: "radar", turn, seat: 0, cell: at(name), count });
const HITS = [shot(1, 0, "E5", "hit"), shot(3, 0, "E6", "hit"), shot(5, 0, "J10")];
const WRECK = { ship: "Destroyer", length: 2, ...FLEET[1] };
const SINKING = [HITS[0], { ...HITS[1], result: "sunk", wrecks: [WRECK] }, HITS[2]];

test("the water round a wreck is clear as far as the rule on touching says", () => {
  const round = (touching) => spoken("D5 D4", { touching }, SINKING);
  assert.deepEqual(round(true), ["D5", "D4"]);
  assert.deepEqual(round("corners"), ["D5, empty water", "D4"]);
  assert.deepEqual(round(false), ["D5, empty water", "D4, empty water"]);
});

test("clear water may hold a mine until all are found, and an island is never water", () => {
  const rules = { touching: false, mines: 1, islands: cells("D4") };
  assert.deepEqual(spoken("D5 D4", rules, SINKING), ["D5, no ship", "D4, island"]);
  assert.deepEqual(spoken("D5", rules, SINKING, FLEET, cells("D5")), ["D5, mine"]);
  assert.deepEqual(spoken("D5 A9", rules, [shot(0, 0, "A9", "mine"), ...SINKING]), [
    "D5, empty water",
    "A9, exploded mine",
  ]);
});

test("a sinking that is not announced shows only to the ship's owner", () => {
  const rules = { announce: "never", touching: false };
  assert.deepEqual(spoken("E6 D5", rules, HITS), ["E6, hit", "D5"]);
  assert.deepEqual(spoken("E6 D5", rules, HITS, FLEET), ["E6, hit, Destroyer, sunk", "D5"]);
});

test("the radar's count falls with each later hit in its square, and none left clears it", () => {
  const moves = [HITS[0], radar(2, "D5", 1), shot(3, 0, "A1", "hit"), shot(4, 0, "E5", "wasted")];
  assert.deepEqual(spoken("C4 B4", {}, moves), ["C4, radar round D5: 1 left to hit", "B4"]);
  assert.deepEqual(spoken("C4", {}, [...moves, shot(5, 0, "E6", "hit")]), [
    "C4, empty water, radar round D5: nothing left to hit",
  ]);
});

test("a backfire is the latest shot until another move is made", () => {
  const moves = [HITS[0], { ...shot(2, 0, "B2"), backfire: true }];
  assert.deepEqual(spoken("E5 B2", {}, moves), ["E5, hit", "B2, miss, backfire, last shot"]);
  assert.deepEqual(spoken("B2", {}, [...moves, radar(3, "H8", 1)]), ["B2, miss, backfire"]);
});

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { sealHolds } from "../../src/seabattle/web/game/seals.js";
import { sealWords, shipsOf } from "../../src/seabattle/web/lib/ships.js";
import { at, FLEET, openGame, shot } from "./game.js";

const DESTROYER = { ship: "Destroyer", length: 2 };
const WRECK = { ...DESTROYER, ...FLEET[1] };
const place = (name, down = false) => ({ cell: at(name), down });

/** Whether seat 1's honestly sealed `fleet` passes, after these shots at it. */
function holds(log, { fleet = FLEET, rules = {}, reason = "resigned" } = {}) {
  const { view } = openGame({ rules, log }).state;
  const words = shipsOf(view.rules, fleet).map((ship) => sealWords(view.rules, ship));
  const sealed = ["salt", ...words].join("; ");
  const outcome = { winner: 0, reason, fleets: [null, fleet], sealed: [null, sealed] };
  return sealHolds({ ...view, outcome }, 1, createHash("sha256").update(sealed).digest("hex"));
}

const answer = (name, result, more) => ({ ...shot(1, 0, name, result), ...more });
const sinking = (more) => [answer("E5", "hit"), answer("E6", "sunk", { ...DESTROYER, ...more })];

test("true answers pass", () => {
  assert.ok(holds([...sinking({ wrecks: [WRECK] }), answer("E6", "wasted"), answer("J9", "miss")]));
  assert.ok(holds([answer("E1", "miss", { clue: 2 })], { rules: { clues: true } }));
  assert.ok(holds([answer("E5", "hit", DESTROYER)], { rules: { announce: "hit" } }));
});

const LIES = {
  "a ship off the grid": [[], { fleet: [place("I1"), FLEET[1]] }],
  "ships that overlap": [[], { fleet: [FLEET[0], place("B1", true)] }],
  "ships that touch": [[], { fleet: [FLEET[0], place("D2")], rules: { touching: false } }],
  "a ship left out": [[], { fleet: [FLEET[0]] }],
  "a hit called a miss": [[answer("A1", "miss")]],
  "a new shot called wasted": [[answer("A1", "wasted")]],
  "a sinking kept quiet": [[answer("E5", "hit"), answer("E6", "hit")]],
  "a sinking called early": [[answer("E5", "sunk", DESTROYER)]],
  "the wrong ship's name": [sinking({ ship: "Cruiser" })],
  "a wreck in the wrong place": [sinking({ wrecks: [{ ...WRECK, down: false }] })],
  "a false clue": [[answer("E1", "miss", { clue: 1 })], { rules: { clues: true } }],
  "a fleet called sunk that is afloat": [sinking(), { reason: "sunk" }],
};

for (const [lie, game] of Object.entries(LIES)) {
  test(`${lie} is caught`, () => assert.equal(holds(...game), false));
}

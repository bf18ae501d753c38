// test_node.py runs this, with the last views of games that the engine played in $GAMES.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import "./english.js";
import { sealHolds } from "../../src/seabattle/web/game/seals.js";
import { mineSealWords, sealWords, shipsOf } from "../../src/seabattle/web/lib/ships.js";

const GAMES = JSON.parse(readFileSync(process.env.GAMES, "utf8"));

const holds = (view) => view.players.every(({ seal }, seat) => sealHolds(view, seat, seal));

test("honest games pass, with a dud and a win by backfire among them", () => {
  for (const view of GAMES) assert.ok(holds(view), JSON.stringify(view));
  assert.ok(GAMES.some(({ log }) => log.some(({ type }) => type === "dud")));
  assert.ok(GAMES.some(({ log }) => log.at(-1).backfire));
});

const isLastOfTurn = (move, next) => next && next.turn !== move.turn;

/** Each gives what takes the place of a move, or nothing if it can't be told about that move. */
const LIES = {
  "a mine called a miss": (move) => move.result === "mine" && [{ ...move, result: "miss" }],
  "a miss called a mine": (move) => move.result === "miss" && [{ ...move, result: "mine" }],
  "a backfire left out": (move) => move.backfire && [],
  "a backfire passed off as a shot": (move) => move.backfire && [{ ...move, backfire: false }],
  "a shot passed off as a backfire": (move) =>
    move.result && !move.backfire && [{ ...move, backfire: true }],
  "a false radar count": (move) => move.type === "radar" && [{ ...move, count: move.count + 1 }],
  "a bomb that skips a cell": (move, _, last) =>
    move.weapon === "bomb" && move.result === "miss" && last?.turn === move.turn && [],
  "a torpedo that stops short": (move, next, last) =>
    move.weapon === "torpedo" && last?.turn === move.turn && isLastOfTurn(move, next) && [],
  "a false dud": (move) => move.type === "radar" && [{ ...move, type: "dud", weapon: "bomb" }],
  "a shot at an island": (move) =>
    move.result === "miss" && !("clue" in move) && [move, { ...move, cell: [1, 2] }],
};

for (const [lie, tell] of Object.entries(LIES)) {
  test(`${lie} is caught`, () => {
    const falsified = GAMES.flatMap(({ log, ...view }) => {
      const told = log.map((move, i) => tell(move, log[i + 1], log[i - 1]));
      const at = told.findIndex(Boolean);
      return at < 0 ? [] : { ...view, log: log.toSpliced(at, 1, ...told[at]) };
    });
    assert.ok(falsified.length > 5);
    for (const view of falsified) assert.ok(!holds(view), JSON.stringify(view));
  });
}

test("a game passes under no other way of announcing, and with no use to spare", () => {
  for (const view of GAMES) {
    const under = (keys) => holds({ ...view, rules: { ...view.rules, ...keys } });
    assert.ok(!under({ announce: view.rules.announce === "never" ? "sunk" : "never" }));
    const sweeps = view.log.filter(({ type, seat }) => type === "radar" && !seat).length;
    assert.ok(!sweeps || !under({ weapons: { ...view.rules.weapons, radar: sweeps - 1 } }));
  }
});

test("an illegal fleet is caught, though it is honestly sealed", () => {
  const ships = [
    { name: "Hook", length: 3, shape: ["XX", "X."] },
    { name: "Skiff", length: 1 },
  ];
  const rules = { ...GAMES[0].rules, touching: "corners", mines: 1, islands: [[4, 4]], ships };
  const cells = (text) =>
    text
      .split(" ")
      .filter(Boolean)
      .map((digits) => [...digits].map(Number));

  function passes(hook, skiff, laid) {
    const fleet = [hook, skiff].map(cells).map((cells) => ({ cell: cells[0], down: false, cells }));
    const mines = cells(laid);
    const words = shipsOf(rules, fleet).map((ship) => sealWords(rules, ship));
    const sealed = ["salt", ...words, ...mineSealWords(rules, mines)].join("; ");
    const outcome = { reason: "resigned", fleets: [fleet], mines: [mines], sealed: [sealed] };
    const seal = createHash("sha256").update(sealed).digest("hex");
    return sealHolds({ rules, log: [], outcome }, 0, seal);
  }

  assert.ok(passes("00 01 11", "22", "10"));
  assert.ok(!passes("00 01 02", "22", "10"), "the wrong shape");
  assert.ok(!passes("00 01 11", "21", "10"), "side by side");
  assert.ok(!passes("00 01 11", "44", "10"), "on an island");
  for (const mines of ["11", "44", "55", "", "10 30"]) assert.ok(!passes("00 01 11", "22", mines));
});

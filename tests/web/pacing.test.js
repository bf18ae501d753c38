import assert from "node:assert/strict";
import { test } from "node:test";
import { pickCell } from "../../src/seabattle/web/game/state/aiming.js";
import {
  secondsLeft,
  secondsToClaim,
  showsAbsence,
} from "../../src/seabattle/web/game/state/countdowns.js";
import { headline } from "../../src/seabattle/web/game/state/headline.js";
import { shownSeries } from "../../src/seabattle/web/game/state/pacing.js";
import { loseConnection, nextStepAt } from "../../src/seabattle/web/game/state/state.js";
import { at, COMPUTER, NORTH, openGame, SOUTH, shot, turn } from "./game.js";

function afterComputersReply(fields) {
  const game = openGame({ players: [NORTH, COMPUTER] });
  game.receive({ turn: turn(3, 0), ...fields }, shot(1, 0, "A1"), shot(2, 1, "J1"));
  return game;
}

test("the log of a game that is opened is shown whole, and nothing is due", () => {
  const game = openGame({ players: [NORTH, COMPUTER], log: [shot(1, 0, "A1"), shot(2, 1, "J1")] });
  assert.deepEqual([game.state.shown, nextStepAt(game.state)], [2, Infinity]);
});

test("the computer's reply waits a moment, as its turn", () => {
  const game = afterComputersReply();
  game.wait(599);
  assert.deepEqual([game.state.shown, headline(game.state).title], [1, "Captain's turn"]);
  game.wait(1);
  assert.deepEqual([game.state.shown, headline(game.state).title], [2, "Your turn"]);
});

test("a shot shows what was held back, and is fired on the newest turn", () => {
  const game = afterComputersReply();
  game.update(pickCell, at("A2"), false);
  assert.deepEqual([game.state.shown, game.sent[0].turn], [2, 3]);
});

test("a salvo lands shot by shot", () => {
  const game = openGame({ rules: { shots: "salvo" } });
  game.receive({ turn: turn(2, 1, 2) }, ...["A1", "A2", "A3"].map((name) => shot(1, 0, name)));
  assert.equal(headline(game.state).detail, "The salvo is landing.");
  for (const shown of [1, 2, 3]) {
    assert.equal(game.state.shown, shown);
    game.wait(170);
  }
});

test("a long backlog is shown at once", () => {
  const game = openGame();
  game.receive({}, ...Array(61).fill(shot(1, 0, "A1")));
  assert.equal(game.state.shown, 61);
});

test("the result, its note and the score wait for the last shot", () => {
  const outcome = { winner: 1, reason: "sunk" };
  const game = afterComputersReply({ turn: null, phase: "over", outcome, series: [0, 1] });
  const seen = () => [headline(game.state).title, shownSeries(game.state), game.notes()];
  assert.deepEqual(seen(), ["Captain's turn", [0, 0], []]);
  game.wait(600);
  assert.deepEqual(seen(), ["You lost", [0, 1], ["Captain sank the whole fleet."]]);
  assert.equal(game.state.notes[0].after, 2);
});

test("the clock counts down from the last view, with no connection too", () => {
  const game = openGame({ turn: { ...turn(1, 0), left: 10 } });
  game.wait(3000);
  assert.equal(secondsLeft(game.state), 7);
  game.update(loseConnection);
  game.wait(2000);
  assert.equal(secondsLeft(game.state), 5);
});

test("an absence is noted at once, and reaches the status line if it lasts", () => {
  const game = openGame();
  game.receive({ players: [NORTH, { ...SOUTH, present: false, claim_in: 60 }] });
  game.wait(1400);
  assert.equal(showsAbsence(game.state), false);
  game.wait(600);
  assert.deepEqual([showsAbsence(game.state), secondsToClaim(game.state)], [true, 58]);
  game.receive({ players: [NORTH, SOUTH] });
  assert.equal(showsAbsence(game.state), false);
  assert.deepEqual(game.notes(), ["South is away.", "South is back."]);
});

test("a seal stays as it was first seen", () => {
  const game = openGame({}, { seals: ["saved", null] });
  game.receive({ players: [NORTH, { ...SOUTH, seal: "forged" }] });
  assert.deepEqual(game.state.seals, ["saved", "b"]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { headline } from "../../src/seabattle/web/game/state/headline.js";
import { loseConnection, mustArrive, setHidden } from "../../src/seabattle/web/game/state/state.js";
import { COMPUTER, FLEET, NORTH, openGame, SOUTH } from "./game.js";

test("a player arrives only while looking at the game", () => {
  const game = openGame({ players: [{ ...NORTH, awaited: true }, SOUTH] });
  assert.equal(mustArrive(game.state), true);
  game.update(setHidden, true);
  assert.equal(mustArrive(game.state), false);
});

test("a fleet that is being arranged is sent just before time runs out", () => {
  const players = [{ ...NORTH, placed: false, left: 60 }, SOUTH];
  const game = openGame({ phase: "placing", turn: null, fleet: null, players }, { fleet: FLEET });
  game.wait(56_000);
  assert.deepEqual(game.commands(), []);
  game.wait(2000);
  assert.deepEqual(game.commands(), [{ type: "place", ships: FLEET }]);
});

test("a game is called safe only if nothing can be lost while offline", () => {
  for (const [fields, words] of [
    [{ clock: 10 }, "The clock may be running."],
    [{}, "If this lasts, South can claim the win."],
    [{ hurry: false }, "Your game is safe."],
    [{ players: [NORTH, COMPUTER] }, "Your game is safe."],
  ]) {
    const game = openGame(fields);
    game.update(loseConnection);
    assert.equal(headline(game.state).detail, words);
  }
});

test("an ending keeps its reason when the opponent has gone", () => {
  const players = [NORTH, { ...SOUTH, present: false }];
  for (const [winner, reason, words] of [
    [1, "time", "You ran out of time. South has left."],
    [1, "abandoned", "You were away too long, and South claimed the win."],
    [null, "abandoned", "The game was called off while it waited for a player."],
  ]) {
    const { state } = openGame({ phase: "over", turn: null, players, outcome: { winner, reason } });
    assert.equal(headline(state).detail, words);
  }
});

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  answerDoubt,
  fire,
  pickCell,
  receiveHint,
  sightedCells,
} from "../../src/seabattle/web/game/state/aiming.js";
import { setDraft, submitDraft } from "../../src/seabattle/web/game/state/chat.js";
import { loseConnection } from "../../src/seabattle/web/game/state/state.js";
import { at, COMPUTER, cells, NORTH, openGame, shot, turn } from "./game.js";

const SALVO = { rules: { shots: "salvo" }, turn: turn(1, 0, 2) };
const fired = (number, names) => ({ type: "fire", turn: number, cells: cells(names) });
const click = (game, name, small = false) => game.update(pickCell, at(name), small);

function type(game, text) {
  game.update(setDraft, text);
  game.update(submitDraft);
}

test("a click fires, and its gunsight shows until the view has the answer", () => {
  const game = openGame();
  click(game, "B7");
  assert.deepEqual(game.commands(), [fired(1, "B7")]);
  assert.deepEqual(sightedCells(game.state), cells("B7"));
  game.receive({ turn: turn(2, 1) }, shot(1, 0, "B7"));
  assert.deepEqual(sightedCells(game.state), []);
});

test("a double click is one shot and no complaint", () => {
  const game = openGame();
  click(game, "B7");
  game.receive({ turn: turn(2, 1) }, shot(1, 0, "B7"));
  game.done();
  game.wait(200);
  click(game, "B7");
  assert.deepEqual([game.sent.length, game.notes()], [1, []]);
});

test("a small cell is aimed at first", () => {
  const game = openGame();
  click(game, "A1", true);
  click(game, "A2", true);
  assert.deepEqual([game.state.aimed, game.sent], [cells("A2"), []]);
  click(game, "A2", true);
  assert.deepEqual(game.commands(), [fired(1, "A2")]);
});

for (const [fields, text, notice] of [
  [{}, "K11", "K11 is off the grid, which runs from A1 to J10. To chat, begin with /say."],
  [{ turn: turn(1, 1) }, "A1", "It is not your turn."],
  [{ turn: null, phase: "placing" }, "A1", "The battle begins when both fleets are placed."],
  [{ log: [shot(1, 0, "A1")] }, "1a", "You have already shot at A1."],
  [SALVO, "A1 A2 A3", "This turn takes 2 shots, not 3."],
  [SALVO, "A1 A11", "A11 is off the grid, which runs from A1 to J10. To chat, begin with /say."],
]) {
  test(`a bad shot costs nothing: ${notice}`, () => {
    const game = openGame(fields);
    type(game, text);
    assert.deepEqual([game.notes(), game.sent, game.state.aimed], [[notice], [], []]);
  });
}

test("a spectator's click does nothing", () => {
  const game = openGame({ you: null });
  click(game, "A1");
  assert.deepEqual([game.notes(), game.sent], [[], []]);
});

test("a salvo is picked, changed and then fired", () => {
  const game = openGame(SALVO);
  for (const name of ["A1", "B2", "A1"]) click(game, name);
  game.update(fire);
  assert.deepEqual(game.notes(), ["Pick 1 more target first."]);
  for (const name of ["C3", "D4"]) click(game, name);
  assert.deepEqual(game.sent, []);
  game.update(fire);
  game.update(fire);
  assert.deepEqual(game.commands(), [fired(1, "B2 D4")]);
  assert.equal(game.notes().length, 1);
});

test("a typed salvo fires at once, in place of earlier picks", () => {
  const game = openGame(SALVO);
  click(game, "J1");
  type(game, "a1, 4 d");
  assert.deepEqual(game.commands(), [fired(1, "A1 D4")]);
});

test("a message that is too long stays in its field", () => {
  const game = openGame();
  type(game, "w".repeat(21));
  assert.deepEqual([game.sent, game.state.draft.length], [[], 21]);
  assert.match(game.notes()[0], /at most 20 characters/);
});

test("hasty clicks wait for the computer's reply, and fire in order", () => {
  const game = openGame({ players: [NORTH, COMPUTER] });
  for (const name of ["A1", "A2", "A3"]) click(game, name);
  assert.deepEqual(sightedCells(game.state), cells("A1 A2 A3"));
  game.receive({ turn: turn(2, 1) }, shot(1, 0, "A1"));
  game.done();
  assert.equal(game.sent.length, 1);
  game.receive({ turn: turn(3, 0) }, shot(2, 1, "J1"));
  assert.deepEqual(game.commands(), [fired(1, "A1"), fired(3, "A2")]);
});

test("hasty clicks do not wait for a person", () => {
  const game = openGame();
  for (const name of ["A1", "A2", "A3"]) click(game, name);
  game.receive({ turn: turn(2, 1) }, shot(1, 0, "A1"));
  assert.deepEqual([game.notes(), game.state.queued], [["It is not your turn."], []]);
});

test("with no connection, one shot waits and the rest are dropped", () => {
  const game = openGame({ players: [NORTH, COMPUTER] });
  game.update(loseConnection);
  for (const name of ["A1", "A2"]) click(game, name);
  assert.deepEqual(game.notes(), ["Not fired: the page is waiting for the server."]);
  game.receive();
  assert.deepEqual(game.commands(), [fired(1, "A1")]);
});

test("a shot that would be wasted needs a yes, given in the same turn", () => {
  const game = openGame({
    rules: { repeats: "wasted" },
    log: [shot(1, 0, "A1")],
    turn: turn(3, 0),
  });
  type(game, "A1");
  assert.equal(game.state.doubt.name, "A1");
  game.update(answerDoubt, false);
  type(game, "A1");
  game.receive({ turn: turn(5, 0) });
  game.update(answerDoubt, true);
  assert.deepEqual(game.sent, []);
  type(game, "A1");
  game.update(answerDoubt, true);
  assert.deepEqual(game.commands(), [fired(5, "A1")]);
});

test("a hint aims, for its own turn only", () => {
  const game = openGame();
  const hint = { cells: cells("C5"), chances: [0.214] };
  game.update(receiveHint, hint, 1);
  assert.deepEqual(game.state.aimed, cells("C5"));
  game.receive({ turn: turn(3, 0) });
  game.update(receiveHint, hint, 1);
  assert.deepEqual([game.state.aimed, game.notes()], [[], ["Hint: try C5 (21% to hit)."]]);
});

test("a double click picks a salvo's cell, and a later click drops it", () => {
  const game = openGame(SALVO);
  click(game, "A1");
  game.wait(150);
  click(game, "A1");
  assert.deepEqual(game.state.aimed, [at("A1")]);
  game.wait(1000);
  click(game, "A1");
  assert.deepEqual(game.state.aimed, []);
});

test("a shot at water that is known to be empty is asked about, once", () => {
  const wrecks = [{ ship: "Skiff", length: 1, cell: at("A1"), down: false }];
  const log = [{ ...shot(1, 0, "A1", "sunk"), wrecks }];
  const game = openGame({ rules: { touching: false }, log, turn: turn(2, 0) });
  game.update(pickCell, at("B2"), true);
  assert.deepEqual([game.state.doubt.name, game.state.doubt.why], ["B2", "wreck"]);
  game.update(answerDoubt, true);
  game.update(pickCell, at("B2"), true);
  assert.deepEqual(game.commands(), [fired(2, "B2")]);
});

test("a hint never rounds up to a certainty", () => {
  const game = openGame();
  game.update(receiveHint, { cells: [at("A1")], chances: [0.998] }, 1);
  assert.deepEqual(game.notes(), ["Hint: try A1 (>99% to hit)."]);
});

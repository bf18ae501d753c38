import assert from "node:assert/strict";
import { test } from "node:test";
import { setDraft } from "../../src/seabattle/web/game/state/chat.js";
import {
  receiveDone,
  receiveError,
  restoredOutbox,
  send,
} from "../../src/seabattle/web/game/state/outbox.js";
import { loseConnection } from "../../src/seabattle/web/game/state/state.js";
import { cells, openGame } from "./game.js";

const FIRE = { type: "fire", turn: 1, cells: cells("A1") };
const say = (text) => ({ type: "say", text });
const refuse = (game, retry) =>
  game.update(receiveError, { id: game.sent.at(-1).id, message: "No.", retry });

test("commands go one at a time, each when the last one's id is answered", () => {
  const game = openGame();
  game.update(send, say("hi"));
  game.update(send, say("hi"));
  game.receive({}, { type: "said", seat: 0, text: "hi" });
  game.update(receiveDone, "another id");
  game.update(receiveError, { message: "About no command." });
  assert.deepEqual([game.sent.length, game.notes()], [1, []]);
  game.done();
  assert.deepEqual(game.commands(), [say("hi"), say("hi")]);
  assert.notEqual(game.sent[0].id, game.sent[1].id);
  assert.match(game.sent[0].id, /^\w{12}$/);
  game.done();
  assert.deepEqual(game.state.outbox, []);
});

test("a button pressed twice sends one command", () => {
  const game = openGame();
  game.update(send, { type: "claim" });
  game.update(send, { type: "claim" });
  game.done();
  assert.equal(game.sent.length, 1);
});

test("an unanswered command is sent again with its id, on the next connection", () => {
  const game = openGame();
  game.update(send, FIRE);
  game.update(loseConnection);
  game.wait(5000);
  assert.equal(game.sent.length, 1);
  game.receive();
  assert.deepEqual(game.sent, [game.sent[0], game.sent[0]]);
});

test("a refusal is shown, and the next command goes", () => {
  const game = openGame();
  game.update(send, FIRE);
  game.update(send, say("oh"));
  refuse(game);
  assert.deepEqual([game.notes(), game.commands()], [["No."], [FIRE, say("oh")]]);
});

test("a shot that the game has overtaken is said not to have been fired", () => {
  const game = openGame();
  game.update(send, FIRE);
  game.update(receiveError, { id: game.sent[0].id, message: "The game is over.", overtaken: true });
  assert.deepEqual(
    [game.notes(), game.state.outbox],
    [["Not fired at A1: the game had moved on."], []],
  );
});

test("a refusal with retry is shown once, and tried again after a pause", () => {
  const game = openGame();
  game.update(send, FIRE);
  for (const count of [1, 2]) {
    refuse(game, true);
    game.receive();
    game.wait(699);
    assert.equal(game.sent.length, count);
    game.wait(1);
  }
  assert.deepEqual([game.sent, game.notes()], [Array(3).fill(game.sent[0]), ["No."]]);
});

test("a refused message goes back to its writer, and holds up no shot", () => {
  const game = openGame();
  game.update(send, say("one"));
  game.update(send, FIRE);
  game.update(setDraft, "tw");
  refuse(game, true);
  assert.deepEqual([game.state.draft, game.commands()], ["one tw", [say("one"), FIRE]]);
});

test("after a reload, the outbox is sent with the same ids", () => {
  const first = openGame();
  first.update(send, say("hi"));
  const second = openGame({}, JSON.parse(JSON.stringify({ outbox: first.state.outbox })));
  assert.deepEqual(second.sent, first.sent);
});

test("an outbox with no ids is sent, but for what the log shows was carried out", () => {
  const outbox = [{ command: say("sent"), since: 0 }, { command: FIRE }];
  for (const [seat, expected] of [
    [0, FIRE],
    [1, say("sent")],
  ]) {
    const view = { you: 0, log: [{ type: "said", seat, text: "sent" }] };
    const game = openGame(view, { outbox: restoredOutbox(outbox, view) });
    assert.deepEqual(game.commands(), [expected]);
    assert.ok(game.sent[0].id);
  }
});

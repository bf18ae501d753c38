import assert from "node:assert/strict";
import { test } from "node:test";
import { setDraft, submitDraft } from "../../src/seabattle/web/game/state/chat.js";
import { cells, openGame } from "./game.js";

const OVER = { turn: null, phase: "over", outcome: { winner: 0, reason: "sunk" } };

function typed(text, fields) {
  const game = openGame(fields);
  game.update(setDraft, text);
  game.update(submitDraft);
  return game;
}

test("a shot with punctuation fires", () => {
  assert.deepEqual(typed("(B-7)!").commands(), [{ type: "fire", turn: 1, cells: cells("B7") }]);
});

for (const [text, notice] of [
  ["\u04101", /Latin letters A to J.*\/say/],
  ["A1B2", /This turn takes 1 shot, not 2/],
]) {
  test(`${text} is explained, and not sent`, () => {
    const game = typed(text);
    assert.deepEqual(game.sent, []);
    assert.match(game.notes().join(), notice);
  });
}

for (const [text, said, fields] of [
  ["b4 you go", "b4 you go"],
  ["/say B7", "B7"],
  ["/Say  o7", "o7"],
  ["/sayonara", "/sayonara"],
  ["o7", "o7", OVER],
]) {
  test(`${text} is chat`, () => {
    const game = typed(text, fields);
    assert.deepEqual([game.commands(), game.state.draft], [[{ type: "say", text: said }], ""]);
  });
}

test("/say alone sends nothing", () => {
  assert.deepEqual(typed("/say").sent, []);
});

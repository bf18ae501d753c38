import assert from "node:assert/strict";
import { test } from "node:test";
import { pickCell } from "../../src/seabattle/web/game/state/aiming.js";
import { react, setDraft } from "../../src/seabattle/web/game/state/chat.js";
import {
  dueSeat,
  firstUnseen,
  handOverAt,
  viewTogether,
} from "../../src/seabattle/web/game/state/hand-over.js";
import { headline } from "../../src/seabattle/web/game/state/headline.js";
import { isZoomed, setHidden } from "../../src/seabattle/web/game/state/state.js";
import { at, FLEET, NORTH, openGame, SOUTH, shot, turn } from "./game.js";

const together = "hand-over";
const said = { type: "said", seat: 1, text: "Ha" };
const isDue = ({ state }) => handOverAt(state) <= state.now;

test("the first player places first, and one offer of a rematch calls for the other's answer", () => {
  const [unplaced, offering] = [{ placed: false }, { rematch: true }];
  const outcome = { winner: 0 };
  const due = [
    { players: [unplaced, unplaced] },
    { players: [NORTH, unplaced] },
    { players: [NORTH, SOUTH], turn: turn(1, 0) },
    { players: [NORTH, SOUTH], outcome },
    { players: [NORTH, offering], outcome },
    { players: [NORTH, offering], outcome, next: "K7M2Q9XD" },
  ].map(dueSeat);
  assert.deepEqual(due, [0, 1, 0, null, 0, null]);
});

test("the shooter sees the answer, under their own name, before the device passes", () => {
  const game = openGame({ together });
  game.receive({ turn: turn(2, 1) }, shot(1, 0, "A1"));
  game.wait(1500);
  assert.deepEqual(headline(game.state), { title: "North's turn", detail: "South is next." });
  assert.equal(isDue(game), false);
  assert.ok(handOverAt(game.state) < game.state.now + 2000);
});

test("a hit that earns another shot keeps the device, until the tab is hidden", () => {
  const game = openGame({ together });
  game.receive({ turn: turn(2, 0) }, shot(1, 0, "A1", "hit"));
  assert.equal(handOverAt(game.state), Infinity);
  game.update(setHidden, true);
  assert.ok(isDue(game));
});

test("the next holder is shown all that the other did, on their own sea", () => {
  const log = [shot(1, 0, "A1"), shot(2, 1, "B1", "hit"), said, shot(3, 1, "C1")];
  const game = openGame({ together, log, turn: turn(4, 0) });
  const seen = () => [game.state.shown, isZoomed(game.state), headline(game.state).title];
  assert.deepEqual(seen(), [1, true, "South's turn"]);
  game.wait(1300);
  assert.deepEqual(seen(), [4, true, "South's turn"]);
  game.wait(1400);
  assert.deepEqual(seen(), [4, false, "North's turn"]);
});

test("a backfire belongs to the turn that set it off, and a shot ends the replay", () => {
  const backfire = { ...shot(2, 0, "B1"), backfire: true };
  const log = [shot(1, 0, "A1"), shot(2, 1, "B1", "mine"), backfire];
  assert.equal(firstUnseen({ together, log, you: 0, turn: turn(3, 0) }), 1);
  const game = openGame({ together, log, turn: turn(3, 0) });
  game.update(pickCell, at("J10"), false);
  assert.deepEqual([game.sent.length, isZoomed(game.state)], [1, false]);
});

test("on one screen the state never holds a fleet, and a hidden tab needs no cover", () => {
  const stripped = viewTogether({ fleet: FLEET, mines: [at("A1")] }, "one-screen");
  assert.deepEqual([stripped.fleet, stripped.mines], [null, null]);
  const game = openGame(stripped);
  game.update(setHidden, true);
  assert.equal(handOverAt(game.state), Infinity);
});

test("a reaction leaves the draft alone, and impatient taps send one", () => {
  const game = openGame();
  game.update(setDraft, "B");
  for (const _ of [1, 2, 3]) game.update(react, "👍");
  game.done();
  assert.deepEqual([game.commands(), game.state.draft], [[{ type: "say", text: "👍" }], "B"]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { exchangesAt, topicsAt } from "../../src/seabattle/web/game/exchanges.js";
import {
  answerDoubt,
  fire,
  pickCell,
  receiveHint,
} from "../../src/seabattle/web/game/state/aiming.js";
import { previewedUse, toggleWeapon } from "../../src/seabattle/web/game/state/arming.js";
import { setDraft, submitDraft } from "../../src/seabattle/web/game/state/chat.js";
import { headline } from "../../src/seabattle/web/game/state/headline.js";
import { at, COMPUTER, cells, NORTH, openGame, shot, turn } from "./game.js";

const ARSENAL = { weapons: { bomb: 1, torpedo: 1, radar: 2 }, islands: cells("A5 C7"), mines: 1 };

const open = ({ rules, ...fields } = {}, saved = {}) =>
  openGame({ rules: { ...ARSENAL, ...rules }, ...fields }, saved);
const use = (weapon, name, turn = 1) => ({ type: "fire", turn, cells: [at(name)], weapon });
const by = (weapon, aim, ...shots) => shots.map((each) => ({ ...each, weapon, aim: at(aim) }));
const backfire = (...args) => ({ ...shot(...args), backfire: true });

function type(game, text) {
  game.update(setDraft, text);
  game.update(submitDraft);
}

const BOMB = [
  ...by("bomb", "A1", shot(1, 0, "A1"), shot(1, 0, "B1", "mine")),
  backfire(1, 1, "B1", "hit"),
  ...by("bomb", "A1", shot(1, 0, "A2", "hit")),
  ...by("bomb", "A1", { ...shot(1, 0, "B2", "sunk"), ship: "Destroyer" }),
];

const TYPED = {
  "bomb C3": use("bomb", "C3"),
  "/Radar 3c": use("radar", "C3"),
  "torpedo C3": use("torpedo", "C3"),
  "torpedo 3": use("torpedo", "A3"),
  "/torpedo row 10": use("torpedo", "A10"),
  bomb: { type: "say", text: "bomb" },
  "bomb C3 next?": { type: "say", text: "bomb C3 next?" },
  "nice bomb": { type: "say", text: "nice bomb" },
  "/say bomb C3": { type: "say", text: "bomb C3" },
  "bomb C3 D4": /takes one cell/,
  "/bomb them": /takes one cell/,
  "torpedo 11": /There is no row 11: the rows run from 1 to 10/,
  "torpedo A": /takes one cell/,
  "bomb 3": /takes one cell/,
  "torpedo D5": /island blocks/,
  "radar C7": /C7 is an island/,
  C7: /C7 is an island/,
};

for (const [text, expected] of Object.entries(TYPED)) {
  test(`typing "${text}"`, () => {
    const game = open();
    type(game, text);
    const refused = expected instanceof RegExp;
    assert.deepEqual(game.commands(), refused ? [] : [expected]);
    if (refused) assert.match(game.notes()[0], expected);
  });
}

test("a torpedo takes its row's letter where rows are lettered", () => {
  const game = open({ rules: { lettered: "rows", letters: "АБВГДЕЖЗИК" } });
  type(game, "torpedo в");
  assert.deepEqual(game.sent[0].cells, [[2, 0]]);
});

test("asking for a weapon's reach shows it, and says nothing to the opponent", () => {
  const game = open();
  type(game, "/reach radar A9");
  assert.deepEqual([game.sent, previewedUse(game.state)], [[], { weapon: "radar", aim: at("A9") }]);
});

test("a weapon that reaches only clear water is used after a question", () => {
  const log = [{ type: "radar", turn: 1, seat: 0, cell: at("I2"), count: 0 }];
  const game = open({ log, turn: turn(3, 0) });
  type(game, "bomb J1");
  assert.deepEqual([game.sent, game.state.doubt.name], [[], "I1 to J2"]);
  game.update(answerDoubt, true);
  assert.deepEqual(game.commands(), [use("bomb", "J1", 3)]);
});

test("a double tap only aims a weapon, and a later tap fires it once", () => {
  const game = open();
  game.update(toggleWeapon, "radar");
  for (const _ of "123") game.update(pickCell, at("C3"), true);
  assert.deepEqual([game.sent, headline(game.state).detail], [[], "Radar on B2 to D4."]);
  game.wait(500);
  for (const _ of "123") game.update(pickCell, at("C3"), true);
  assert.deepEqual(game.commands(), [use("radar", "C3")]);
  assert.deepEqual([game.state.armed, game.state.queued], [null, []]);
});

test("a weapon takes the place of a salvo, whose picks wait until it is put away", () => {
  const game = open({ rules: { shots: 2 }, turn: turn(1, 0, 2) });
  game.update(pickCell, at("A1"), false);
  for (const _ of "12") game.update(toggleWeapon, "bomb");
  assert.equal(headline(game.state).detail, "A1: pick 1 more");
  type(game, "/bomb");
  type(game, "E5");
  assert.deepEqual(game.commands(), [use("bomb", "E5")]);
});

test("a weapon that is spent, on its way or of no use there is not fired", () => {
  const game = open({ players: [NORTH, COMPUTER], log: BOMB, turn: turn(3, 0) });
  for (const text of ["bomb E5", "radar A1", "torpedo 9", "torpedo 8"]) type(game, text);
  assert.deepEqual(game.commands(), [use("torpedo", "A9", 3)]);
  assert.deepEqual(game.notes(), [
    "You have no bombs left.",
    "Every cell that the radar would reach there has been shot already.",
    "You have no torpedoes left.",
  ]);
});

test("a weapon waits for the computer's reply, but stays armed in a friend's turn", () => {
  const [solo, duel] = [{ players: [NORTH, COMPUTER] }, {}].map((fields) =>
    open({ ...fields, turn: turn(2, 1) }, { armed: { weapon: "bomb", aim: at("E5") } }),
  );
  for (const game of [solo, duel]) {
    game.update(fire);
    game.receive({ turn: turn(3, 0) }, shot(2, 1, "J1"));
  }
  assert.deepEqual([solo.commands(), solo.state.armed], [[use("bomb", "E5", 3)], null]);
  assert.deepEqual([duel.sent, duel.state.armed.weapon], [[], "bomb"]);
});

test("a hint arms its weapon, which is put away if another tab spends it", () => {
  const game = open();
  game.update(receiveHint, { cells: cells("A1"), chances: [0.5], weapon: "bomb" }, 1);
  assert.deepEqual(previewedUse(game.state), { weapon: "bomb", aim: at("A1") });
  game.receive({ turn: turn(2, 1) }, ...BOMB);
  assert.deepEqual([game.state.armed, game.sent], [null, []]);
});

test("a bomb falls, bursts and backfires, all in its shooter's turn", () => {
  const game = open();
  const seen = () => [game.state.shown, headline(game.state).title, headline(game.state).detail];
  game.receive({ turn: turn(2, 1) }, ...BOMB);
  assert.deepEqual(seen(), [0, "Your turn", "A bomb is falling."]);
  game.wait(1000);
  assert.deepEqual(seen(), [2, "Your turn", "A mine has gone off!"]);
  game.wait(500);
  assert.deepEqual(seen().slice(0, 2), [5, "South's turn"]);
});

test("a bomb is one exchange and its backfire another, with the rules that they bring up", () => {
  const { view } = open({ log: BOMB, rules: { touching: "corners", announce: "sunk" } }).state;
  const told = BOMB.flatMap((_, index) => exchangesAt(view, index));
  assert.deepEqual(
    told.map((speeches) => speeches.map(({ seat, text }) => `${seat} ${text}`)),
    [
      ["0 bomb A1", "1 hit A2 B2, mine B1, 1 miss", "1 My Destroyer is sunk!"],
      ["1 my mine fires back at B1", "0 hit"],
    ],
  );
  assert.deepEqual(new Set(topicsAt(view, 4)), new Set(["bomb", "backfire", "touching"]));
});

test("a loss by backfire is called that", () => {
  const log = [shot(1, 0, "B1", "mine"), backfire(1, 1, "B1", "sunk")];
  const { state } = open({ log, turn: null, outcome: { winner: 1, reason: "sunk" } });
  assert.equal(headline(state).detail, "A mine backfired, and sank your last ship.");
});

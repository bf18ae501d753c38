import assert from "node:assert/strict";
import { test } from "node:test";
import { placementErrors } from "../../src/seabattle/web/game/placement.js";
import { receiveError } from "../../src/seabattle/web/game/state/outbox.js";
import * as placing from "../../src/seabattle/web/game/state/placing.js";
import { cellName } from "../../src/seabattle/web/lib/cells.js";
import { fleetOf, hullPosition, placedShip } from "../../src/seabattle/web/lib/ships.js";
import { at, cells, FLEET, NORTH, openGame, SOUTH } from "./game.js";

const UNPLACED = [{ ...NORTH, placed: false }, SOUTH];

/** The Cruiser lies on A1 to C1, and the Destroyer on E5 and E6. */
const open = (rules, fleet = FLEET) =>
  openGame({ phase: "placing", players: UNPLACED, fleet: null, turn: null, rules }, { fleet });
const lying = ({ state }, index) =>
  state.placing.pieces[index].cells.map((cell) => cellName(state.view.rules, cell)).join(" ");
const errors = ({ state }) => placementErrors(state.view.rules, state.placing.pieces);

test("a saved fleet comes back, and is sent as it was saved", () => {
  const game = open();
  game.update(placing.sendFleet);
  assert.deepEqual(game.commands(), [{ type: "place", ships: FLEET }]);
});

test("nothing can be done before the first fleet comes", () => {
  const game = open({}, []);
  for (const change of [
    placing.tapCell,
    placing.liftOrDrop,
    placing.rotateShip,
    placing.sendFleet,
  ]) {
    game.update(change, at("A1"));
  }
  game.update(placing.receiveRandomFleet, FLEET);
  assert.deepEqual([game.sent, game.state.placing.message], [[], ""]);
  game.update(placing.receiveRandomFleet, FLEET);
  assert.equal(game.state.placing.message, "The fleet is shuffled.");
});

test("taps choose a ship, turn it about the cell, and move it within the grid", () => {
  const game = open();
  game.update(placing.tapCell, at("E6"));
  assert.equal(lying(game, 1), "E5 E6");
  game.update(placing.tapCell, at("E6"));
  assert.equal(lying(game, 1), "D6 E6");
  game.update(placing.tapCell, at("J10"));
  assert.equal(lying(game, 1), "I10 J10");
  assert.equal(game.state.placing.message, "Destroyer at I10, across.");
});

test("a turned ship is nudged clear of edges and of other ships", () => {
  const game = open({ touching: false }, [FLEET[0], { cell: at("A3"), down: false }]);
  game.update(placing.rotateShip);
  assert.deepEqual([lying(game, 0), errors(game)], ["D1 D2 D3", [null, null]]);
});

test("a ship that is too long to turn says so", () => {
  const game = open({ rows: 2 }, [FLEET[0], { cell: at("E1"), down: true }]);
  game.update(placing.rotateShip);
  assert.equal(game.state.placing.message, "The Cruiser is too long to lie the other way.");
});

test("a ship may be left in a bad place, but the fleet is not sent so", () => {
  const game = open({ touching: false });
  game.update(placing.dragPiece, 1, at("B1"));
  assert.equal(errors(game)[1], "The Destroyer overlaps the Cruiser at B1.");
  assert.equal(placing.pieceAt(game.state, at("B1")), 1);
  game.update(placing.dragPiece, 1, at("D2"));
  assert.equal(errors(game)[1], "The Destroyer touches the Cruiser. Ships may not touch.");
  game.update(placing.sendFleet);
  assert.deepEqual(game.sent, []);
});

test("the keyboard lifts a ship, moves it, and may put it back", () => {
  const game = open();
  game.update(placing.liftOrDrop, at("E6"));
  game.update(placing.stepPiece, [0, 1]);
  assert.equal(lying(game, 1), "F5 F6");
  game.update(placing.putBack, game.state.placing.lifted);
  assert.deepEqual([lying(game, 1), game.state.placing.lifted], ["E5 E6", null]);
});

test("a fleet that was sent stays as it is, unless it is refused", () => {
  const game = open();
  game.update(placing.sendFleet);
  game.update(placing.dragPiece, 0, at("A9"));
  game.update(placing.sendFleet);
  assert.deepEqual(
    [fleetOf(game.state.view.rules, game.state.placing.pieces), game.state.outbox.length],
    [FLEET, 1],
  );
  game.update(receiveError, { id: game.sent[0].id, message: "No." });
  game.update(placing.dragPiece, 0, at("A9"));
  assert.equal(lying(game, 0), "A9 B9 C9");
});

test("a hull lies along its cells, and a ship of one cell keeps its heading", () => {
  const line = { name: "", cells: [at("C2"), at("C3")] };
  const { row, column, length, turn } = hullPosition(line);
  assert.deepEqual([row, column, length, turn], [1, 2, 2, 90]);
  assert.equal(hullPosition(placedShip("", 1, { cell: at("A1"), down: true })).turn, 90);
});

test("a double tap on water moves a ship, and does not turn it", () => {
  const game = openGame({ phase: "placing", turn: null, fleet: null }, { fleet: FLEET });
  game.update(placing.tapCell, at("B8"));
  game.wait(150);
  game.update(placing.tapCell, at("B8"));
  assert.equal(game.state.placing.message, "Cruiser at B8, across.");
});

const BENT = { format: 2, ships: [{ name: "Cruiser", length: 4, shape: ["XXX", "X.."] }] };
const covering = (names) => ({ cell: cells(names)[0], down: false, cells: cells(names) });

test("a shaped ship turns about the tapped cell, mirrors where it lies, and says its cells", () => {
  const game = open(BENT, [covering("C3 D3 E3 C4")]);
  game.update(placing.rotateShip, at("C3"));
  assert.equal(game.state.placing.message, "Cruiser on B3, C3, C4, and C5.");
  game.update(placing.mirrorShip);
  game.update(placing.dragPiece, 0, at("J10"));
  game.update(placing.sendFleet);
  assert.deepEqual(game.commands(), [{ type: "place", ships: [covering("I8 J8 I9 I10")] }]);
});

test("a ship that no turn or mirror would change says so", () => {
  const ships = [{ name: "Raft", length: 4, shape: ["XX", "XX"] }];
  const game = open({ format: 2, ships }, [covering("A1 B1 A2 B2")]);
  game.update(placing.rotateShip);
  assert.equal(game.state.placing.message, "The Raft is the same every way round.");
  game.update(placing.mirrorShip);
  assert.equal(game.state.placing.message, "The Raft looks the same in a mirror.");
});

test("under corners, ships may meet at a corner but not along a side", () => {
  const game = open({ touching: "corners" });
  game.update(placing.dragPiece, 1, at("D2"));
  assert.deepEqual(errors(game), [null, null]);
  game.update(placing.dragPiece, 1, at("C2"));
  assert.match(errors(game)[1], /^The Destroyer lies alongside the Cruiser/);
});

const MINED = { format: 2, mines: 2, touching: false, islands: cells("H8") };

function openMined() {
  const game = open(MINED, []);
  game.update(placing.receiveRandomFleet, FLEET, cells("J1 J2"));
  return game;
}

test("a mine may touch a ship, but not lie on a ship, a mine or an island", () => {
  const game = openMined();
  const errorAt = (name) => {
    game.update(placing.dragPiece, 2, at(name));
    return errors(game)[2];
  };
  assert.deepEqual(["B1", "J2", "H8", "B2"].map(errorAt), [
    "The mine is on the Cruiser at B1.",
    "Two mines are at J2.",
    "The mine is on the island at H8.",
    null,
  ]);
  assert.deepEqual(errors(game), [null, null, null, null]);
});

test("mines move by taps and keys, are saved with the fleet, and are sent with it", () => {
  const game = openMined();
  for (const name of ["J1", "J1", "H8"]) game.update(placing.tapCell, at(name));
  assert.equal(game.state.placing.message, "H8 is an island. Nothing may lie there.");
  game.update(placing.tapCell, at("G7"));
  game.update(placing.liftOrDrop, at("J2"));
  game.update(placing.stepPiece, [1, 0]);
  const later = open(MINED, fleetOf(MINED, game.state.placing.pieces));
  later.update(placing.sendFleet);
  const [{ ships, mines }] = later.commands();
  assert.deepEqual([ships.length, mines], [2, cells("G7 J3")]);
});

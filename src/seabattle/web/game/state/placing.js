// The ships and mines being placed, which together are the pieces. A piece may be left in a bad
// place for a while, as on a crowded grid it must be. Only Ready insists.

import { cellName, includesCell, isIsland, offset } from "../../lib/cells.js";
import { t } from "../../lib/language.js";
import { shipName } from "../../lib/names.js";
import { hasMirrorImage, isStraight, posed, sameOutline } from "../../lib/shapes.js";
import {
  cellNames,
  fleetOf,
  isDown,
  mirrored,
  moved,
  placedMine,
  shipsOf,
  turned,
} from "../../lib/ships.js";
import { nudgedClear, placementErrors } from "../placement.js";
import { isSecondClick, noteClick } from "./clicks.js";
import { secondsLeft } from "./countdowns.js";
import { pendingCommands, send } from "./outbox.js";

/** @import { PlacedShip } from "../../lib/ships.js" */

const SEND_AT_SECONDS = 3;

/**
 * @param {Rules} rules
 * @param {Fleet} saved Empty until the server has dealt a fleet.
 */
export function startPlacing(rules, saved) {
  return {
    /** The ships in the order of the rules, and then the mines. */
    pieces: savedPieces(rules, saved),
    selected: 0,
    /** Whether the player chose the selected piece, so that a tap on it means "rotate". */
    chosen: false,
    /** The piece that the keyboard holds, as it lay before. */
    lifted: /** @type {PlacedShip | null} */ (null),
    /** What was last done. Until then, the panel says how to place. */
    message: "",
  };
}

/** @type {(rules: Rules, saved: Fleet) => PlacedShip[]} */
const savedPieces = (rules, saved) => [
  ...shipsOf(rules, saved.slice(0, rules.ships.length)),
  ...saved.slice(rules.ships.length).map(({ cell }) => placedMine(cell)),
];

/** @type {Selector<boolean>} */
export const isPlacing = ({ view }) =>
  view.phase === "placing" &&
  view.you !== null &&
  !view.players[view.you]?.placed &&
  view.rules.placement === "chosen";

/** @type {Change<[Partial<State["placing"]>]>} */
export function setPlacing(state, fields) {
  // Once Ready is pressed, the fleet that was sent is the one that shows.
  const sent = pendingCommands(state).some(({ type }) => type === "place");
  if (!(fields.pieces && sent)) state.placing = { ...state.placing, ...fields };
}

/** @type {(state: State, cell: Cell) => number} Its index or -1. The selected one lies on top. */
export function pieceAt({ placing: { pieces, selected } }, cell) {
  const there = pieces.map(({ cells }) => includesCell(cells, cell));
  return there[selected] ? selected : there.lastIndexOf(true);
}

/** @type {Change<[Fleet, Cell[] | undefined]>} */
export function receiveRandomFleet(state, fleet, mines = []) {
  const message = state.placing.pieces.length ? t("placing.shuffled") : state.placing.message;
  const pieces = [...shipsOf(state.view.rules, fleet), ...mines.map(placedMine)];
  setPlacing(state, { pieces, lifted: null, message });
}

/** @type {Change<[Fleet | null]>} As another tab with this seat has left it. */
export function receiveSavedFleet(state, saved) {
  const { rules } = state.view;
  if (saved && JSON.stringify(saved) !== JSON.stringify(fleetOf(rules, state.placing.pieces)))
    setPlacing(state, { pieces: savedPieces(rules, saved), lifted: null });
}

/** @type {(grid: Grid, piece: PlacedShip) => string} */
function placeInWords(grid, piece) {
  const names = cellNames(grid, piece.cells);
  const [ship, cell] = [titleOf(grid, piece), names[0]];
  if (piece.mine) return t("placing.mine_at", { cell });
  if (!isStraight(piece.cells)) return t("placing.on_cells", { ship, cells: names });
  return isDown(piece) ? t("placing.down", { ship, cell }) : t("placing.across", { ship, cell });
}

/** @type {Change<[PlacedShip]>} */
function replaceSelected(state, piece) {
  const { pieces, selected } = state.placing;
  setPlacing(state, {
    pieces: pieces.map((other, index) => (index === selected ? piece : other)),
    message: placeInWords(state.view.rules, piece),
  });
}

/** @type {Change<[Cell]>} */
function moveSelected(state, to) {
  const { pieces, selected } = state.placing;
  if (pieces.length) replaceSelected(state, moved(state.view.rules, pieces[selected], to));
}

/** @type {Change<[Cell]>} To a cell that was picked, and has no piece on it. */
function sendSelectedTo(state, cell) {
  const { rules } = state.view;
  if (!isIsland(rules, cell)) return moveSelected(state, cell);
  setPlacing(state, { message: t("placing.island", { cell: cellName(rules, cell) }) });
}

/** @type {(state: State, cell?: Cell) => PlacedShip | undefined} Selects it, if none is held. */
function selectedAt(state, cell) {
  const index = cell && !state.placing.lifted ? pieceAt(state, cell) : -1;
  if (index >= 0) setPlacing(state, { selected: index });
  return state.placing.pieces[state.placing.selected];
}

/** @type {Change<[PlacedShip]>} */
function replaceAndNudge(state, ship) {
  const others = state.placing.pieces.filter((_, index) => index !== state.placing.selected);
  replaceSelected(state, nudgedClear(state.view.rules, ship, others));
}

/** @type {Change<[Cell?]>} Turns the ship at `cell` about it, or else the selected one. */
export function rotateShip(state, cell) {
  const piece = selectedAt(state, cell);
  if (!piece) return;
  const { cells, mine } = piece;
  const pivot = cell && !state.placing.lifted && includesCell(cells, cell) ? cell : undefined;
  const ship = !mine && turned(state.view.rules, piece, pivot);
  if (ship) return replaceAndNudge(state, ship);
  const name = titleOf(state.view.rules, piece);
  let message = t("placing.too_long", { ship: name });
  if (mine) message = t("placing.mine_alike");
  else if (sameOutline(cells, posed(cells, { turns: 1, mirrored: false })))
    message = t("placing.alike", { ship: name });
  setPlacing(state, { message });
}

/** @type {Change<[Cell?]>} Mirrors the ship at `cell`, or else the selected one. */
export function mirrorShip(state, cell) {
  const piece = selectedAt(state, cell);
  if (!piece) return;
  if (hasMirrorImage(piece.cells)) return replaceAndNudge(state, mirrored(piece));
  const ship = titleOf(state.view.rules, piece);
  setPlacing(state, { message: t("placing.symmetric", { ship }) });
}

/** @type {Change<[Cell]>} */
export function tapCell(state, cell) {
  const { pieces, selected, chosen } = state.placing;
  // The ship that a double tap has just moved here must not be turned by it too.
  if (!pieces.length || isSecondClick(state, cell)) return;
  const index = pieceAt(state, cell);
  setPlacing(state, { lifted: null, chosen: true });
  if (index < 0) {
    noteClick(state, cell);
    return sendSelectedTo(state, cell);
  }
  const { mine } = pieces[index];
  if (index === selected && chosen && !mine) return rotateShip(state, cell);
  const message = mine
    ? t("placing.mine_chosen")
    : t("placing.chosen", { ship: titleOf(state.view.rules, pieces[index]) });
  setPlacing(state, { selected: index, message });
}

/** @type {Change<[number, Cell]>} */
export function dragPiece(state, index, to) {
  setPlacing(state, { selected: index, lifted: null, chosen: true });
  moveSelected(state, to);
}

/** @type {(grid: Grid, piece: PlacedShip) => string} */
const titleOf = (grid, { name, mine }) => (mine ? t("placing.mine") : shipName(grid, name));

/** @type {Change<[Cell]>} */
export function liftOrDrop(state, cell) {
  const { pieces, lifted } = state.placing;
  const [index, { rules }] = [pieceAt(state, cell), state.view];
  if (lifted) {
    const message = t("placing.put_down", { ship: titleOf(rules, lifted) });
    return setPlacing(state, { lifted: null, message });
  }
  if (index < 0) return sendSelectedTo(state, cell);
  const message = t("placing.lifted", { ship: titleOf(rules, pieces[index]) });
  setPlacing(state, { selected: index, lifted: pieces[index], message });
}

/** @type {Change<[Cell]>} */
export function stepPiece(state, by) {
  moveSelected(state, offset(state.placing.pieces[state.placing.selected].cells[0], by));
}

/** @type {Change<[PlacedShip]>} */
export function putBack(state, lifted) {
  replaceSelected(state, lifted);
  liftOrDrop(state, lifted.cells[0]);
}

/** @type {Change} */
export function sendFleet(state) {
  const { rules } = state.view;
  const { pieces } = state.placing;
  if (!pieces.length || !isPlacing(state) || placementErrors(rules, pieces).some(Boolean)) return;
  const ships = fleetOf(rules, pieces.slice(0, rules.ships.length));
  const mines = pieces.slice(rules.ships.length).map(({ cells }) => cells[0]);
  send(state, { type: "place", ships, ...(mines.length > 0 && { mines }) });
}

/** @type {Change} A player who is still arranging when time is nearly up plays with what they have. */
export function sendFleetInTime(state) {
  const late = isPlacing(state) && (secondsLeft(state) ?? Infinity) <= SEND_AT_SECONDS;
  if (late && !state.hidden && !state.outbox.length) sendFleet(state);
}

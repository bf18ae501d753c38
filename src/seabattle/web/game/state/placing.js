// The fleet being placed. A ship may be left in a bad place for a while, as on a crowded grid it
// must be. Only Ready insists.

import { cellName, includesCell, offset } from "../../lib/cells.js";
import { fleetOf, headingInWords, moved, shipsOf, turned } from "../../lib/ships.js";
import { nudgedClear, placementErrors } from "../placement.js";
import { isSecondClick, noteClick } from "./clicks.js";
import { secondsLeft } from "./countdowns.js";
import { pendingCommands, send } from "./outbox.js";

/** @import { PlacedShip } from "../../lib/ships.js" */

export const HOW_TO = "Drag a ship, or tap it and then its new place.";
const SEND_AT_SECONDS = 3;

/** @param {PlacedShip[]} ships Empty until the server has dealt a fleet. */
export function startPlacing(ships) {
  return {
    ships,
    selected: 0,
    /** Whether the player chose the selected ship, so that a tap on it means "rotate". */
    chosen: false,
    /** The ship that the keyboard holds, as it lay before. */
    lifted: /** @type {PlacedShip | null} */ (null),
    message: HOW_TO,
  };
}

/** @type {Selector<boolean>} */
export const isPlacing = ({ view }) =>
  view.phase === "placing" && view.you !== null && !view.fleet && view.rules.placement === "chosen";

/** @type {Change<[Partial<State["placing"]>]>} */
export function setPlacing(state, fields) {
  // Once Ready is pressed, the fleet that was sent is the one that shows.
  const sent = pendingCommands(state).some(({ type }) => type === "place");
  if (!(fields.ships && sent)) state.placing = { ...state.placing, ...fields };
}

/** @type {(state: State, cell: Cell) => number} Its index or -1. The selected ship lies on top. */
export function shipAt({ placing: { ships, selected } }, cell) {
  const there = ships.map(({ cells }) => includesCell(cells, cell));
  return there[selected] ? selected : there.lastIndexOf(true);
}

/** @type {Change<[Fleet]>} */
export function receiveRandomFleet(state, fleet) {
  const message = state.placing.ships.length ? "The fleet is shuffled." : state.placing.message;
  setPlacing(state, { ships: shipsOf(state.view.rules, fleet), lifted: null, message });
}

/** @type {Change<[Fleet | null]>} As another tab with this seat has left it. */
export function receiveSavedFleet(state, fleet) {
  if (
    fleet &&
    JSON.stringify(fleet) !== JSON.stringify(fleetOf(state.view.rules, state.placing.ships))
  )
    setPlacing(state, { ships: shipsOf(state.view.rules, fleet), lifted: null });
}

/** @type {Change<[PlacedShip]>} */
function replaceSelected(state, ship) {
  const { ships, selected } = state.placing;
  const where = cellName(state.view.rules, ship.cells[0]);
  setPlacing(state, {
    ships: ships.map((other, index) => (index === selected ? ship : other)),
    message: `${ship.name} at ${where}, ${headingInWords(ship)}.`,
  });
}

/** @type {Change<[Cell]>} */
function moveSelected(state, to) {
  const { ships, selected } = state.placing;
  if (ships.length) replaceSelected(state, moved(state.view.rules, ships[selected], to));
}

/** @type {Change<[Cell?]>} Turns the ship at `pivot`, or the selected one. */
export function rotateShip(state, pivot) {
  const index = pivot && !state.placing.lifted ? shipAt(state, pivot) : -1;
  if (index >= 0) setPlacing(state, { selected: index });
  const { ships, selected } = state.placing;
  if (!ships.length) return;
  const ship = turned(state.view.rules, ships[selected], index >= 0 ? pivot : undefined);
  const others = ships.filter((other) => other !== ships[selected]);
  if (ship) replaceSelected(state, nudgedClear(state.view.rules, ship, others));
  else
    setPlacing(state, { message: `The ${ships[selected].name} is too long to lie the other way.` });
}

/** @type {Change<[Cell]>} */
export function tapCell(state, cell) {
  const { ships, selected, chosen } = state.placing;
  // The ship that a double tap has just moved here must not be turned by it too.
  if (!ships.length || isSecondClick(state, cell)) return;
  const index = shipAt(state, cell);
  setPlacing(state, { lifted: null, chosen: true });
  if (index < 0) {
    noteClick(state, cell);
    return moveSelected(state, cell);
  }
  if (index === selected && chosen) return rotateShip(state, cell);
  const message = `${ships[index].name}: tap its new place, or tap again to rotate.`;
  setPlacing(state, { selected: index, message });
}

/** @type {Change<[number, Cell]>} */
export function dragShip(state, index, to) {
  setPlacing(state, { selected: index, lifted: null, chosen: true });
  moveSelected(state, to);
}

/** @type {Change<[Cell]>} */
export function liftOrDrop(state, cell) {
  const { ships, lifted } = state.placing;
  const index = shipAt(state, cell);
  if (lifted) return setPlacing(state, { lifted: null, message: `${lifted.name} put down.` });
  if (index < 0) return moveSelected(state, cell);
  const message = `${ships[index].name} lifted. Arrows move it, Enter puts it down.`;
  setPlacing(state, { selected: index, lifted: ships[index], message });
}

/** @type {Change<[Cell]>} */
export function stepShip(state, by) {
  moveSelected(state, offset(state.placing.ships[state.placing.selected].cells[0], by));
}

/** @type {Change<[PlacedShip]>} */
export function putBack(state, lifted) {
  replaceSelected(state, lifted);
  liftOrDrop(state, lifted.cells[0]);
}

/** @type {Change} */
export function sendFleet(state) {
  const { ships } = state.placing;
  const legal = ships.length && !placementErrors(state.view.rules, ships).some(Boolean);
  if (legal && isPlacing(state))
    send(state, { type: "place", ships: fleetOf(state.view.rules, ships) });
}

/** @type {Change} A player who is still arranging when time is nearly up plays with what they have. */
export function sendFleetInTime(state) {
  const late = isPlacing(state) && (secondsLeft(state) ?? Infinity) <= SEND_AT_SECONDS;
  if (late && !state.hidden && !state.outbox.length) sendFleet(state);
}

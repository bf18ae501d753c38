// A game screen's state, driven as the session drives it, with a clock that the test moves.

import "./english.js";
import { receiveDone } from "../../src/seabattle/web/game/state/outbox.js";
import {
  createState,
  nextStepAt,
  receiveView,
  step,
} from "../../src/seabattle/web/game/state/state.js";
import { shotsInMessage } from "../../src/seabattle/web/lib/notation.js";

const RULES = {
  name: "Test",
  rows: 10,
  columns: 10,
  first_row: 1,
  touching: true,
  shots: "one",
  repeats: "refused",
  placement: "chosen",
  ships: [
    { name: "Cruiser", length: 3 },
    { name: "Destroyer", length: 2 },
  ],
};
const INFO = { limits: { message: 20 }, caller: "direct" };

export const FLEET = [
  { cell: [0, 0], down: false },
  { cell: [4, 4], down: true },
];
export const NORTH = { name: "North", placed: true, seal: "a", present: true };
export const SOUTH = { name: "South", placed: true, seal: "b", present: true };
export const COMPUTER = { ...SOUTH, level: "captain" };

export const at = (name) => shotsInMessage(RULES, name)[0];
export const cells = (names) => names.split(" ").map(at);
export const turn = (number, seat, shots = 1) => ({ number, seat, shots });
export const shot = (turn, seat, name, result = "miss") => ({
  type: "shot",
  turn,
  seat,
  cell: at(name),
  result,
});

/** A battle on seat 0's first turn, but for `fields` of the view and its `rules`. */
export function openGame({ rules, ...fields } = {}, saved = {}) {
  let view = {
    game: "K7M2Q9XD",
    you: 0,
    rules: { ...RULES, ...rules },
    phase: "battle",
    players: [NORTH, SOUTH],
    fleet: FLEET,
    turn: turn(1, 0),
    from: 0,
    log: [],
    outcome: null,
    next: null,
    series: [0, 0],
    hurry: true,
    ...fields,
  };
  const state = createState(view, INFO, saved);
  /** What was written to the socket. */
  const sent = [];
  let now = 10_000;

  function update(change, ...args) {
    const before = step(state, now, () => change(state, ...args));
    const id = state.inFlight;
    if (id && id !== before.inFlight) sent.push({ ...state.outbox[0].command, id });
    // The effects compare two shallow copies, so an edit in place would be missed.
    for (const value of Object.values(state)) Object.freeze(value);
  }

  /** A view in which `fields` have changed, and whose log has grown by `entries`. */
  function receive(fields = {}, ...entries) {
    view = { ...view, ...fields, from: state.view.log.length, log: entries };
    update(receiveView, view);
  }

  /** Lets time pass, with a step whenever the state asks for one. */
  function wait(ms) {
    const end = now + ms;
    while (nextStepAt(state) <= end) {
      now = nextStepAt(state);
      update(() => {});
    }
    now = end;
  }

  update(receiveView, view);
  return {
    state,
    sent,
    update,
    receive,
    wait,
    done: () => update(receiveDone, sent.at(-1).id),
    commands: () => sent.map(({ id, ...command }) => command),
    notes: () => state.notes.map(({ text }) => text),
  };
}

// Turns clicks and typed cells into shots. A bad one is explained, and costs nothing.

import { seaPicture } from "../../board/picture.js";
import { cellKey, cellName, includesCell, sameCell } from "../../lib/cells.js";
import { counted, percent } from "../../lib/words.js";
import { isYourTurn, nearSeat, opponentOf, shotsBy } from "../view.js";
import { isSecondClick, noteClick } from "./clicks.js";
import { addNotice } from "./notes.js";
import { pendingCommands, send } from "./outbox.js";
import { showAll } from "./pacing.js";

/** @typedef {{cells: Cell[], autoFire: boolean}} Targets As clicked or typed. */
/** @typedef {{targets: Targets, name: string, why: "repeat" | "empty", turn: number}} Doubt */

/** @type {Selector<Cell[]>} This turn's shots, if they await their answers. */
const firedCells = (state) =>
  pendingCommands(state).flatMap((sent) =>
    sent.type === "fire" && sent.turn === state.view.turn?.number ? sent.cells : [],
  );

/** @type {Selector<Cell[]>} Every cell that shows a gunsight. */
export const sightedCells = (state) =>
  [state.aimed, firedCells(state), ...state.queued.map(({ cells }) => cells)].flat();

/**
 * A click, a tap or a key on a cell. A `small` cell takes two: one aims and one fires.
 * @type {Change<[Cell, boolean]>}
 */
export function pickCell(state, cell, small) {
  const { view, aimed } = state;
  if (view.you === null || view.outcome) return;
  const salvo = view.rules.shots === "salvo";
  const again = includesCell(aimed, cell);
  const doubled = isSecondClick(state, cell);
  const aims = small && !salvo && !again;
  if (doubled || !aims) noteClick(state, cell);
  if (doubled) return;
  if (salvo && again) state.aimed = aimed.filter((other) => !sameCell(other, cell));
  else queueTargets(state, { cells: [cell], autoFire: !salvo && !aims });
}

/** @type {Change<[Targets]>} */
export function queueTargets(state, targets) {
  state.queued = [...state.queued, targets];
  showAll(state);
}

/** @type {Change<[Hint, number?]>} `turn` is when it was asked for. */
export function receiveHint(state, { cells, chances }, turn) {
  if (turn !== state.view.turn?.number) return;
  const advice = cells.map(
    (cell, i) => `${cellName(state.view.rules, cell)} (${percent(chances[i])} to hit)`,
  );
  addNotice(state, `Hint: try ${advice.join(", ")}.`);
  state.aimed = cells;
}

/** @type {Change} */
export function fire(state) {
  const { view, aimed } = state;
  if (!view.turn || !isYourTurn(view) || firedCells(state).length) return;
  const missing = view.turn.shots - aimed.length;
  if (missing) return addNotice(state, `Pick ${counted(missing, "more target")} first.`);
  state.aimed = [];
  send(state, { type: "fire", turn: view.turn.number, cells: aimed });
}

/** @type {Change<[boolean]>} */
export function answerDoubt(state, sure) {
  const { doubt, view } = state;
  state.doubt = null;
  if (sure && doubt && doubt.turn === view.turn?.number) aim(state, doubt.targets);
}

/** @type {Change} Takes up the queued targets, as far as the game allows. */
export function runQueue(state) {
  const { view } = state;
  const computersTurn = view.turn && !isYourTurn(view) && opponentOf(view)?.level;
  while (state.queued.length && !state.doubt && !computersTurn && !firedCells(state).length) {
    const [next, ...later] = state.queued;
    state.queued = later;
    checkAndAim(state, next);
  }
  // Impatient clicks on a dead connection must not turn into a volley when it returns.
  if (state.queued.length && !state.doubt && !state.online) {
    state.queued = [];
    addNotice(state, "Not fired: the page is waiting for the server.");
  }
}

/** @type {Change<[Targets]>} */
function checkAndAim(state, targets) {
  const { view } = state;
  const { rules, turn } = view;
  const { cells } = targets;
  const tried = shotsBy(view.log, nearSeat(view));
  const repeat = cells.find((cell) => tried.some((shot) => sameCell(shot.cell, cell)));
  if (!turn || !isYourTurn(view)) {
    state.queued = [];
    const tooEarly = "The battle begins when both fleets are placed.";
    addNotice(state, turn ? "It is not your turn." : tooEarly);
  } else if (cells.length > turn.shots) {
    addNotice(state, `This turn takes ${counted(turn.shots, "shot")}, not ${cells.length}.`);
  } else if (repeat && rules.repeats === "refused") {
    addNotice(state, `You have already shot at ${cellName(rules, repeat)}.`);
  } else {
    const doubt = doubtAbout(state, cells, tried);
    if (doubt) state.doubt = { ...doubt, targets, turn: turn.number };
    else aim(state, targets);
  }
}

/**
 * The first of `cells` that the page itself shows can't be a hit. Those aimed at were confirmed.
 * @type {(state: State, cells: Cell[], tried: Shot[]) => Pick<Doubt, "name" | "why"> | undefined}
 */
function doubtAbout({ view: { rules }, aimed }, cells, tried) {
  const { marks } = seaPicture(rules, tried);
  const mark = marks.find(({ cell }) => includesCell(cells, cell) && !includesCell(aimed, cell));
  const why = mark?.kind === "clear" ? "empty" : "repeat";
  return mark && { name: cellName(rules, mark.cell), why };
}

/** @type {Change<[Targets]>} */
function aim(state, { cells, autoFire }) {
  const due = state.view.turn?.shots ?? 0;
  const together = distinct([...state.aimed, ...cells]);
  if (together.length <= due) state.aimed = together;
  // Too many typed cells start afresh. One click too many moves the last gunsight.
  else state.aimed = autoFire ? distinct(cells) : [...state.aimed.slice(0, -1), ...cells];
  if (autoFire && state.aimed.length === due) fire(state);
}

/** @type {(cells: Cell[]) => Cell[]} */
const distinct = (cells) => [...new Map(cells.map((cell) => [cellKey(cell), cell])).values()];

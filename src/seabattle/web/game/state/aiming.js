// Turns clicks and typed cells into shots. A bad one is explained, and costs nothing.

import { seaPicture } from "../../board/picture.js";
import { cellKey, cellName, includesCell, isIsland, sameCell } from "../../lib/cells.js";
import { t } from "../../lib/language.js";
import { percent } from "../../lib/words.js";
import { isSalvo, isYourTurn, movesBy, nearSeat, opponentOf, shotsBy } from "../view.js";
import { reach, reachInWords } from "../weapons.js";
import { arm, disarm, islandInWords, notNow, whyUnusable } from "./arming.js";
import { isSecondClick, noteClick } from "./clicks.js";
import { addNotice } from "./notes.js";
import { pendingCommands, send } from "./outbox.js";
import { showAll } from "./pacing.js";

/** @typedef {{cells: Cell[], autoFire: boolean, weapon?: Weapon}} Targets As clicked or typed. */
/** @typedef {{targets: Targets, name: string, why: "repeat" | "wreck" | "radar" | "reach", turn: number}} Doubt */

/** @type {Selector<Cell[]>} This turn's shots, if they await their answers. */
const firedCells = (state) =>
  pendingCommands(state).flatMap((sent) =>
    sent.type === "fire" && sent.turn === state.view.turn?.number ? sent.cells : [],
  );

/** @type {Selector<Cell[]>} Every cell that shows a gunsight. */
export const sightedCells = (state) =>
  [pickedCells(state), firedCells(state), ...state.queued.map(({ cells }) => cells)].flat();

/** @type {Selector<Cell[]>} What the Fire button would shoot at. */
export const pickedCells = ({ armed, aimed }) => (armed ? (armed.aim ? [armed.aim] : []) : aimed);

/** @type {Selector<boolean>} Whether a shot can be sent now, or as soon as the computer replies. */
const mayFire = ({ view }) => isYourTurn(view) || Boolean(view.turn && opponentOf(view)?.level);

/**
 * A click, a tap or a key on a cell. A `small` cell takes two: one aims and one fires.
 * @type {Change<[Cell, boolean]>}
 */
export function pickCell(state, cell, small) {
  const { view, aimed } = state;
  if (view.you === null || view.outcome) return;
  if (state.armed) return pickForWeapon(state, state.armed, cell, small);
  const salvo = isSalvo(view.rules);
  const again = includesCell(aimed, cell);
  const doubled = isSecondClick(state, cell);
  const aims = small && !salvo && !again;
  if (doubled || !aims) noteClick(state, cell);
  if (doubled) return;
  if (salvo && again) state.aimed = aimed.filter((other) => !sameCell(other, cell));
  else queueTargets(state, { cells: [cell], autoFire: !salvo && !aims });
}

/**
 * Where a pick only aims, a double one does too: a weapon is never spent with its reach unseen.
 * @type {Change<[import("./arming.js").Armed, Cell, boolean]>}
 */
function pickForWeapon(state, { weapon, aim }, cell, aimsFirst) {
  const doubled = isSecondClick(state, cell);
  noteClick(state, cell);
  if (doubled) return;
  if (aimsFirst && !(aim && sameCell(aim, cell))) arm(state, weapon, cell);
  else fireWeapon(state, weapon, cell);
}

/** @type {Change<[Weapon, Cell]>} It stays armed if it can't be fired. */
export function fireWeapon(state, weapon, cell) {
  const problem = mayFire(state) ? whyUnusable(state, weapon, cell) : notNow(state.view);
  if (problem) return addNotice(state, problem);
  disarm(state);
  queueTargets(state, { cells: [cell], autoFire: true, weapon });
}

/** @type {Change<[Targets]>} */
export function queueTargets(state, targets) {
  state.queued = [...state.queued, targets];
  showAll(state);
}

/** @type {Change<[Hint, number?]>} `turn` is when it was asked for. */
export function receiveHint(state, { cells, chances, weapon }, turn) {
  if (turn !== state.view.turn?.number) return;
  disarm(state);
  if (weapon) {
    const where = reachInWords(state.view.rules, { weapon, aim: cells[0] });
    addNotice(state, t(`hint.${weapon}`, { cells: where }));
    return arm(state, weapon, cells[0]);
  }
  const advice = cells.map((cell, i) =>
    t("notice.hint_cell", { cell: cellName(state.view.rules, cell), chance: percent(chances[i]) }),
  );
  addNotice(state, t("notice.hint", { cells: advice }));
  state.aimed = cells;
}

/** @type {Change} The Fire button. */
export function fire(state) {
  const { armed } = state;
  if (!armed) fireAimed(state);
  else if (armed.aim) fireWeapon(state, armed.weapon, armed.aim);
  else addNotice(state, t("notice.aim_first", { weapon: armed.weapon }));
}

/** @type {Change} */
function fireAimed(state) {
  const { view, aimed } = state;
  if (!view.turn || !isYourTurn(view) || firedCells(state).length) return;
  const missing = view.turn.shots - aimed.length;
  if (missing) return addNotice(state, t("notice.pick_more", { count: missing }));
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
    addNotice(state, t("notice.offline"));
  }
}

/** @type {Change<[Targets]>} */
function checkAndAim(state, targets) {
  const { view } = state;
  const { rules, turn } = view;
  const { cells, weapon } = targets;
  const island = cells.find((cell) => isIsland(rules, cell));
  const tried = shotsBy(view.log, nearSeat(view));
  const repeat = cells.find((cell) => tried.some((shot) => sameCell(shot.cell, cell)));
  if (!turn || !isYourTurn(view)) {
    state.queued = [];
    addNotice(state, notNow(view));
  } else if (weapon) {
    // The shots that were queued before it may have taken its reach.
    const problem = whyUnusable({ ...state, queued: [] }, weapon, cells[0]);
    const use = { weapon, aim: cells[0] };
    if (problem) addNotice(state, problem);
    else if (reachesOnlyClearWater(view, use))
      state.doubt = { name: reachInWords(rules, use), why: "reach", targets, turn: turn.number };
    else aim(state, targets);
  } else if (island) {
    addNotice(state, islandInWords(rules, island));
  } else if (cells.length > turn.shots) {
    addNotice(state, t("notice.too_many", { due: turn.shots, count: cells.length }));
  } else if (repeat && rules.repeats === "refused") {
    addNotice(state, t("notice.already_shot", { cell: cellName(rules, repeat) }));
  } else {
    const doubt = doubtAbout(state, cells);
    if (doubt) state.doubt = { ...doubt, targets, turn: turn.number };
    else aim(state, targets);
  }
}

/** @type {(view: View, use: import("../weapons.js").Use) => boolean} */
function reachesOnlyClearWater(view, use) {
  const { marks } = seaPicture(view.rules, movesBy(view.log, nearSeat(view)));
  const marked = marks.map(({ cell }) => cell);
  return reach(view.rules, use).every((cell) => includesCell(marked, cell));
}

/**
 * The first of `cells` that the page itself shows can't be a hit. Those aimed at were confirmed.
 * @type {(state: State, cells: Cell[]) => Pick<Doubt, "name" | "why"> | undefined}
 */
function doubtAbout({ view, aimed }, cells) {
  const { rules, log } = view;
  const { marks } = seaPicture(rules, movesBy(log, nearSeat(view)));
  const mark = marks.find(({ cell }) => includesCell(cells, cell) && !includesCell(aimed, cell));
  const why = mark?.by ?? "repeat";
  return mark && { name: cellName(rules, mark.cell), why };
}

/** @type {Change<[Targets]>} */
function aim(state, { cells, autoFire, weapon }) {
  const turn = state.view.turn?.number ?? 0;
  if (weapon) return send(state, { type: "fire", turn, cells, weapon });
  const due = state.view.turn?.shots ?? 0;
  const together = distinct([...state.aimed, ...cells]);
  if (together.length <= due) state.aimed = together;
  // Too many typed cells start afresh. One click too many moves the last gunsight.
  else state.aimed = autoFire ? distinct(cells) : [...state.aimed.slice(0, -1), ...cells];
  if (autoFire && state.aimed.length === due) fireAimed(state);
}

/** @type {(cells: Cell[]) => Cell[]} */
const distinct = (cells) => [...new Map(cells.map((cell) => [cellKey(cell), cell])).values()];

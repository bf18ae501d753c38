// Checks that each turn took the course that the rules give it. The answers are taken as they are:
// `seals.js` checks those.

import { cellKey, isIsland, onGrid, sameCell } from "../lib/cells.js";
import { weaponsOf } from "../lib/words.js";
import { isBackfire, isMove, shotsBy } from "./view.js";
import { untriedReach, useOf, usesLeft } from "./weapons.js";

/**
 * Whether `seat`'s weapons shot what they reach, and every mine that it shot backfired when due.
 * @type {(view: View, seat: number) => boolean}
 */
export function turnsAreTrue({ rules, log, outcome }, seat) {
  const moves = log.filter(isMove);
  const last = outcome?.reason === "sunk" ? moves.at(-1) : undefined;
  const shotAtHome = new Set();
  return (
    weaponsOf(rules).every((weapon) => usesLeft(rules, log, seat, weapon) >= 0) &&
    moves.every((move, index) => {
      const [previous, next] = [moves[index - 1], moves[index + 1]];
      if (move.seat !== seat) {
        if (move.type === "shot") shotAtHome.add(cellKey(move.cell));
        return !isBackfire(move) || (setsOffMine(previous) && answers(move, previous));
      }
      if (!onGrid(rules, move.cell) || isIsland(rules, move.cell)) return false;
      if (isBackfire(move)) return true; // judged with the other seat's turn
      const due = setsOffMine(move) && !shotAtHome.has(cellKey(move.cell));
      if (due !== isBackfire(next)) return false;
      if (previous?.turn === move.turn || !useOf(move)) return true;
      const turn = moves.slice(index).filter((other) => other.turn === move.turn);
      return useIsTrue(rules, moves.slice(0, index), turn, turn.at(-1) === last);
    })
  );
}

/** @type {(move: Move | undefined) => boolean} */
const setsOffMine = (move) => move?.type === "shot" && move.result === "mine" && !move.backfire;

/** @type {(backfire: Move, mine: Move) => boolean} */
const answers = (backfire, mine) =>
  backfire.seat !== mine.seat && backfire.turn === mine.turn && sameCell(backfire.cell, mine.cell);

/** @type {(rules: Rules, earlier: Move[], turn: Move[], endsGame: boolean) => boolean} */
function useIsTrue(rules, earlier, turn, endsGame) {
  const [first, use] = [turn[0], useOf(turn[0])];
  if (!use || !rules.weapons?.[use.weapon]) return false;
  const untried = untriedReach(rules, earlier, first.seat, use);
  if (first.type !== "shot")
    return turn.length === 1 && (first.type === "radar" || !untried.length);
  const shots = shotsBy(turn, first.seat);
  const stop = use.weapon === "torpedo" ? shots.findIndex(({ result }) => result !== "miss") : -1;
  const due = untried.slice(0, stop >= 0 ? stop + 1 : endsGame ? shots.length : undefined);
  return (
    use.weapon !== "radar" &&
    String(shots.map(({ cell }) => cell)) === String(due) &&
    shots.every((shot) => JSON.stringify(useOf(shot)) === JSON.stringify(use))
  );
}

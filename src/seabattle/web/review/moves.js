// The steps of a review: a shot, or a weapon's use with all its shots.

import { isHit } from "../game/view.js";
import { cellName, rowLabel } from "../lib/cells.js";
import { counted, weaponsOf } from "../lib/words.js";

/** @type {(rules: Rules) => "move" | "shot"} What a step is called. */
export const stepNoun = (rules) => (weaponsOf(rules).length ? "move" : "shot");

/**
 * A backfire in the middle of a weapon's shots comes after them all.
 * @param {GradedShot[]} shots
 * @returns {Step[]}
 */
export function stepsOf(shots) {
  /** @type {Step[]} */
  const steps = [];
  /** @type {GradedShot[]} */
  let latestUse = [];
  shots.forEach((shot, index) => {
    if (shot.weapon && !shot.use) latestUse.push(shot);
    else steps.push({ ...shot, index, shots: [shot] });
    if (shot.use) latestUse = steps[steps.length - 1].shots;
  });
  return steps;
}

/** @type {(shot: GradedShot) => Move} As a game's log has it. */
export function asMove(shot) {
  const type = shot.result === "radar" || shot.result === "dud" ? shot.result : "shot";
  return /** @type {Move} */ ({ ...shot, type });
}

/**
 * What was done, such as "at B7" or "bomb at C3".
 * @type {(rules: Rules, step: Step) => string}
 */
export function deedInWords(rules, { at, weapon, aim, backfire }) {
  if (backfire) return `backfire at ${at}`;
  if (!weapon || !aim) return `at ${at}`;
  if (weapon === "torpedo") return `torpedo along row ${rowLabel(rules, aim[0])}`;
  return `${weapon} at ${cellName(rules, aim)}`;
}

/** @param {Step} step */
export function answerInWords({ result, ship, clue, count, use, shots }) {
  if (result === "radar") return `count ${count}`;
  if (result === "dud") return "nothing to shoot";
  if (use)
    return `${counted(shots.filter(isHit).length, "hit")} in ${counted(shots.length, "shot")}`;
  if (result === "sunk") return `sank the ${ship}`;
  if (ship) return `hit the ${ship}`;
  return clue === undefined ? result : `miss, clue ${clue}`;
}

// The steps of a review: a shot, or a weapon's use with all its shots.

import { isHit } from "../game/view.js";
import { cellName, rowLabel } from "../lib/cells.js";
import { t } from "../lib/language.js";
import { shipName } from "../lib/names.js";
import { weaponsOf } from "../lib/words.js";
import { gradeInWords } from "./report.js";

/** @type {(rules: Rules) => "move" | "shot"} What a step is called. */
export const stepKind = (rules) => (weaponsOf(rules).length ? "move" : "shot");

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
 * What was done, and at which cell or along which row.
 * @type {(rules: Rules, step: GradedShot) => {deed: Weapon | "shot" | "backfire", at: string}}
 */
export function deedOf(rules, { at, weapon, aim, backfire }) {
  if (backfire) return { deed: "backfire", at };
  if (!weapon || !aim) return { deed: "shot", at };
  return {
    deed: weapon,
    at: weapon === "torpedo" ? rowLabel(rules, aim[0]) : cellName(rules, aim),
  };
}

/** @type {(rules: Rules, step: GradedShot) => string} As in "Mistake at B7". */
export function gradedDeed(rules, step) {
  const { deed, at } = deedOf(rules, step);
  return t("review.worst_deed", { deed, grade: gradeInWords(step), at });
}

/** @type {(rules: Rules, step: Step) => string} */
export function answerInWords(rules, { result, ship: name, clue, count, use, shots }) {
  if (result === "radar") return t("review.answer.radar", { count });
  if (result === "dud") return t("review.answer.dud");
  if (use)
    return t("review.answer.weapon", { hits: shots.filter(isHit).length, shots: shots.length });
  const ship = name && shipName(rules, name);
  if (result === "sunk") return t("review.answer.sunk", { ship });
  if (ship) return t("review.answer.named_hit", { ship });
  if (clue !== undefined) return t("review.answer.clue", { clue });
  return t(`review.answer.${result}`);
}

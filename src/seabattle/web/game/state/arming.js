// The weapon that the player has chosen, and where it points. `aiming.js` fires it.

import { cellName, isIsland } from "../../lib/cells.js";
import { t } from "../../lib/language.js";
import { weaponsOf } from "../../lib/words.js";
import { nearSeat } from "../view.js";
import { reach, untriedReach, usesLeft } from "../weapons.js";
import { addNotice } from "./notes.js";
import { pendingCommands } from "./outbox.js";

/** @import { Use } from "../weapons.js" */

/** @typedef {{weapon: Weapon, aim?: Cell}} Armed Fire would use it at `aim`. */

/** @type {(state: State, weapon: Weapon) => number} A use that is on its way counts as spent. */
export function yourUses(state, weapon) {
  const { view, queued } = state;
  const sent = pendingCommands(state).filter(
    (command) =>
      command.type === "fire" && command.weapon === weapon && command.turn === view.turn?.number,
  );
  const waiting = queued.filter((targets) => targets.weapon === weapon);
  return usesLeft(view.rules, view.log, nearSeat(view), weapon) - sent.length - waiting.length;
}

/** @type {(view: View) => string} */
export const notNow = ({ turn }) => (turn ? t("notice.not_your_turn") : t("notice.not_begun"));

/** @type {(grid: Grid, cell: Cell) => string} */
export const islandInWords = (grid, cell) => t("notice.island", { cell: cellName(grid, cell) });

/** @type {(state: State, weapon: Weapon, aim?: Cell) => string | null} */
export function whyUnusable(state, weapon, aim) {
  const { view } = state;
  const { rules, log } = view;
  if (!view.turn) return notNow(view);
  if (!weaponsOf(rules).includes(weapon)) return t("notice.no_weapon", { weapon });
  if (yourUses(state, weapon) < 1) return t(`spent.${weapon}`);
  if (!aim) return null;
  if (isIsland(rules, aim)) return islandInWords(rules, aim);
  if (!reach(rules, { weapon, aim }).length) return t("notice.blocked");
  if (untriedReach(rules, log, nearSeat(view), { weapon, aim }).length) return null;
  return t("notice.all_shot", { weapon });
}

/** @type {Change<[Weapon, Cell?]>} */
export function arm(state, weapon, aim) {
  const problem = whyUnusable(state, weapon, aim);
  if (problem) return addNotice(state, problem);
  state.armed = { weapon, aim };
  if (aim) state.pointed = null;
}

/** @type {Change} */
export function disarm(state) {
  state.armed = null;
  state.pointed = null;
}

/** @type {Change<[Weapon]>} */
export function toggleWeapon(state, weapon) {
  if (state.armed?.weapon === weapon) disarm(state);
  else arm(state, weapon);
}

/** @type {Change<[Cell | null]>} */
export function pointAt(state, cell) {
  state.pointed = cell;
}

/** @type {Change} Another tab may have spent the weapon. */
export function disarmIfSpent(state) {
  if (state.armed && whyUnusable(state, state.armed.weapon)) disarm(state);
}

/** @type {Selector<Use | null>} The use whose reach the grid shows. */
export function previewedUse({ armed, pointed }) {
  const aim = pointed ?? armed?.aim;
  return armed && aim ? { weapon: armed.weapon, aim } : null;
}

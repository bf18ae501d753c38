// Each side's weapons and their uses left. A player's own are buttons, which arm them.

import { button, h, setText } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/language.js";
import { shortName } from "../../lib/sentence.js";
import { ruleLines, usesInWords, weaponsOf } from "../../lib/words.js";
import { disarm, toggleWeapon, yourUses } from "../state/arming.js";
import { noteClick } from "../state/clicks.js";
import { shownLog, shownPhase } from "../state/pacing.js";
import { nameOf, nearSeat, sideOf } from "../view.js";
import { usesLeft } from "../weapons.js";

/** @import { Board } from "../../board/board.js" */

/**
 * @param {Readonly<State>} state
 * @param {Inputs} inputs
 * @param {Board} board The opponent's sea.
 * @param {AbortSignal} signal
 */
export function weaponBar(state, { update }, board, signal) {
  const { rules, you } = state.view;
  const near = nearSeat(state.view);
  const buttons = you === null ? [] : weaponsOf(rules).map(weaponButton);
  const stocks = (you === null ? [near, 1 - near] : [1 - near]).map((seat) => stock(state, seat));
  const element = h(
    "div.weapons",
    { role: "group", "aria-label": t("weapons.title") },
    ...[...buttons, ...stocks].map((part) => part.element),
  );

  /** @param {Weapon} weapon */
  function weaponButton(weapon) {
    const [name, count] = [t(`weapon.${weapon}`), h("b")];
    const look = { class: "button weapon", title: ruleLines(rules)[weapon] };
    const element = button([icon(weapon), h("span", name), " ", count], onclick, look);

    /** @param {MouseEvent} event */
    function onclick({ detail }) {
      update(toggleWeapon, weapon);
      if (detail || state.armed?.weapon !== weapon) return;
      // The keyboard goes on to the grid, where a second Enter must not fire at once.
      board.focus();
      update(noteClick, board.cursor);
    }

    function render() {
      const uses = yourUses(state, weapon);
      setText(count, String(uses));
      element.setAttribute("aria-label", t("weapons.left", { name, count: uses }));
      element.setAttribute("aria-pressed", String(state.armed?.weapon === weapon));
      element.setAttribute("aria-disabled", String(!uses));
      element.disabled = !state.view.turn;
    }

    return { element, render };
  }

  function render() {
    element.hidden = shownPhase(state) === "placing";
    if (!element.hidden) for (const part of [...buttons, ...stocks]) part.render();
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown({ key }) {
    if (key === "Escape" && state.armed && !document.querySelector("dialog[open]")) update(disarm);
  }

  addEventListener("keydown", onKeyDown, { signal });
  return { element, render };
}

/**
 * @param {Readonly<State>} state
 * @param {number} seat
 */
function stock(state, seat) {
  const { rules } = state.view;
  const weapons = weaponsOf(rules);
  const owner = h("span.stock-owner");
  const counts = weapons.map(() => h("b"));
  const items = weapons.map((weapon, i) => h("span", icon(weapon), counts[i]));
  const element = h(
    `p.stock.${sideOf(state.view, seat)}`,
    { role: "img" },
    owner,
    h("span.stock-uses", ...items),
  );

  function render() {
    const [name, log] = [nameOf(state.view, seat), shownLog(state)];
    const uses = weapons.map((weapon) => usesLeft(rules, log, seat, weapon));
    const words = weapons.map((weapon, i) => usesInWords(weapon, uses[i]));
    const label = t("weapons.stock", { name, uses: words });
    if (label === element.title) return;
    element.title = label;
    element.setAttribute("aria-label", label);
    owner.replaceChildren(shortName(name));
    uses.forEach((left, i) => {
      setText(counts[i], String(left));
      items[i].classList.toggle("spent", !left);
    });
  }

  return { element, render };
}

// The fleet: a row for each kind of ship.

import { shipArt } from "../board/ship-art.js";
import { button, fill, h, selectOnEntry, setVars } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { shipName, UNNAMED_SHIP } from "./draft.js";
import { captioned, numberField } from "./number-field.js";

/** @import { Kind } from "./draft.js" */

/** @type {[string, number][]} */
const NEW_SHIPS = [
  ["Frigate", 3],
  ["Corvette", 2],
  ["Dinghy", 1],
  ["Dreadnought", 4],
  ["Minesweeper", 2],
  ["Gunboat", 1],
];

/**
 * Edits `kinds` in place.
 * @param {Kind[]} kinds
 * @param {ServerInfo["limits"]} limits
 * @param {() => void} onChange
 * @param {(what: string, change: () => void) => void} undoably Makes a change that loses work.
 */
export function fleetEditor(kinds, limits, onChange, undoably) {
  const list = h("ul.hr-fleet", ...kinds.map(rowFor));
  const adder = button([icon("plus"), "Add a ship"], add, "button hr-add");

  /** @param {Kind} kind */
  function rowFor(kind) {
    const row = shipRow(kind, limits, onChange, () => {
      const neighbour = row.nextElementSibling ?? row.previousElementSibling;
      undoably(`Removed ${shipName(kind)}.`, () => kinds.splice(kinds.indexOf(kind), 1));
      row.remove();
      // The last kind has no such button, since a fleet needs a ship.
      const next = kinds.length > 1 ? neighbour?.querySelector(".hr-remove") : adder;
      /** @type {HTMLElement} */ (next).focus();
    });
    return row;
  }

  function add() {
    const unused = NEW_SHIPS.find(([name]) => kinds.every((kind) => kind.name !== name));
    const [name, length] = unused ?? [`${UNNAMED_SHIP} ${kinds.length + 1}`, 2];
    const kind = { name, length, count: 1, letter: "" };
    kinds.push(kind);
    const row = list.appendChild(rowFor(kind));
    onChange();
    row.querySelector("input")?.select();
    row.querySelector("input")?.focus();
  }

  const note = h("p.hr-caption", "A letter marks its ship in a terminal.");
  return [list, h("div.hr-slipway", adder, note)];
}

/**
 * @param {Kind} kind
 * @param {ServerInfo["limits"]} limits
 * @param {() => void} onChange
 * @param {() => void} onRemove
 */
function shipRow(kind, limits, onChange, onRemove) {
  /** @param {Partial<Kind>} change */
  function edit(change) {
    Object.assign(kind, change);
    refresh();
    onChange();
  }

  const plain = { class: "field", autocomplete: "off", spellcheck: "false" };
  const name = h("input", {
    ...plain,
    value: kind.name,
    placeholder: UNNAMED_SHIP,
    maxlength: limits.name,
    "aria-label": "Ship's name",
    oninput: (event) => edit({ name: event.target.value }),
  });
  const letter = h("input", {
    ...plain,
    value: kind.letter,
    placeholder: "any",
    oninput: () => {
      letter.value = [...letter.value.trim()].at(-1) ?? "";
      edit({ letter: letter.value });
    },
  });
  selectOnEntry(letter);
  const length = numberField(kind.length, limits.side, (length) => edit({ length }));
  const count = numberField(kind.count, limits.ships, (count) => edit({ count }));
  const remove = iconButton("close", "Remove", onRemove);
  remove.classList.add("hr-remove");
  const hull = h("div");

  function refresh() {
    const called = shipName(kind);
    length.name(`${called}, length`);
    count.name(`${called}, how many`);
    letter.setAttribute("aria-label", `${called}, letter in a terminal`);
    remove.setAttribute("aria-label", `Remove ${called}`);
    const drawn = { name: called, length: Math.max(1, Math.min(limits.side, kind.length)) };
    fill(setVars(hull, { length: drawn.length }), shipArt(drawn));
  }

  refresh();
  return h(
    "li.hr-ship",
    h("div.hr-berth", { "aria-hidden": "true" }, hull),
    captioned("Name", name),
    captioned("Length", length.element),
    captioned("Count", count.element),
    captioned("Letter", letter),
    remove,
  );
}

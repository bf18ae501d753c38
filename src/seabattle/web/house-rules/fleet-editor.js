// The fleet: a row for each kind of ship.

import { button, fill, h, selectOnEntry, setText } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { berth } from "./berth.js";
import { shipName } from "./draft.js";
import { captioned, numberField } from "./number-field.js";
import { problemLine, shipTopic } from "./problems.js";
import { openShapeDialog } from "./shape-dialog.js";

/** @import { Kind } from "./draft.js" */

/** @type {() => [name: string, length: number][]} */
const newShips = () => [
  [t("ship.Frigate"), 3],
  [t("editor.new_ship.corvette"), 2],
  [t("editor.new_ship.dinghy"), 1],
  [t("editor.new_ship.dreadnought"), 4],
  [t("editor.new_ship.minesweeper"), 2],
  [t("editor.new_ship.gunboat"), 1],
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
  const adder = button([icon("plus"), t("editor.add_ship")], add, "button hr-add");

  /** @param {Kind} kind */
  function rowFor(kind) {
    const row = shipRow(kind, limits, onChange, undoably, () => {
      const neighbour = row.nextElementSibling ?? row.previousElementSibling;
      undoably(t("editor.removed", { ship: shipName(kind) }), () =>
        kinds.splice(kinds.indexOf(kind), 1),
      );
      row.remove();
      // The last kind has no such button, since a fleet needs a ship.
      const next = kinds.length > 1 ? neighbour?.querySelector(".hr-remove") : adder;
      /** @type {HTMLElement} */ (next).focus();
    });
    return row;
  }

  function add() {
    const unused = newShips().find(([name]) => kinds.every((kind) => kind.name !== name));
    const [name, length] = unused ?? [t("editor.numbered_ship", { number: kinds.length + 1 }), 2];
    const kind = { name, length, count: 1, letter: "" };
    kinds.push(kind);
    const row = list.appendChild(rowFor(kind));
    onChange();
    row.querySelector("input")?.select();
    row.querySelector("input")?.focus();
  }

  const note = h("p.hr-caption", t("editor.fleet_note"));
  return [list, h("div.hr-slipway", adder, note)];
}

/**
 * @param {Kind} kind
 * @param {ServerInfo["limits"]} limits
 * @param {() => void} onChange
 * @param {Parameters<typeof fleetEditor>[3]} undoably
 * @param {() => void} onRemove
 */
function shipRow(kind, limits, onChange, undoably, onRemove) {
  /** @param {Partial<Kind>} change */
  function edit(change) {
    Object.assign(kind, change);
    refresh();
    onChange();
  }

  function draw() {
    const before = { length: kind.length, shape: kind.shape };
    const dialog = openShapeDialog(kind, limits.side, edit);
    onChange(); // so that the dialog is told what is wrong with the ship already
    dialog.addEventListener("close", () => {
      hull.focus(); // Safari gives a button no focus when it is clicked
      const after = { length: kind.length, shape: kind.shape };
      if (JSON.stringify(after) === JSON.stringify(before)) return;
      // The whole drawing is one change to undo.
      Object.assign(kind, before);
      undoably(t("editor.redrew", { ship: shipName(kind) }), () => Object.assign(kind, after));
    });
  }

  const plain = { class: "field", autocomplete: "off", spellcheck: "false" };
  const name = h("input", {
    ...plain,
    value: kind.name,
    placeholder: t("ship.Ship"),
    maxlength: limits.name,
    "aria-label": t("editor.ship_name"),
    oninput: (event) => edit({ name: event.target.value }),
  });
  const letter = h("input", {
    ...plain,
    value: kind.letter,
    placeholder: t("editor.any_letter"),
    oninput: () => {
      letter.value = [...letter.value.trim()].at(-1) ?? "";
      edit({ letter: letter.value });
    },
  });
  selectOnEntry(letter);
  const length = numberField(kind.length, [1, limits.side], (length) => edit({ length }));
  const count = numberField(kind.count, [1, limits.ships], (count) => edit({ count }));
  const remove = iconButton("close", t("editor.remove"), onRemove);
  remove.classList.add("hr-remove");
  const hull = button([], draw, { class: "button hr-draw", title: t("editor.draw_tip") });
  const cells = h("span.hr-cells");
  const problem = problemLine("");

  function refresh() {
    const called = shipName(kind);
    length.name(t("editor.length_of", { ship: called }));
    count.name(t("editor.count_of", { ship: called }));
    letter.setAttribute("aria-label", t("editor.letter_of", { ship: called }));
    remove.setAttribute("aria-label", t("editor.remove_ship", { ship: called }));
    hull.setAttribute("aria-label", t("editor.draw_ship", { ship: called }));
    problem.dataset.topic = shipTopic(called);
    length.show(kind.length);
    // A shape's length follows from its drawing.
    [length.element.hidden, cells.hidden] = [Boolean(kind.shape), !kind.shape];
    setText(cells, t("editor.cells", { count: kind.length }));
    const drawable = Math.max(1, Math.min(limits.side, kind.length));
    fill(hull, berth({ ...kind, name: called, length: drawable }), icon("pencil"));
  }

  refresh();
  return h(
    "li.hr-ship",
    hull,
    captioned(t("editor.name"), name, "name"),
    captioned(t("editor.length"), h("div", length.element, cells), "length"),
    captioned(t("editor.count"), count.element, "count"),
    captioned(t("editor.letter"), letter, "letter"),
    remove,
    problem,
  );
}

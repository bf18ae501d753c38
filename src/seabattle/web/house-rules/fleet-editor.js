// The fleet: a row for each kind of ship.

import { button, fill, h, selectOnEntry, setText } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { counted } from "../lib/words.js";
import { berth } from "./berth.js";
import { shipName, UNNAMED_SHIP } from "./draft.js";
import { captioned, numberField } from "./number-field.js";
import { problemLine, shipTopic } from "./problems.js";
import { openShapeDialog } from "./shape-dialog.js";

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
    const row = shipRow(kind, limits, onChange, undoably, () => {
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

  const note = h(
    "p.hr-caption",
    "Press a ship to draw its shape. A letter marks it in a terminal.",
  );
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
      undoably(`Redrew ${shipName(kind)}.`, () => Object.assign(kind, after));
    });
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
  const length = numberField(kind.length, [1, limits.side], (length) => edit({ length }));
  const count = numberField(kind.count, [1, limits.ships], (count) => edit({ count }));
  const remove = iconButton("close", "Remove", onRemove);
  remove.classList.add("hr-remove");
  const hull = button([], draw, { class: "button hr-draw", title: "Draw its shape" });
  const cells = h("span.hr-cells");
  const problem = problemLine("");

  function refresh() {
    const called = shipName(kind);
    length.name(`${called}, length`);
    count.name(`${called}, how many`);
    letter.setAttribute("aria-label", `${called}, letter in a terminal`);
    remove.setAttribute("aria-label", `Remove ${called}`);
    hull.setAttribute("aria-label", `Draw ${called}`);
    problem.dataset.topic = shipTopic(called);
    length.show(kind.length);
    // A shape's length follows from its drawing.
    [length.element.hidden, cells.hidden] = [Boolean(kind.shape), !kind.shape];
    setText(cells, counted(kind.length, "cell"));
    const drawable = Math.max(1, Math.min(limits.side, kind.length));
    fill(hull, berth({ ...kind, name: called, length: drawable }), icon("pencil"));
  }

  refresh();
  return h(
    "li.hr-ship",
    hull,
    captioned("Name", name, "name"),
    captioned("Length", h("div", length.element, cells), "length"),
    captioned("Count", count.element, "count"),
    captioned("Letter", letter, "letter"),
    remove,
    problem,
  );
}

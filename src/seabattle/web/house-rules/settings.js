// Every key of a draft as a control, in the order in which a game meets them.

import { h } from "../lib/dom.js";
import { UNNAMED_RULES } from "./draft.js";
import { fleetEditor } from "./fleet-editor.js";
import { captioned, numberField } from "./number-field.js";
import { FIRING, FIRST_ROW, levelChoice, PLACING, radioGroup } from "./radio-groups.js";

/** @import { Choice } from "./radio-groups.js" */
/** @import { Draft } from "./draft.js" */

/**
 * Sections that edit `draft` in place.
 * @param {Draft} draft
 * @param {ServerInfo} info
 * @param {() => void} onChange
 * @param {Parameters<typeof fleetEditor>[3]} undoably
 */
export function settings(draft, { limits, levels }, onChange, undoably) {
  /** @param {Choice} choice */
  const group = (choice) => radioGroup(choice, draft, onChange);

  /**
   * @param {"rows" | "columns"} key
   * @param {string} label
   */
  function side(key, label) {
    const control = numberField(draft[key], limits.side, (value) => {
      draft[key] = value;
      onChange();
    });
    control.name(label);
    return captioned(label, control.element);
  }

  const name = h("input.field", {
    value: draft.name,
    placeholder: UNNAMED_RULES,
    maxlength: limits.name,
    autocomplete: "off",
    oninput: () => {
      draft.name = name.value;
      onChange();
    },
  });
  const sides = [side("rows", "Rows"), side("columns", "Columns")];
  return [
    section("The sea", h("div.hr-sea", ...sides, group(FIRST_ROW))),
    section(
      "The fleet",
      ...fleetEditor(draft.ships, limits, onChange, undoably),
      ...PLACING.map(group),
    ),
    section("The battle", ...FIRING.map(group)),
    section(
      "Last touches",
      h("label.hr-title", "Name these rules", name),
      group(levelChoice(levels)),
    ),
  ];
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function section(title, ...children) {
  return h("div.hr-section", h("h3.eyebrow", title), ...children);
}

// Every key of a draft as a control, in the order in which a game meets them.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { WEAPONS } from "../lib/words.js";
import { alphabetFields } from "./alphabet.js";
import { keysOf } from "./draft.js";
import { fleetEditor } from "./fleet-editor.js";
import { captioned, numberField } from "./number-field.js";
import { problemLine } from "./problems.js";
import {
  answerChoices,
  labelChoices,
  levelChoice,
  placingChoices,
  radioGroup,
  shotsChoice,
} from "./radio-groups.js";

/** @import { Choice } from "./radio-groups.js" */
/** @import { Draft } from "./draft.js" */

const USUAL_SHOTS = 3;

/**
 * Sections that edit `draft` in place.
 * @param {Draft} draft
 * @param {ServerInfo} info
 * @param {() => void} onChange
 * @param {Parameters<typeof fleetEditor>[3]} undoably
 * @param {HTMLElement} islands The button that begins painting them.
 */
export function settings(draft, { limits, levels }, onChange, undoably, islands) {
  /** @param {Choice} choice */
  const group = (choice) => radioGroup(choice, draft, onChange);

  /**
   * @param {string} label
   * @param {number} value
   * @param {[least: number, most: number]} range
   * @param {(value: number) => void} set
   */
  function number(label, value, range, set) {
    const control = numberField(value, range, (value) => {
      set(value);
      onChange();
    });
    control.name(label);
    return captioned(label, control.element);
  }

  /** The number of shots shows only once "A fixed number" is chosen. */
  function turnLength() {
    let shots = typeof draft.shots === "number" ? draft.shots : USUAL_SHOTS;
    const count = explained(
      number(
        t("editor.shots_a_turn"),
        shots,
        [1, limits.ships],
        (value) => (draft.shots = shots = value),
      ),
      t("editor.shots_note"),
    );
    count.hidden = draft.shots !== shots;
    const cards = radioGroup(shotsChoice(shots), draft, () => {
      count.hidden = typeof draft.shots !== "number";
      if (!count.hidden) draft.shots = shots;
      onChange();
    });
    return [cards, count, problemLine("shots")];
  }

  function minesAndWeapons() {
    const mines = number(
      t("editor.mines"),
      draft.mines ?? 0,
      [0, limits.ships],
      (n) => (draft.mines = n),
    );
    const weapons = WEAPONS.map((weapon) => {
      const uses = number(
        t(`editor.uses.${weapon}`),
        draft.weapons?.[weapon] ?? 0,
        [0, limits.uses],
        (n) => {
          draft.weapons = { ...draft.weapons, [weapon]: n };
        },
      );
      return explained(uses, t(`rule.${weapon}`));
    });
    return [
      explained(mines, t("rule.backfire")),
      problemLine("mines"),
      ...weapons,
      problemLine("weapons"),
    ];
  }

  const name = h("input.field", {
    value: draft.name,
    placeholder: t("editor.unnamed"),
    maxlength: limits.name,
    autocomplete: "off",
    oninput: () => {
      draft.name = name.value;
      onChange();
    },
  });
  const used = keysOf(draft);
  return [
    section(
      t("editor.sea"),
      h(
        "div.hr-fields",
        number(t("editor.rows"), draft.rows, [1, limits.side], (value) => (draft.rows = value)),
        number(
          t("editor.columns"),
          draft.columns,
          [1, limits.side],
          (value) => (draft.columns = value),
        ),
        islands,
      ),
      problemLine("islands"),
      folded(
        t("editor.labels"),
        used.letters || used.lettered || draft.first_row !== 1,
        ...alphabetFields(draft, onChange),
        h("div.hr-fields", ...labelChoices().map(group)),
      ),
    ),
    section(
      t("editor.fleet"),
      ...fleetEditor(draft.ships, limits, onChange, undoably),
      ...placingChoices().map(group),
    ),
    section(
      t("editor.battle"),
      folded(t("editor.weapons"), used.mines || used.weapons, ...minesAndWeapons()),
      ...turnLength(),
      ...answerChoices().flatMap((choice) => [group(choice), problemLine(choice.key)]),
    ),
    section(
      t("editor.last_touches"),
      h("label.hr-title", t("editor.rules_name"), name),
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

/**
 * Settings that most games do without, and that are folded away unless these rules use them.
 * @type {(title: string, used: unknown, ...children: Child[]) => HTMLElement}
 */
const folded = (title, used, ...children) =>
  h("details.hr-folded", { open: Boolean(used) }, h("summary", title), h("div.stack", ...children));

/** @type {(control: HTMLElement, sentence: string) => HTMLElement} */
const explained = (control, sentence) => h("div.hr-explained", control, h("p.soft", sentence));

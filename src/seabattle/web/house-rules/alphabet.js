// The letters that name the cells: a ready alphabet, or the player's own.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { problemLine } from "./problems.js";

/** @import { Draft } from "./draft.js" */

const ALPHABETS = /** @type {const} */ ([
  ["latin", ""],
  ["russian", "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭЮЯ"], // without Ё and Й, as on paper grids
  ["greek", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"],
  ["kana", "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほ"],
]);

/**
 * Edits `draft` in place.
 * @param {Draft} draft
 * @param {() => void} onChange
 */
export function alphabetFields(draft, onChange) {
  const menu = h(
    "select.field",
    { onchange: choose },
    ...ALPHABETS.map(([name]) => h("option", t(`editor.alphabet.${name}`))),
    h("option", t("editor.own_alphabet")),
  );
  const field = h("input.field", {
    value: draft.letters,
    placeholder: "ABCDEFGHIJ…",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    oninput: () => {
      showName();
      edit();
    },
  });

  function showName() {
    const ready = ALPHABETS.findIndex(([, letters]) => letters === field.value);
    menu.selectedIndex = ready < 0 ? ALPHABETS.length : ready;
  }

  function choose() {
    field.value = ALPHABETS[menu.selectedIndex]?.[1] ?? "";
    edit();
  }

  function edit() {
    draft.letters = field.value;
    onChange();
  }

  showName();
  return [
    h(
      "div.hr-fields",
      h("label.hr-captioned", h("span.hr-caption", t("editor.alphabet")), menu),
      h("label.hr-captioned", h("span.hr-caption", t("editor.letters")), field),
    ),
    problemLine("letters"),
  ];
}

// The player's name: remembered, and filled in from the start.

import { h } from "./dom.js";
import { t } from "./language.js";
import { device } from "./storage.js";

/**
 * A made-up name.
 * @param {string} [taken]
 */
export function suggestedName(taken) {
  const names = t("name.suggestions").split(", ");
  const free = names.filter((name) => name !== taken);
  return free[Math.floor(Math.random() * free.length)];
}

/** The remembered name, unless it is a made-up one. */
export function typedName() {
  const name = device.get("name") ?? "";
  return t("name.suggestions").split(", ").includes(name) ? "" : name;
}

/**
 * @param {number} limit The most characters that a name may have.
 * @param {boolean} [visitor] For a second player at this browser, who has a name of their own.
 */
export function nameField(limit, visitor) {
  const remember = () => visitor || device.set("name", input.value);
  const usual = device.get("name");
  /** @type {HTMLInputElement} */
  const input = h("input.field", {
    value: (!visitor && usual) || suggestedName(usual),
    maxlength: limit,
    autocomplete: "nickname",
    spellcheck: "false",
    dir: "auto",
    oninput: remember,
  });
  remember();
  // Or the server would make up a name, in English.
  const value = () => input.value.trim() || suggestedName();
  return { value, element: h("label.name-field", h("span", t("name.yours")), input) };
}

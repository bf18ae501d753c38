// The player's name: remembered, and filled in from the start.

import { h } from "./dom.js";
import { device } from "./storage.js";

const ADJECTIVES = ["Bold", "Salty", "Swift", "Sly", "Steady", "Stormy", "Lucky", "Silent"];
const ANIMALS = ["Puffin", "Orca", "Walrus", "Marlin", "Petrel", "Otter", "Narwhal", "Gannet"];

/** @param {string[]} words */
function anyOf(words) {
  return words[Math.floor(Math.random() * words.length)];
}

/**
 * @param {number} limit The most characters that a name may have.
 * @param {boolean} [visitor] For a second player at this browser, who has a name of their own.
 */
export function nameField(limit, visitor) {
  const remember = () => visitor || device.set("name", input.value);
  const usual = device.get("name");
  const adjective = anyOf(ADJECTIVES.filter((word) => !String(usual).startsWith(word)));
  /** @type {HTMLInputElement} */
  const input = h("input.field", {
    value: (!visitor && usual) || `${adjective} ${anyOf(ANIMALS)}`,
    maxlength: limit,
    autocomplete: "nickname",
    spellcheck: "false",
    dir: "auto",
    oninput: remember,
  });
  remember();
  return { input, element: h("label.name-field", h("span", "Your name"), input) };
}

// The player's name: remembered, and filled in from the start.

import { h } from "./dom.js";
import { device } from "./storage.js";

const ADJECTIVES = ["Bold", "Salty", "Swift", "Sly", "Steady", "Stormy", "Lucky", "Silent"];
const ANIMALS = ["Puffin", "Orca", "Walrus", "Marlin", "Petrel", "Otter", "Narwhal", "Gannet"];

/** @param {string[]} words */
function anyOf(words) {
  return words[Math.floor(Math.random() * words.length)];
}

/** @param {number} limit The most characters that a name may have. */
export function nameField(limit) {
  const remember = () => device.set("name", input.value);
  /** @type {HTMLInputElement} */
  const input = h("input.field", {
    value: device.get("name") || `${anyOf(ADJECTIVES)} ${anyOf(ANIMALS)}`,
    maxlength: limit,
    autocomplete: "nickname",
    spellcheck: "false",
    dir: "auto",
    oninput: remember,
  });
  remember();
  return { input, element: h("label.name-field", h("span", "Your name"), input) };
}

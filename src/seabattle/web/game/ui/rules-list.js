// A game's rules, a sentence each.

import { h } from "../../lib/dom.js";
import { describeRules } from "../../lib/words.js";

/** @param {View} view */
export function rulesList({ rules, clock, hurry }) {
  const items = describeRules(rules, clock, hurry).map((sentence) => h("li", sentence));
  return h("ul.rules-list", ...items);
}

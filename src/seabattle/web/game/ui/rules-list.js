// A game's rules, a sentence each.

import { h } from "../../lib/dom.js";
import { describeRules } from "../../lib/words.js";

/** @param {View} view */
export function rulesList(view) {
  return h("ul.rules-list", ...describeRules(view).map((sentence) => h("li", sentence)));
}

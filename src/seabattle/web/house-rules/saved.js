// The player's own sets of rules. Each has a key of its own, so tabs never overwrite each other.

import { t } from "../lib/language.js";
import { rulesName } from "../lib/names.js";
import { device } from "../lib/storage.js";
import { draftOf, playAlike, playsLikePreset } from "./draft.js";

/** @typedef {{format: number, rules: Rules, made: number}} SavedRules */

/** @type {(rules: Rules) => number} Rules of the server's format 2 make a set of format 3. */
const formatOf = (rules) => (rules.format === 2 ? 3 : 2);

/** @param {string} name */
export const keyOf = (name) => `house-rules.${name.toLowerCase()}`;

/** @type {(info: ServerInfo) => Rules[]} Oldest first. */
export function savedRules(info) {
  const single = device.get("house-rules"); // format 1 kept one set
  if (single?.ships) {
    const saved = saveRules(single, null, info);
    if (device.get("rules") === "house") chooseRules(saved, info);
    device.remove("house-rules");
  }
  /** @type {SavedRules[]} */
  const sets = device.values("house-rules.").filter(({ rules }) => rules?.ships);
  return sets.sort((a, b) => a.made - b.made).map(({ rules }) => rules);
}

/**
 * Saves `rules`, under another name if theirs is taken by different ones.
 * @param {Rules} rules
 * @param {string | null} edited The name of the set that they may replace.
 * @param {ServerInfo} info
 * @returns {Rules} As saved, or the preset that they are.
 */
export function saveRules(rules, edited, { presets, limits }) {
  const preset = presets.find(({ name }) => name === rules.name.toLowerCase());
  const same = (/** @type {Rules} */ other) => playAlike(draftOf(other), draftOf(rules));
  if (preset && playsLikePreset(draftOf(rules), preset.rules)) return preset.rules;
  const stem = preset ? t("rules.edited", { name: rulesName(preset.name) }) : rules.name;
  for (let number = 1; ; number++) {
    const end = number > 1 ? ` ${number}` : "";
    const name = [...stem].slice(0, limits.name - end.length).join("") + end;
    /** @type {SavedRules | null} */
    const there = device.get(keyOf(name));
    if (there?.rules && !same(there.rules) && keyOf(name) !== keyOf(edited ?? "")) continue;
    const made = there?.made ?? Date.now();
    device.set(keyOf(name), { format: formatOf(rules), rules: { ...rules, name }, made });
    return { ...rules, name };
  }
}

/** @type {(rules: Rules, info: ServerInfo) => void} For the next game. */
export function chooseRules({ name }, { presets }) {
  device.set("rules", presets.some((preset) => preset.name === name) ? name : keyOf(name));
}

/** @param {string} name */
export const deleteRules = (name) => device.remove(keyOf(name));

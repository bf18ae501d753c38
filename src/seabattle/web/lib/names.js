// What presets, ships, levels and players are called. Only Seabattle's own names are translated:
// what a person typed is shown as it is.

import { has, t } from "./language.js";

export const EDITED = " (edited)"; // as the server and the saved seats mark a changed preset

/** @param {string} text */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(key: string, otherwise: string) => string} */
const translated = (key, otherwise) => (has(key) ? t(key) : otherwise);

/** @param {string} name Of a rule set. */
export const isPreset = (name) => has(`preset.${name.toLowerCase()}`);

/** @type {(name: string) => string} */
export function rulesName(name) {
  const stem = name.slice(0, -EDITED.length);
  if (name.endsWith(EDITED) && isPreset(stem)) return t("rules.edited", { name: rulesName(stem) });
  return translated(`preset.${name.toLowerCase()}`, capitalised(name));
}

/** @type {(preset: {name: string, summary: string}) => string} */
export const presetSummary = ({ name, summary }) => translated(`summary.${name}`, summary);

/** @type {(rules: {name?: string}, ship: string) => string} */
export const shipName = (rules, ship) =>
  isPreset(rules.name ?? "") ? translated(`ship.${ship}`, ship) : ship;

/** @type {(level: string) => string} */
export const levelName = (level) => translated(`level.${level}`, capitalised(level));

/** @type {(level: {name: string, summary: string}) => string} */
export const levelSummary = ({ name, summary }) => translated(`level_summary.${name}`, summary);

/** @type {(player: {level?: string, level_name?: string}) => string | undefined} */
export const levelOf = ({ level, level_name }) => level_name ?? level;

/** @type {(player: {name: string, level?: string, level_name?: string}) => string} */
export function playerName(player) {
  const level = levelOf(player);
  return level ? levelName(level) : player.name;
}

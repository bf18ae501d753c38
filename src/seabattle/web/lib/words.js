// Rule sets, counts and times in plain words.

import { alphabet } from "./cells.js";
import { locale, number, t } from "./language.js";
import { isPreset, rulesName, shipName } from "./names.js";
import { drawnOutline, isStraight } from "./shapes.js";

/** @param {number} seconds */
export function duration(seconds) {
  const [count, unit] = seconds % 60 ? [seconds, "second"] : [seconds / 60, "minute"];
  return number(count, { style: "unit", unit, unitDisplay: "long" });
}

/** @param {number} seconds */
export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * A fleet's kinds of ship, in their first order, each with its count.
 * @param {Ship[]} ships
 */
export function shipKinds(ships) {
  /** @type {Map<string, Ship & {count: number}>} */
  const kinds = new Map();
  for (const ship of ships) {
    const key = `${ship.length} ${ship.name}`;
    kinds.set(key, { ...ship, count: (kinds.get(key)?.count ?? 0) + 1 });
  }
  return [...kinds.values()];
}

/**
 * A rule set's size, as in "10×10, 5 ships".
 * @param {Rules} rules
 */
export function rulesInBrief({ rows, columns, ships }) {
  return t("rules.size", { rows, columns, ships: ships.length });
}

/**
 * A game's rules as a heading, as in "Classic rules".
 * @param {Pick<View, "rules" | "edited">} view
 */
export function rulesTitle({ rules, edited }) {
  const name = rulesName(rules.name);
  const bare = !isPreset(rules.name) && name.toLowerCase().includes(t("rules.word").toLowerCase());
  const title = bare ? name : t("rules.title", { name });
  return edited ? t("rules.edited", { name: title }) : title;
}

/**
 * Only a certainty is "100%" or "0%".
 * @param {number} chance
 * @param {(share: number) => string} [written]
 */
export function percent(chance, written = (share) => number(share, { style: "percent" })) {
  if (chance > 0 && chance < 0.01) return `<${written(0.01)}`;
  return chance > 0.99 && chance < 1 - 1e-9 ? `>${written(0.99)}` : written(chance);
}

/** @param {number} seconds Since 1970. */
export function moment(seconds) {
  return new Date(seconds * 1000).toLocaleString(locale, {
    dateStyle: "medium",
    timeStyle: "short",
  });
}

/** @type {Weapon[]} */
export const WEAPONS = ["bomb", "torpedo", "radar"];

/** @type {(rules: Rules) => Weapon[]} */
export const weaponsOf = ({ weapons }) => WEAPONS.filter((weapon) => weapons?.[weapon]);

/** @type {(weapon: Weapon, count: number) => string} */
export const usesInWords = (weapon, count) => t(`uses.${weapon}`, { count });

/**
 * Each rule in a sentence, by its key. A key that has no effect has none.
 * @param {Rules} rules
 */
export function ruleLines(rules) {
  const { shots, mines, islands, letters, weapons = {} } = rules;
  const lettersUsed = alphabet(rules).slice(0, rules[rules.lettered ?? "columns"]);
  const uses = weaponsOf(rules).map((weapon) => usesInWords(weapon, weapons[weapon] ?? 0));
  /** @type {(holds: unknown, sentence: string) => string | undefined} */
  const when = (holds, sentence) => (holds ? sentence : undefined);
  return {
    lettered: when(rules.lettered === "rows", t("rule.lettered")),
    letters: when(letters, t("rule.letters", { letters: lettersUsed.join(" ") })),
    islands: when(islands?.length, t("rule.islands")),
    shapes: when(!rules.ships.map(drawnOutline).every(isStraight), t("rule.shapes")),
    placement: when(rules.placement === "random", t("rule.random")),
    touching: t(`rule.touching.${rules.touching}`),
    mines: when(mines, t("rule.mines", { count: mines ?? 0 })),
    backfire: when(mines, t("rule.backfire")),
    shots:
      typeof shots === "number"
        ? t("rule.fixed_salvo", { count: shots })
        : t(`rule.shots.${shots}`),
    announce: t(`rule.announce.${rules.announce}`),
    clues: when(rules.clues, t("rule.clues")),
    repeats: when(rules.repeats === "wasted", t("rule.repeats")),
    weapons: when(uses.length, t("rule.weapons", { uses })),
    bomb: when(weapons.bomb, t("rule.bomb")),
    torpedo: when(weapons.torpedo, t("rule.torpedo")),
    radar: when(weapons.radar, t("rule.radar")),
  };
}

/**
 * Every rule, a sentence each.
 * @param {View} view
 */
export function describeRules({ rules, clock, hurry, players }) {
  const { rows, columns, ships } = rules;
  const fleet = shipKinds(ships).map(({ name, length, count }) =>
    t("rule.ship", { count, ship: shipName(rules, name), length }),
  );
  return [
    t("rule.sea", { rows, columns }),
    t("rule.fleet", { count: ships.length, fleet }),
    ...Object.values(ruleLines(rules)),
    clock !== null && t("rule.clock", { time: duration(clock) }),
    clock !== null &&
      rules.placement === "chosen" &&
      !players.some((player) => player?.level) &&
      t("rule.placing_clock"),
    !hurry && t("rule.no_hurry"),
  ].filter((sentence) => typeof sentence === "string");
}

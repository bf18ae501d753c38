// Rule sets, counts and times in plain words.

import { alphabet } from "./cells.js";
import { drawnOutline, isStraight } from "./shapes.js";

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} seconds */
export function duration(seconds) {
  return seconds % 60 ? counted(seconds, "second") : counted(seconds / 60, "minute");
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
export function rulesInBrief(rules) {
  return `${rules.rows}×${rules.columns}, ${counted(rules.ships.length, "ship")}`;
}

/**
 * A game's rules as a heading, as in "Classic rules".
 * @param {View} view
 */
export function rulesTitle({ rules: { name }, edited }) {
  return capitalised(/\brules$/i.test(name) ? name : `${name} rules`) + (edited ? " (edited)" : "");
}

/**
 * Only a certainty is "100%" or "0%".
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.01) return "<1%";
  return chance > 0.99 && chance < 1 - 1e-9 ? ">99%" : `${Math.round(chance * 100)}%`;
}

/** @param {number} seconds Since 1970. */
export function moment(seconds) {
  return new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

const SHOTS = {
  one: "You take turns, one shot each.",
  "until-miss": "A hit earns another shot.",
  salvo: "Each turn is a salvo: one shot for each of your ships afloat.",
};
const TOUCHING = {
  true: "Ships may touch.",
  false: "Ships may not touch, even at corners.",
  corners: "Ships may meet at corners, but not along a side.",
};
const ANNOUNCE = {
  sunk: "A ship is named when it sinks.",
  hit: "Every hit names its ship.",
  never: "Sinkings are not announced: every hit is just a hit, until the last.",
};
export const MINE_RULE = "A shot at a mine backfires on the same cell of the shooter's own sea.";
export const WEAPON_RULES = {
  bomb: "A bomb takes a turn, and shoots a whole 3×3 square.",
  torpedo: "A torpedo takes a turn, and runs along a row from the left until it strikes something.",
  radar: "Radar takes a turn, and counts the ships' cells not yet hit in a 3×3 square.",
};

export const WEAPONS = /** @type {Weapon[]} */ (Object.keys(WEAPON_RULES));

/** @type {(rules: Rules) => Weapon[]} */
export const weaponsOf = ({ weapons }) => WEAPONS.filter((weapon) => weapons?.[weapon]);

/** @type {(weapon: Weapon, uses: number) => string} */
export const usesInWords = (weapon, uses) =>
  ({
    bomb: counted(uses, "bomb"),
    torpedo: uses === 1 ? "1 torpedo" : `${uses} torpedoes`,
    radar: counted(uses, "radar sweep"),
  })[weapon];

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
    lettered: when(rules.lettered === "rows", "Rows have letters, and columns have numbers."),
    letters: when(letters, `The letters are ${lettersUsed.join(" ")}.`),
    islands: when(islands?.length, "Nothing lies on an island, and it can't be shot at."),
    shapes: when(
      !rules.ships.map(drawnOutline).every(isStraight),
      "A shaped ship may be turned and mirrored.",
    ),
    placement: when(rules.placement === "random", "The fleets are placed at random."),
    touching: TOUCHING[`${rules.touching}`],
    mines: when(mines, `Each side hides ${counted(mines ?? 0, "mine")}.`),
    backfire: when(mines, MINE_RULE),
    shots:
      typeof shots === "number"
        ? `Each turn is a salvo of ${counted(shots, "shot")}.`
        : SHOTS[shots],
    announce: ANNOUNCE[rules.announce],
    clues: when(
      rules.clues,
      "A miss tells how many ships lie in its row or column, sunk ones included.",
    ),
    repeats: when(rules.repeats === "wasted", "A shot at a cell already shot is wasted."),
    weapons: when(uses.length, `Each side has these weapons: ${uses.join(", ")}.`),
    bomb: when(weapons.bomb, WEAPON_RULES.bomb),
    torpedo: when(weapons.torpedo, WEAPON_RULES.torpedo),
    radar: when(weapons.radar, WEAPON_RULES.radar),
  };
}

/**
 * Every rule, a sentence each.
 * @param {View} view
 */
export function describeRules({ rules, clock, hurry, players }) {
  const fleet = shipKinds(rules.ships).map(
    ({ name, length, count }) => `${count > 1 ? `${count} × ` : ""}${name}\u00a0(${length})`,
  );
  return [
    `The sea has ${counted(rules.rows, "row")} and ${counted(rules.columns, "column")}.`,
    `Each side has ${counted(rules.ships.length, "ship")}: ${fleet.join(", ")}.`,
    ...Object.values(ruleLines(rules)),
    clock !== null && `You have ${duration(clock)} for each turn, and lose if it runs out.`,
    clock !== null &&
      rules.placement === "chosen" &&
      !players.some((player) => player?.level) &&
      "Once one fleet is ready, placing the other is timed too.",
    !hurry && "There is no hurry: come and go as you like, and nobody can claim the win.",
  ].filter((sentence) => typeof sentence === "string");
}

// Rule sets, counts and times in plain words.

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
    rules.placement === "random" && "The fleets are placed at random.",
    rules.touching ? "Ships may touch." : "Ships may not touch, even at corners.",
    SHOTS[rules.shots],
    rules.announce === "hit" ? "Every hit names its ship." : "A ship is named when it sinks.",
    rules.clues && "A miss tells how many ships lie in its row or column, sunk ones included.",
    rules.repeats === "wasted" && "A shot at a cell already shot is wasted.",
    clock !== null && `You have ${duration(clock)} for each turn, and lose if it runs out.`,
    clock !== null &&
      rules.placement === "chosen" &&
      !players.some((player) => player?.level) &&
      "Once one fleet is ready, placing the other is timed too.",
    !hurry && "There is no hurry: come and go as you like, and nobody can claim the win.",
  ].filter((sentence) => typeof sentence === "string");
}

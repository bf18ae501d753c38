// A refusal in the player's language, made from its reason and values.

import { has, t } from "./language.js";

/** @type {Record<string, string[]>} The reasons that share each message. */
export const SHARED = {
  bad_fleet: [
    "bad_fleet.touches",
    "bad_fleet.alongside",
    "bad_fleet.island",
    "bad_fleet.not_straight",
    "bad_fleet.cells",
    "bad_fleet.crooked",
    "bad_fleet.shape",
    "bad_fleet.mine_count",
    "bad_fleet.mine_off_grid",
    "bad_fleet.mine_on_ship",
    "bad_fleet.mine_on_island",
    "bad_fleet.mine_twice",
    "bad_fleet.count",
    "bad_fleet.off_grid",
    "bad_fleet.overhangs_bottom",
    "bad_fleet.overhangs_right",
    "bad_fleet.overlaps",
    "fleets_dealt",
  ],
  bad_move: [
    "wrong_count",
    "wrong_count.weapon",
    "no_weapon",
    "no_weapon.spent",
    "island",
    "off_grid",
    "same_cell",
    "already_shot",
  ],
  not_your_turn: ["not_your_turn.no_turn"],
  not_over: ["not_over.rematch", "not_over.record"],
  bad_request: [
    "bad_message.host",
    "bad_message.body",
    "bad_message.qr",
    "bad_message.not_a_socket",
    "bad_message.binary",
    "bad_opponent",
    "bad_token.missing",
    "bad_token.profile",
    "bad_rules.preset",
    "bad_rules.not_a_table",
    "no_hints",
    "in_tournament",
    "not_organiser",
    "bad_tournament.minutes",
    "bad_tournament.rounds",
    "tournament.no_game",
    "tournament.no_draw",
    "not_found",
  ],
  too_slow: ["too_slow.hello"],
  too_fast: ["too_fast.connections", "too_fast.memory", "too_fast.profiles"],
  busy: ["busy.connections"],
  unreachable: ["unreachable.closed"],
  "bad_rules.too_deep": ["bad_message.nested"],
  "bad_rules.name_length": ["bad_rules.ship_name_length"],
  "bad_rules.name_characters": ["bad_rules.ship_name_characters"],
  bad_record: [
    "bad_record.not_object",
    "bad_record.no_shots",
    "bad_record.too_large",
    "bad_record.long_text",
  ],
  "bad_record.seal": ["bad_record.unsealed", "bad_record.moved", "bad_record.ship_count"],
  "bad_record.impossible": [
    "bad_record.cell",
    "bad_record.shot_count",
    "bad_record.code",
    "bad_record.clock",
    "bad_record.turn",
    "bad_record.salvo",
    "bad_record.lacking",
    "bad_record.extra",
    "bad_record.over",
    "bad_record.format",
    "bad_record.line",
    "bad_record.no_ending",
    "bad_record.ending",
  ],
};

/** These only add a file's name to their cause, and the page names the file itself. */
export const WRAPPERS = ["context.file", "bad_record.file"];

const LONGEST_VALUE = 60; // characters of what was typed

/** @type {(error: ServerError) => string} A reason that has no message keeps the server's. */
export function refusalInWords({ code, message, reason = code, values = {} }) {
  const shown = Object.entries(values).map(([name, value]) => [name, valueInWords(name, value)]);
  const filling = Object.fromEntries(shown);
  if (WRAPPERS.includes(reason)) return filling.cause;
  const shared = Object.keys(SHARED).find((name) => SHARED[name].includes(reason));
  const key = `refusal.${shared ?? reason}`;
  return has(key) ? t(key, filling) : message;
}

/** @type {(name: string, value: unknown) => unknown} */
function valueInWords(name, value) {
  if (name === "cause") return refusalInWords(/** @type {ServerError} */ (value));
  if (name === "detail" || typeof value !== "string") return value;
  const characters = [...value];
  if (characters.length <= LONGEST_VALUE) return value;
  return `${characters.slice(0, LONGEST_VALUE).join("")}…`;
}

// Small questions about a view.

import { t } from "../lib/language.js";
import { playerName } from "../lib/names.js";

/** @type {(view: View) => number} Yours, or for a spectator the first player's. */
export const nearSeat = (view) => view.you ?? 0;

/** @type {(view: View) => number} Whose sea is the lower grid. On one screen, they never swap. */
export const lowerSeat = (view) => (view.together === "one-screen" ? 0 : nearSeat(view));

/** @type {(view: View, seat: number) => "near" | "far"} Its colour, which a pair never swap. */
export const sideOf = (view, seat) =>
  seat === (view.together ? 0 : nearSeat(view)) ? "near" : "far";

/** @type {(view: View) => Player | null} Null for a spectator, and until the seat is taken. */
export const opponentOf = (view) => (view.you === null ? null : view.players[1 - view.you]);

/** @type {(view: View, seat: number) => string} */
export function nameOf({ players }, seat) {
  const player = players[seat];
  return player ? playerName(player) : t("player.opponent");
}

/** @type {(view: View, seat: number) => boolean} Whether the page says "you" of that seat. */
export const isYou = (view, seat) => seat === view.you && !view.together;

/** @type {(view: View, seat: number) => string} */
export const nameOrYou = (view, seat) => (isYou(view, seat) ? t("player.you") : nameOf(view, seat));

/** @type {(view: View) => boolean} */
export const isYourTurn = (view) => view.turn?.seat === view.you;

/** @type {(rules: Rules) => boolean} Whether a turn's cells are picked first, and then fired. */
export const isSalvo = ({ shots }) => shots === "salvo" || Number(shots) > 1;

/** @type {(entry: Entry | undefined) => entry is Move} */
export const isMove = (entry) =>
  entry?.type === "shot" || entry?.type === "radar" || entry?.type === "dud";

/** @type {(entry: Entry | undefined) => boolean} */
export const isBackfire = (entry) => entry?.type === "shot" && Boolean(entry.backfire);

/** @type {(move: Move) => number} The seat in whose turn a move was made. */
export const shooterOf = (move) => (isBackfire(move) ? 1 - move.seat : move.seat);

/** @type {(log: Entry[], turn: number) => Move[]} */
export const movesOfTurn = (log, turn) => log.filter(isMove).filter((move) => move.turn === turn);

/** @type {(log: Entry[], seat: number) => Move[]} All that befell the other sea. */
export const movesBy = (log, seat) => log.filter(isMove).filter((move) => move.seat === seat);

/** @type {(log: Entry[], seat: number) => Shot[]} With the backfires of that seat's mines. */
export const shotsBy = (log, seat) =>
  log.filter((entry) => entry.type === "shot").filter((shot) => shot.seat === seat);

/** @type {(shot: {result: string}) => boolean} */
export const isHit = ({ result }) => result === "hit" || result === "sunk";

/** @type {(view: View, hit: Move) => "good" | "bad" | "neutral"} For the viewer. */
export const newsOf = ({ you, together }, { seat }) =>
  you === null || together === "one-screen" ? "neutral" : seat === you ? "good" : "bad";

/** @type {(rules: Rules, log: Entry[], seat: number) => number} Where sinkings are announced. */
export const shipsAfloat = (rules, log, seat) =>
  rules.ships.length - shotsBy(log, 1 - seat).filter(({ result }) => result === "sunk").length;

/** @type {(view: View, outcome: Outcome) => string} */
export function endingInWords(view, { winner: seat, reason }) {
  if (reason === "limit") return t("ending.limit");
  if (reason === "abandoned" && view.tournament) return t("ending.unfinished");
  if (seat === null) return t("ending.called_off");
  const [winner, loser, youLost] = [
    nameOf(view, seat),
    nameOf(view, 1 - seat),
    isYou(view, 1 - seat),
  ];
  if (reason === "sunk" && isBackfire(view.log.filter(isMove).at(-1)))
    return youLost ? t("ending.you_backfired") : t("ending.backfired", { loser });
  if (reason === "sunk")
    return isYou(view, seat) ? t("ending.you_sank") : t("ending.sank", { winner });
  if (reason === "resigned")
    return youLost ? t("ending.you_resigned") : t("ending.resigned", { loser });
  if (reason === "time")
    return youLost ? t("ending.you_timed_out") : t("ending.timed_out", { loser });
  if (reason === "abandoned")
    return youLost ? t("ending.you_left", { winner }) : t("ending.left", { loser });
  return t("ending.other");
}

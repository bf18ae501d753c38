// Small questions about a view.

/** @type {(view: View) => number} Whose sea is the lower grid: yours, or the first player's. */
export const nearSeat = (view) => view.you ?? 0;

/** @type {(view: View, seat: number) => "near" | "far"} */
export const sideOf = (view, seat) => (seat === nearSeat(view) ? "near" : "far");

/** @type {(view: View) => Player | null} Null for a spectator, and until the seat is taken. */
export const opponentOf = (view) => (view.you === null ? null : view.players[1 - view.you]);

/** @type {(view: View, seat: number) => string} */
export const nameOf = ({ players }, seat) => players[seat]?.name ?? "Your opponent";

/** @type {(view: View, seat: number) => string} */
export const nameOrYou = (view, seat) => (seat === view.you ? "You" : nameOf(view, seat));

/** @type {(view: View) => boolean} */
export const isYourTurn = (view) => view.turn?.seat === view.you;

/** @type {(log: Entry[], seat: number) => Shot[]} */
export const shotsBy = (log, seat) =>
  log.filter((entry) => entry.type === "shot").filter((shot) => shot.seat === seat);

/** @type {(shot: Shot) => boolean} */
export const isHit = ({ result }) => result === "hit" || result === "sunk";

/** @type {(view: View, hit: Shot) => "good" | "bad" | "neutral"} For the viewer. */
export const newsOf = ({ you }, { seat }) =>
  you === null ? "neutral" : seat === you ? "good" : "bad";

/** @type {(rules: Rules, log: Entry[], seat: number) => number} */
export const shipsAfloat = (rules, log, seat) =>
  rules.ships.length - shotsBy(log, 1 - seat).filter(({ result }) => result === "sunk").length;

/** @type {(view: View, outcome: Outcome) => string} */
export function endingInWords(view, { winner, reason }) {
  if (reason === "limit") return "The game reached the limit on its length.";
  if (winner === null) return "The game was called off while it waited for a player.";
  const loser = nameOrYou(view, 1 - winner);
  /** @type {Record<string, string>} */
  const endings = {
    sunk: `${nameOrYou(view, winner)} sank the whole fleet.`,
    resigned: `${loser} resigned.`,
    time: `${loser} ran out of time.`,
    abandoned:
      1 - winner === view.you
        ? `You were away too long, and ${nameOf(view, winner)} claimed the win.`
        : `${loser} left the game.`,
  };
  return endings[reason] ?? "The game is over.";
}

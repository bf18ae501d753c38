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
export const newsOf = ({ you }, { seat }) =>
  you === null ? "neutral" : seat === you ? "good" : "bad";

/** @type {(rules: Rules, log: Entry[], seat: number) => number} Where sinkings are announced. */
export const shipsAfloat = (rules, log, seat) =>
  rules.ships.length - shotsBy(log, 1 - seat).filter(({ result }) => result === "sunk").length;

/** @type {(view: View, outcome: Outcome) => string} */
export function endingInWords(view, { winner, reason }) {
  if (reason === "limit") return "The game reached the limit on its length.";
  if (winner === null) return "The game was called off while it waited for a player.";
  const loser = nameOrYou(view, 1 - winner);
  if (reason === "sunk" && isBackfire(view.log.filter(isMove).at(-1))) {
    return 1 - winner === view.you
      ? "A mine backfired, and sank your last ship."
      : `A mine backfired, and sank ${loser}'s last ship.`;
  }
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

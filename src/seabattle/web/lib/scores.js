// The score against each of the computer's levels. It is counted from one stored result for each
// game, so a game counts once however many tabs see it end.

import { device } from "./storage.js";

/** @import { SavedSeat } from "./seats.js" */
/** @typedef {{level: string, state: "won" | "lost", tallied: boolean}} Result */

/**
 * @param {SavedSeat} saved
 * @param {boolean} tallied Whether the game ended under format 1, which kept a running `tally`.
 */
export function noteResult({ game, level, state }, tallied) {
  const counts = level && (state === "won" || state === "lost");
  if (counts && !device.get(`result.${game}`))
    device.set(`result.${game}`, { level, state, tallied });
}

/** @type {(levels: string[], seats: SavedSeat[]) => {won: number, lost: number}[]} */
export function scores(levels, seats) {
  for (const saved of seats) noteResult(saved, !saved.format);
  /** @type {Result[]} */
  const results = device.values("result.");
  const tally = device.get("tally");
  return levels.map((level) => {
    const [won, lost] = ["won", "lost"].map((state) => {
      const games = results.filter((result) => result.level === level && result.state === state);
      const early = games.filter(({ tallied }) => tallied).length;
      // The tally may hold games whose seats are long gone.
      return games.length - early + Math.max(early, Number(tally?.[level]?.[state]) || 0);
    });
    return { won, lost };
  });
}

// How each move looks and sounds as it is shown.

import { cellName, includesCell } from "../lib/cells.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { shipName } from "../lib/names.js";
import { wreckedShip } from "../lib/ships.js";
import { play } from "./sounds.js";
import { shownLog } from "./state/pacing.js";
import { sinkingArt } from "./ui/celebration.js";
import { countArt, flightArt, mineArt } from "./ui/weapon-art.js";
import { isBackfire, isHit, movesOfTurn, nameOf, newsOf, shipsAfloat } from "./view.js";
import { useOf } from "./weapons.js";

/** @import { Board } from "../board/board.js" */
/** @typedef {Pick<State, "view" | "shown">} Shown */

const MOST_SPLASHES = 5;

/** @type {(view: View, turn: number, boards: Board[]) => void} */
export function showLaunch({ rules, log }, turn, boards) {
  const moves = movesOfTurn(log, turn);
  const use = useOf(moves[0]);
  if (!use) return;
  boards[1 - moves[0].seat].flash(flightArt(rules, use, moves));
  play(use.weapon);
}

/** @type {(state: Shown, moves: Move[], boards: Board[]) => void} */
export function showMoves(state, moves, boards) {
  const { view } = state;
  for (const move of moves.slice(-MOST_SPLASHES)) {
    const board = boards[1 - move.seat];
    if (move.type === "radar") board.flash(countArt(move));
    if (move.type !== "shot") continue;
    if (move.result === "mine") board.flash(mineArt(move.cell));
    else board.animate(move.cell, isHit(move) ? "blast" : "splash");
    if (move.result === "sunk") showSinking(state, move, board);
    else if (isBackfire(move))
      board.showBanner(
        t("banner.backfire"),
        cellName(view.rules, move.cell),
        newsOf(view, move),
        icon("mine"),
      );
  }
  const sound = moves.flatMap((move) => soundOf(view, move) ?? []).at(-1);
  if (sound) play(sound);
}

/** @type {(view: View, move: Move) => Parameters<typeof play>[0] | null} */
function soundOf({ log }, move) {
  if (move.type !== "shot") return move.type === "radar" ? "echo" : "wasted";
  const { weapon, result, turn } = move;
  if (!weapon || result === "sunk" || result === "mine") return result;
  // A weapon's shots come too fast for a sound each.
  const shots = movesOfTurn(log, turn);
  if (weapon === "bomb") return move === shots[0] ? "burst" : null;
  return move === shots.at(-1) ? result : null;
}

/** @type {(state: Shown, shot: Shot, board: Board) => void} */
function showSinking(state, shot, board) {
  const { view } = state;
  const news = newsOf(view, shot);
  // Where sinkings are not announced, the only one that is told is the last.
  const afloat =
    view.rules.announce === "never" ? 0 : shipsAfloat(view.rules, shownLog(state), 1 - shot.seat);
  const ship = shipName(view.rules, shot.ship ?? "");
  const words = {
    good: isBackfire(shot) ? t("banner.your_mine_sank", { ship }) : t("banner.you_sank", { ship }),
    bad: t("banner.yours_sunk", { ship }),
    neutral: t("banner.sank", { name: nameOf(view, shot.seat), ship }),
  };
  const more =
    news === "good" ? t("banner.to_go", { count: afloat }) : t("banner.left", { count: afloat });
  board.showBanner(words[news], afloat ? more : "", news, sinkingArt(news));
  const wreck = shot.wrecks?.map(wreckedShip).find(({ cells }) => includesCell(cells, shot.cell));
  for (const [index, cell] of (wreck?.cells ?? []).entries()) board.animate(cell, "blast", index);
}

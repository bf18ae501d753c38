// The moves in words: one player calls, and the other answers. And the rules that a move brings up.

import { cellName, rowLabel } from "../lib/cells.js";
import { labels, t } from "../lib/language.js";
import { shipName } from "../lib/names.js";
import { ruleLines } from "../lib/words.js";
import { isBackfire, isHit, isMove, isSalvo, movesOfTurn, newsOf } from "./view.js";
import { reachInWords, useOf } from "./weapons.js";

/** @typedef {{seat: number, kind: string, text: string}} Speech */
/** @typedef {keyof ReturnType<typeof ruleLines>} Topic */

/**
 * The exchanges that are complete once the log's entry at `index` is on show. Each begins with its
 * call. A weapon has one for all its shots, and its backfires follow.
 * @type {(view: View, index: number) => Speech[][]}
 */
export function exchangesAt(view, index) {
  return movesToldAt(view, index).map((moves) => {
    const [move] = moves;
    const shots = moves.filter((each) => each.type === "shot");
    const [news, seat] = [newsOf(view, move), 1 - move.seat];
    const sinkings = shots.filter(({ result }) => result === "sunk");
    return [
      { seat: move.seat, kind: "call", text: callOf(view.rules, move) },
      { seat, kind: `answer ${markOf(shots)} ${news}`, text: answerTo(view, move, shots) },
      ...sinkings.map(({ ship = "" }) => ({
        seat,
        kind: `sinking ${news}`,
        text: t("answer.sunk", { ship: shipName(view.rules, ship) }),
      })),
    ];
  });
}

/** @type {(view: View, index: number) => Move[][]} */
function movesToldAt({ log }, index) {
  const entry = log[index];
  if (!isMove(entry)) return [];
  if (!useOf(entry) && !isBackfire(entry)) return [[entry]];
  const moves = movesOfTurn(log, entry.turn);
  if (!useOf(moves[0])) return [[entry]];
  if (entry !== moves.at(-1)) return [];
  return [moves.filter(useOf), ...moves.filter(isBackfire).map((move) => [move])];
}

/** @type {(grid: Grid, move: Move) => string} */
function callOf(grid, move) {
  const use = useOf(move);
  const cell = cellName(grid, use?.aim ?? move.cell);
  if (use?.weapon === "torpedo") return t("call.torpedo", { row: rowLabel(grid, use.aim[0]) });
  if (use) return use.weapon === "bomb" ? t("call.bomb", { cell }) : t("call.radar", { cell });
  return isBackfire(move) ? t("call.backfire", { cell }) : cell;
}

/** @type {(shots: Shot[]) => string} */
function markOf(shots) {
  if (shots.some(isHit)) return "hit";
  return shots.some(({ result }) => result === "mine") ? "mine" : (shots[0]?.result ?? "");
}

/** @type {(view: View, move: Move, shots: Shot[]) => string} */
function answerTo(view, move, shots) {
  if (move.type === "radar") return radarInWords(view.rules, move);
  if (move.type === "dud") return t("answer.dud");
  if (move.weapon) return damageInWords(view.rules, shots);
  const { result, ship, clue, backfire } = move;
  if (result === "sunk") return t("answer.last_hit");
  if (result === "hit")
    return ship ? t("answer.hit_ship", { ship: shipName(view.rules, ship) }) : t("answer.hit");
  if (result === "miss")
    return clue === undefined ? t("answer.miss") : t("answer.miss_clue", { clue });
  if (result === "wasted") return t("answer.wasted");
  const quiet = !backfire && !isBackfire(view.log[view.log.indexOf(move) + 1]);
  return quiet ? t("answer.mine_quiet") : t("answer.mine");
}

/** @type {(grid: Grid, radar: Radar) => string} */
function radarInWords(grid, { cell, count }) {
  const square = reachInWords(grid, { weapon: "radar", aim: cell });
  return t("answer.radar", { count, square });
}

/** @type {(grid: Grid, shots: Shot[]) => string} As in "hit B2 C2, mine D4, 6 misses". */
function damageInWords(grid, shots) {
  /** @type {(some: Shot[]) => string} */
  const names = (some) => some.map(({ cell }) => cellName(grid, cell)).join(" ");
  const named = shots.filter(({ result, ship }) => result === "hit" && ship);
  const hits = shots.filter((shot) => isHit(shot) && !named.includes(shot));
  const mines = shots.filter(({ result }) => result === "mine");
  const misses = shots.filter(({ result }) => result === "miss").length;
  const clues = shots.filter(({ clue }) => clue !== undefined);
  return labels(
    ...named.map(({ cell, ship = "" }) =>
      t("answer.hit_ship_at", { cell: cellName(grid, cell), ship: shipName(grid, ship) }),
    ),
    hits.length && t("answer.hits_at", { cells: names(hits) }),
    mines.length && t("answer.mines_at", { cells: names(mines) }),
    misses && t("answer.misses", { count: misses }),
    ...clues.map(({ cell, clue }) => t("answer.clue_at", { clue, cell: cellName(grid, cell) })),
  );
}

/** @type {(view: View, move: Move) => string | null} For a notification, if there is news in it. */
export function moveInBrief({ rules }, move) {
  const use = useOf(move);
  if (move.type === "shot" && move.result === "mine" && !use)
    return t("alert.mine", { cell: cellName(rules, move.cell) });
  if (!use) return null;
  return {
    bomb: t("alert.bomb", { cell: cellName(rules, use.aim) }),
    torpedo: t("alert.torpedo", { row: rowLabel(rules, use.aim[0]) }),
    radar: t("alert.radar", { square: reachInWords(rules, use) }),
  }[use.weapon];
}

/** @type {(rules: Rules) => Topic[]} The rules that matter from the first turn. */
export function openingTopics(rules) {
  /** @type {Topic[]} Players who place their fleets learn these as they do. */
  const unmet = rules.placement === "random" ? ["islands", "shapes", "mines"] : [];
  return isSalvo(rules) ? [...unmet, "shots"] : unmet;
}

/**
 * The rules that matter in what is told at `index`, other than the classic game's.
 * @type {(view: View, index: number) => Topic[]}
 */
export function topicsAt(view, index) {
  const { shots, announce, touching } = view.rules;
  return movesToldAt(view, index)
    .flat()
    .flatMap((move) => {
      const weapon = useOf(move)?.weapon;
      if (move.type !== "shot") return weapon ?? [];
      const { result, clue, backfire } = move;
      /** @type {(Topic | false | undefined)[]} */
      const topics = [
        weapon,
        result === "mine" && "backfire",
        result === "wasted" && "repeats",
        clue !== undefined && "clues",
        isHit(move) && shots === "until-miss" && !weapon && !backfire && "shots",
        isHit(move) && announce !== "sunk" && "announce",
        (announce === "never" ? isHit(move) : result === "sunk") && touching !== true && "touching",
      ];
      return topics.filter((topic) => typeof topic === "string");
    });
}

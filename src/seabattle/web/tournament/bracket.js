// A knockout's rounds side by side, with empty places for those still to come.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { redraw } from "./redraw.js";
import { lookOf, playerLabel } from "./standings.js";
import { roundName } from "./words.js";

const MOST_BOARDS = 8; // of one round on a projector; half as many once the round is past

/** @type {(pairing: Pairing | undefined) => number | null} */
const winnerOf = (pairing) => pairing?.players[pairing.result?.points.indexOf(1) ?? -1] ?? null;

/**
 * Every round up to the final. One that is not paired yet has whoever is through to it.
 * @param {Pairing[][]} played
 */
export function wholeBracket(played) {
  const rounds = [...played];
  for (let last = rounds.at(-1) ?? []; last.length > 1; last = rounds.at(-1) ?? []) {
    const next = Array.from({ length: last.length / 2 }, (_, board) => ({
      players: [winnerOf(last[2 * board]), winnerOf(last[2 * board + 1])],
      game: null,
      result: null,
    }));
    rounds.push(next);
  }
  return rounds;
}

/**
 * @param {Readonly<Visit>} visit
 * @param {boolean} projector There, the large rounds are left to the list of games.
 */
export function bracket(visit, projector) {
  const title = t("tournament.bracket");
  const columns = h("div.t-bracket", { role: "group", "aria-label": title, tabindex: 0 });
  const element = h("section.card.t-standings", h("h2", title), columns);

  /** @param {Pairing} pairing */
  function match({ players, result }) {
    const sides = players.map((player, side) =>
      h(
        "p",
        { class: result && (result.points[side] ? "won" : "lost") },
        playerLabel(visit, player),
      ),
    );
    return h("li", h("div.t-match", ...sides));
  }

  function render() {
    const { view } = visit;
    element.hidden = !view.rounds.length;
    wholeBracket(view.rounds).forEach((pairings, index) => {
      if (!columns.children[index])
        columns.append(h("div", h("h3.eyebrow", roundName(view, index + 1)), h("ol")));
      const most = index < view.rounds.length - 1 ? MOST_BOARDS / 2 : MOST_BOARDS;
      columns.children[index].toggleAttribute("hidden", projector && pairings.length > most);
      const items = pairings.map((pairing, board) => {
        return { ...pairing, board, looks: pairing.players.map((player) => lookOf(view, player)) };
      });
      redraw(columns.children[index].children[1], items, match);
    });
  }

  return { element, render };
}

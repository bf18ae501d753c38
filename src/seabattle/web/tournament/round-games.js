// One round's games, each with its shots as they land. The server sends no ship to draw.

import { button, fill, h, setText, svg } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { number, t } from "../lib/language.js";
import { openDecision } from "./organiser.js";
import { redraw } from "./redraw.js";
import { nameOf, roundName, whyInWords } from "./words.js";

/** @typedef {Pairing & {names: string[], decidable: boolean}} Card */

const MOST_PROJECTED = 20;
const MARKS = { o: "miss", x: "hit", "#": "land" };

/** @type {(rules: Rules, cells: string) => SVGElement} */
function smallSea({ rows, columns }, cells) {
  const paths = Object.entries(MARKS).map(([mark, look]) => {
    const squares = [...cells].flatMap((cell, at) =>
      cell === mark
        ? `M${(at % columns) + 0.08} ${Math.floor(at / columns) + 0.08}h.84v.84h-.84z`
        : [],
    );
    return svg(`path.${look}`, { d: squares.join("") });
  });
  return svg("svg", { viewBox: `0 0 ${columns} ${rows}`, "aria-hidden": "true" }, ...paths);
}

/**
 * @param {Readonly<Visit>} visit
 * @param {boolean} projector
 */
export function roundGames(visit, projector) {
  const [heading, list] = [h("h2", { "aria-live": "polite" }), h("ul.t-games")];
  const earlier = iconButton("back", t("tournament.earlier"), () => step(-1));
  const later = iconButton("forward", t("tournament.later"), () => step(1));
  earlier.dataset.repeats = later.dataset.repeats = "";
  const element = h("section.card.t-round", h("div.row", heading, earlier, later), list);
  /** @type {number | null} From 1. Null follows the latest. */
  let chosen = null;

  /** @param {number} by */
  function step(by) {
    const latest = visit.view.rounds.length;
    const round = Math.max(1, (chosen ?? latest) + by);
    chosen = round < latest ? round : null;
    render();
  }

  /** @param {Card} card */
  function draw(card) {
    const { players, names, game, result, decidable } = card;
    const sides = [0, 1]
      .filter((side) => players[side] !== null)
      .map((side) =>
        h(
          "span.t-side",
          { class: `t-side ${result?.points[side] === 1 ? "won" : ""}` },
          h("bdi", names[side]),
          " ",
          h("span.t-score", result && number(result.points[side])),
          " ",
          !result && h("span.t-sea"),
        ),
      );
    const why = whyInWords(card);
    const decide =
      decidable && button(t("tournament.decide"), () => openDecision(visit, card), "text-button");
    return h(
      "li",
      { "data-game": game, class: result ? "done" : "live" },
      game
        ? h("a.t-sides", { href: `/g/${game}${projector ? "#watch" : ""}` }, ...sides)
        : h("div.t-sides", ...sides),
      (why || decide) && h("div.t-foot.soft.small", h("span", why), decide),
    );
  }

  /**
   * Under each name is the sea at which that player shoots.
   * @param {LiveGame} live
   */
  function drawShots({ game, turn, waiting_for, seas }) {
    const card = [...list.children].find((item) => item.getAttribute("data-game") === game);
    card?.querySelectorAll(".live .t-side").forEach((side, seat) => {
      const [, score, sea] = /** @type {HTMLElement[]} */ ([...side.children]);
      const cells = seas[1 - seat];
      const hits = t("tournament.hits", { count: cells.split("x").length - 1 });
      setText(score, waiting_for.includes(seat) ? t("tournament.not_here") : hits);
      side.classList.toggle("turn", turn === seat);
      if (sea.dataset.cells !== cells) fill(sea, smallSea(visit.view.rules, cells));
      sea.dataset.cells = cells;
    });
  }

  function render() {
    const { view, status, organiser } = visit;
    const latest = view.rounds.length;
    element.hidden = !latest;
    if (!latest) return;
    const round = chosen ?? latest;
    setText(heading, roundName(view, round));
    earlier.hidden = later.hidden = latest === 1;
    earlier.setAttribute("aria-disabled", String(round === 1));
    later.setAttribute("aria-disabled", String(round === latest));
    const open = Boolean(organiser) && (view.system === "swiss" || round === latest);
    const cards = view.rounds[round - 1]
      .filter(({ players }) => players.some((player) => player !== null))
      .map((pairing) => ({
        ...pairing,
        names: pairing.players.map((player) => nameOf(view, player)),
        decidable: open && pairing.game !== null,
      }))
      .sort((a, b) => Number(a.result !== null) - Number(b.result !== null));
    redraw(list, projector ? cards.slice(0, MOST_PROJECTED) : cards, draw);
    for (const live of status.live ?? []) drawShots(live);
  }

  return { element, render };
}

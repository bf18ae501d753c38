// The players: as they arrive, and then in the order of their points.

import { button, byWidth, h, setText } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { number, t } from "../lib/language.js";
import { openPlayer } from "./organiser.js";
import { redraw } from "./redraw.js";
import { nameOf, standingOf } from "./words.js";

const ONE_COLUMN = 14; // players
const MOST_PROJECTED = 36;

/** @type {(view: Tournament, player: number | null) => Pick<Standing, "name" | "bot" | "out">} */
export function lookOf(view, player) {
  const { bot = false, out = false } = standingOf(view, player) ?? {};
  return { name: nameOf(view, player), bot, out };
}

/**
 * For the organiser it is a button, which opens what she can do about the player.
 * @type {(visit: Readonly<Visit>, player: number | null) => HTMLElement}
 */
export function playerLabel(visit, player) {
  const { name, bot, out } = lookOf(visit.view, player);
  const mark = (/** @type {"computer" | "hourglass"} */ picture, /** @type {string} */ title) =>
    h("span.t-mark", { role: "img", "aria-label": title, title }, icon(picture));
  const label = [
    h("bdi", name),
    bot && mark("computer", t("tournament.bot")),
    out && mark("hourglass", t("tournament.sitting_out")),
  ];
  const look = `t-player ${player !== null && player === visit.status.player ? "own" : ""}`;
  return visit.organiser && player !== null && standingOf(visit.view, player)
    ? button(label, () => openPlayer(visit, player), look)
    : h("span", { class: look }, ...label);
}

/** @param {Readonly<Visit>} visit */
export function entrants(visit) {
  const [heading, list] = [h("h2"), h("ul.t-entrants")];
  const advice = h("p.soft.small", t("tournament.press_a_name"));
  const element = h("section.card.stack.t-players", heading, list, advice);

  function render() {
    const { view, organiser } = visit;
    element.hidden = view.rounds.length > 0;
    if (element.hidden) return list.replaceChildren();
    advice.hidden = !organiser || !view.standings.length;
    setText(heading, t("tournament.players", { count: view.standings.length }));
    const items = view.standings.map(({ player }) => ({ player, ...lookOf(view, player) }));
    redraw(list, items, ({ player }) => h("li", playerLabel(visit, player)));
  }

  return { element, render };
}

function emptyTable() {
  const column = (/** @type {Child[]} */ ...label) => h("th", { scope: "col" }, ...label);
  const head = h(
    "tr",
    column(h("span.visually-hidden", t("tournament.place"))),
    column(t("tournament.player")),
    column(...byWidth(t("tournament.points"), t("tournament.points_short"))),
    column(h("abbr", { title: t("tournament.tie_break_means") }, t("tournament.tie_break"))),
  );
  return h("table.t-table", h("thead", head), h("tbody"));
}

/**
 * @param {Readonly<Visit>} visit
 * @param {boolean} projector There, a class is in two columns.
 */
export function standings(visit, projector) {
  const tables = [emptyTable(), emptyTable()];
  const heading = h("h2", t("tournament.standings"));
  const element = h("section.card.t-standings", heading, h("div.t-tables", ...tables));

  /** @param {Standing} row */
  const draw = ({ place, player, points, opponents, beaten }) =>
    h(
      "tr",
      { class: player === visit.status.player && "own" },
      h("td", number(place)),
      h("th", { scope: "row" }, playerLabel(visit, player)),
      h("td", number(points)),
      h("td.soft", `${number(opponents)} · ${number(beaten)}`),
    );

  function render() {
    const { rounds, standings: all } = visit.view;
    const rows = projector ? all.slice(0, MOST_PROJECTED) : all;
    element.hidden = !rounds.length;
    if (element.hidden) return;
    const halved = projector && rows.length > ONE_COLUMN;
    const split = halved ? Math.ceil(rows.length / 2) : rows.length;
    tables[1].hidden = !halved;
    redraw(tables[0].tBodies[0], rows.slice(0, split), draw);
    redraw(tables[1].tBodies[0], rows.slice(split), draw);
  }

  return { element, render };
}

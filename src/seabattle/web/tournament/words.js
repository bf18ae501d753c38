// A tournament in words: its name, its players, and what its status line says.

import { sentences, t } from "../lib/language.js";
import { duration, rulesTitle } from "../lib/words.js";

/** @type {WeakMap<Tournament, Map<number, Standing>>} */
const byPlayer = new WeakMap();

/** @type {(view: Tournament, player: number | null) => Standing | undefined} */
export function standingOf(view, player) {
  if (!byPlayer.has(view))
    byPlayer.set(view, new Map(view.standings.map((row) => [row.player, row])));
  return player === null ? undefined : byPlayer.get(view)?.get(player);
}

/** @type {(view: Tournament, player: number | null) => string} */
export const nameOf = (view, player) =>
  standingOf(view, player)?.name ?? (player === null ? "–" : t("tournament.removed"));

/** @param {Tournament} view */
export const titleOf = (view) => view.name || t("tournament.title");

/** @param {Tournament} view */
export function summaryOf(view) {
  const pace = t("options.per_turn", { time: duration(view.clock).replaceAll(" ", "\u00a0") });
  return [t(`tournament.${view.system}`), rulesTitle(view), pace].join(" · ");
}

/** @type {(view: Tournament, round: number) => string} From 1. */
export function roundName(view, round) {
  const boards = view.system === "knockout" && view.rounds[0]?.length / 2 ** (round - 1);
  if (boards === 1) return t("tournament.final");
  return boards === 2 ? t("tournament.semi_finals") : t("tournament.round", { round });
}

/** @type {(pairing: Pairing) => string} Nothing, for a game that was played out. */
export function whyInWords({ result }) {
  return !result || result.why === "played" ? "" : t(`tournament.why.${result.why}`);
}

/** @type {(visit: Visit) => {title: string, detail: string, tone: string}} */
export function headline(visit) {
  const { view, status, online } = visit;
  if (!online) return { title: t("status.reconnecting"), detail: "", tone: "offline" };
  const own = standingOf(view, status.player);
  const [title, detail] = forEveryone(visit);
  if (!own) return { title, detail, tone: "" };
  const { name, place } = own;
  if (view.phase === "over") {
    const won = place === 1 && own.points > 0;
    const result = won ? t("tournament.you_won") : t("tournament.your_place", { place });
    return { title: view.rounds.length ? result : title, detail, tone: won ? "won" : "" };
  }
  if (status.game) return { title: t("tournament.game_on"), detail: title, tone: "act" };
  if (status.knocked_out) return { title: t("tournament.knocked_out"), detail, tone: "" };
  if (own.out)
    return { title: t("tournament.out"), detail: t("tournament.out_means"), tone: "act" };
  if (view.phase === "entry")
    return {
      title: t("tournament.you_are_in", { name }),
      detail: visit.organiser ? detail : t("tournament.wait"),
      tone: "",
    };
  return { title: ownResult(view, own.player) ?? title, detail, tone: "" };
}

/** @type {(view: Tournament, player: number) => string | undefined} */
function ownResult(view, player) {
  const pairing = view.rounds.at(-1)?.find(({ players }) => players.includes(player));
  if (!pairing) return t("tournament.from_next_round");
  if (pairing.result?.why === "bye") return t("tournament.your_bye");
  const points = pairing.result?.points[pairing.players.indexOf(player)];
  if (points === undefined) return undefined;
  if (points === 1) return t("status.you_won");
  return points ? t("tournament.draw") : t("status.you_lost");
}

/** @type {(visit: Visit) => [title: string, detail: string]} */
function forEveryone({ view, status }) {
  const { phase, rounds, planned, standings } = view;
  if (phase === "over") {
    const names = standings.filter(({ place }) => place === 1).map(({ name }) => name);
    const one = names.length === 1 && rounds.length > 0;
    return [t("tournament.over"), one ? t("tournament.champion", { name: names[0] }) : ""];
  }
  if (phase === "entry") {
    if (status.left !== null) return [t("tournament.starting"), ""];
    return [t("tournament.waiting"), view.too_few ? t("refusal.tournament.too_few") : ""];
  }
  const title = t("tournament.round_of", { round: rounds.length, rounds: planned });
  const count = rounds.at(-1)?.filter(({ result }) => !result).length;
  const paused = view.paused && t("tournament.paused");
  if (count) return [title, sentences(t("tournament.playing", { count }), paused)];
  return [title, view.too_few ? t("tournament.needs_more") : paused || t("tournament.soon")];
}

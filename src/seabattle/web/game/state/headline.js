// What the status line says at each moment of a game.

import { cellName } from "../../lib/cells.js";
import { sentences, t } from "../../lib/language.js";
import { playerName } from "../../lib/names.js";
import { endingInWords, isBackfire, isSalvo, isYou, nameOf, opponentOf } from "../view.js";
import { reachInWords, useOf } from "../weapons.js";
import { shownOutcome, shownTurn } from "./pacing.js";
import { isPlacing } from "./placing.js";

/**
 * @typedef {object} Headline
 * @property {string} title
 * @property {string} detail
 * @property {"act" | "won" | "lost" | "offline"} [tone]
 */

/** @type {(view: View) => boolean} */
export const isOfferedRematch = (view) => Boolean(opponentOf(view)?.rematch && !view.next);

/** @param {State} state */
export function tabTitle(state) {
  const { title, tone } = headline(state);
  return isOfferedRematch(state.view)
    ? `● ${t("status.rematch_title")}`
    : tone === "act"
      ? `● ${title}`
      : title;
}

/** @type {Selector<Headline>} */
export function headline(state) {
  const { view, aimed } = state;
  const [turn, outcome] = [shownTurn(state), shownOutcome(state)];
  if (!state.online)
    return { title: t("status.reconnecting"), detail: whileOffline(state), tone: "offline" };
  if (outcome) return result(view, outcome);
  if (!turn) return beforeBattle(view, isPlacing(state));
  const news = weaponNews(state);
  const title = isYou(view, turn.seat)
    ? t("state.your turn")
    : t("status.turn", { name: nameOf(view, turn.seat) });
  if (view.together && (view.turn?.seat !== view.you || state.replaying))
    return { title, detail: news ?? t("status.next", { name: nameOf(view, 1 - turn.seat) }) };
  if (turn.seat !== view.you) {
    const patience = view.hurry ? t("status.brace") : t("status.no_hurry");
    const detail = news ?? (view.you === null ? t("status.watching") : patience);
    return { title, detail };
  }
  const { shots } = turn;
  const cells = aimed.map((cell) => cellName(view.rules, cell)).join(" ");
  let detail = t("status.pick");
  if (news) detail = news;
  else if (!shots) detail = t("status.landing");
  else if (aimed.length === shots) detail = t("status.aiming", { cells });
  else if (aimed.length) detail = t("status.pick_more", { count: shots - aimed.length, cells });
  else if (isSalvo(view.rules)) detail = t("status.pick_salvo", { count: shots });
  return { title, detail, tone: "act" };
}

/** @type {Selector<string | null>} What a weapon or a mine is doing, if anything. */
function weaponNews({ view, shown, launch, armed }) {
  const held = view.log[shown];
  const flying = useOf(held);
  if (isBackfire(held)) return t("status.mine");
  if (flying && "turn" in held && held.turn === launch?.turn) return t(`flying.${flying.weapon}`);
  if (!armed) return null;
  const { weapon, aim } = armed;
  if (!aim) return t(`aim.${weapon}`);
  return t(`aimed.${weapon}`, { cells: reachInWords(view.rules, { weapon, aim }) });
}

/** @type {Selector<string>} The page can't tell a server that is down from a link that is. */
function whileOffline({ view, info }) {
  const opponent = opponentOf(view);
  const playing = opponent && !view.outcome && !view.players.some((player) => player?.awaited);
  const clock = playing && view.clock ? t("status.clock_runs") : "";
  if (info.caller === "tunnel") return sentences(clock, t("status.ask_host"));
  if (clock) return clock;
  if (playing && view.hurry && !opponent.level)
    return t("status.may_claim", { name: opponent.name });
  return view.you === null ? t("status.watching") : t("status.safe");
}

/** @type {(view: View, placing: boolean) => Headline} */
function beforeBattle(view, placing) {
  if (view.you === null) return { title: t("status.being_placed"), detail: t("status.watching") };
  const opponent = opponentOf(view);
  if (!opponent) {
    return placing
      ? { title: t("home.invite"), detail: t("status.place_meanwhile") }
      : { title: t("status.waiting"), detail: t("status.begins") };
  }
  const name = playerName(opponent);
  let detail = t("status.yet_to_place", { name });
  if (opponent.placed) detail = t("note.ready", { name });
  else if (opponent.present && !opponent.awaited) detail = t("status.is_placing", { name });
  const title = view.together
    ? t("status.place_named", { name: nameOf(view, view.you) })
    : t("status.place");
  return placing ? { title, detail, tone: "act" } : { title: t("status.ready"), detail };
}

/** @type {(view: View, outcome: Outcome) => Headline} */
function result(view, outcome) {
  const { winner } = outcome;
  const detail = sentences(endingInWords(view, outcome), rematchNews(view));
  if (winner === null) return { title: t("state.drawn"), detail };
  if (view.you === null || view.together) {
    const title = t("status.won", { name: nameOf(view, winner) });
    return { title, detail, tone: view.together && "won" };
  }
  return winner === view.you
    ? { title: t("status.you_won"), detail, tone: "won" }
    : { title: t("status.you_lost"), detail, tone: "lost" };
}

/** @param {View} view */
function rematchNews(view) {
  const opponent = opponentOf(view);
  if (view.next) return t("status.rematch_followed");
  if (!opponent || view.you === null || view.together || view.tournament) return null;
  const name = playerName(opponent);
  const offered = view.players[view.you]?.rematch;
  const gone = opponent.present === false && view.hurry;
  if (opponent.rematch) return t("status.offers", { name });
  if (offered)
    return gone ? t("status.offer_stands", { name }) : t("status.awaiting_answer", { name });
  if (gone && view.outcome?.reason !== "abandoned") return t("status.has_left", { name });
  const last = view.log.filter((entry) => entry.type === "rematch").at(-1);
  return last?.answer === "declined" && last.seat !== view.you
    ? t("status.declined", { name })
    : null;
}

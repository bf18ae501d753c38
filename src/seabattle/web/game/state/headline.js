// What the status line says at each moment of a game.

import { cellName } from "../../lib/cells.js";
import { capitalised, counted } from "../../lib/words.js";
import { endingInWords, isBackfire, isSalvo, nameOf, opponentOf } from "../view.js";
import { reachInWords, useOf } from "../weapons.js";
import { shownOutcome, shownTurn } from "./pacing.js";
import { isPlacing } from "./placing.js";

/** @typedef {{title: string, detail: string, tone?: "act" | "won" | "lost" | "offline"}} Headline */

const TO_AIM = {
  bomb: "Pick a cell for the bomb.",
  torpedo: "Pick a row for the torpedo.",
  radar: "Pick a cell for the radar.",
};
const ON_ITS_WAY = {
  bomb: "A bomb is falling.",
  torpedo: "A torpedo is running.",
  radar: "The radar is sweeping.",
};

/** @type {(view: View) => boolean} */
export const isOfferedRematch = (view) => Boolean(opponentOf(view)?.rematch && !view.next);

/** @param {State} state */
export function tabTitle(state) {
  const { title, tone } = headline(state);
  return isOfferedRematch(state.view) ? "● Rematch?" : tone === "act" ? `● ${title}` : title;
}

/** @type {Selector<Headline>} */
export function headline(state) {
  const { view, aimed } = state;
  const [turn, outcome] = [shownTurn(state), shownOutcome(state)];
  if (!state.online)
    return { title: "Reconnecting…", detail: whileOffline(state), tone: "offline" };
  if (outcome) return result(view, outcome);
  if (!turn) return beforeBattle(view, isPlacing(state));
  const news = weaponNews(state);
  if (turn.seat !== view.you) {
    const patience = view.hurry ? "Brace for their shot." : "No hurry. You can come back later.";
    const detail = news ?? (view.you === null ? "You are watching." : patience);
    return { title: `${nameOf(view, turn.seat)}'s turn`, detail };
  }
  const { shots } = turn;
  const names = aimed.map((cell) => cellName(view.rules, cell)).join(" ");
  let detail = "Pick a cell, or type one.";
  if (news) detail = news;
  else if (!shots) detail = "The salvo is landing.";
  else if (aimed.length === shots) detail = `Aiming at ${names}.`;
  else if (aimed.length) detail = `Pick ${shots - aimed.length} more: ${names}`;
  else if (isSalvo(view.rules)) detail = `Pick ${counted(shots, "target")}, then fire.`;
  return { title: "Your turn", detail, tone: "act" };
}

/** @type {Selector<string | null>} What a weapon or a mine is doing, if anything. */
function weaponNews({ view, shown, launch, armed }) {
  const held = view.log[shown];
  const flying = useOf(held);
  if (isBackfire(held)) return "A mine has gone off!";
  if (flying && "turn" in held && held.turn === launch?.turn) return ON_ITS_WAY[flying.weapon];
  if (!armed) return null;
  const { weapon, aim } = armed;
  if (!aim) return TO_AIM[weapon];
  return `${capitalised(weapon)} on ${reachInWords(view.rules, { weapon, aim })}.`;
}

/** @type {Selector<string>} The page can't tell a server that is down from a link that is. */
function whileOffline({ view, info }) {
  const opponent = opponentOf(view);
  const playing = opponent && !view.outcome && !view.players.some((player) => player?.awaited);
  const clock = playing && view.clock ? "The clock may be running." : "";
  if (info.caller === "tunnel")
    return `${clock} If this lasts, ask the host for a new link.`.trim();
  if (clock) return clock;
  if (playing && view.hurry && !opponent.level)
    return `If this lasts, ${opponent.name} can claim the win.`;
  return view.you === null ? "You are watching." : "Your game is safe.";
}

/** @type {(view: View, placing: boolean) => Headline} */
function beforeBattle(view, placing) {
  if (view.you === null)
    return { title: "The fleets are being placed", detail: "You are watching." };
  const opponent = opponentOf(view);
  if (!opponent) {
    return placing
      ? { title: "Invite a friend", detail: "Place your fleet while you wait." }
      : { title: "Waiting for a friend", detail: "The game begins when they have joined." };
  }
  const unplaced = opponent.present && !opponent.awaited ? "is placing" : "has yet to place";
  const detail = `${opponent.name} ${opponent.placed ? "is ready" : `${unplaced} their fleet`}.`;
  return placing
    ? { title: "Place your fleet", detail, tone: "act" }
    : { title: "You are ready", detail };
}

/** @type {(view: View, outcome: Outcome) => Headline} */
function result(view, outcome) {
  const { winner } = outcome;
  const detail = [endingInWords(view, outcome), rematchNews(view)].filter(Boolean).join(" ");
  if (winner === null) return { title: "Nobody won", detail };
  if (view.you === null) return { title: `${nameOf(view, winner)} won`, detail };
  return winner === view.you
    ? { title: "You won!", detail, tone: "won" }
    : { title: "You lost", detail, tone: "lost" };
}

/** @param {View} view */
function rematchNews(view) {
  const opponent = opponentOf(view);
  if (view.next) return "A rematch followed.";
  if (!opponent || view.you === null) return null;
  const { name } = opponent;
  const offered = view.players[view.you]?.rematch;
  const gone = opponent.present === false && view.hurry;
  if (opponent.rematch) return `${name} offers a rematch.`;
  if (offered)
    return gone ? `${name} has left. Your offer stands.` : `Waiting for ${name} to accept.`;
  if (gone && view.outcome?.reason !== "abandoned") return `${name} has left.`;
  const last = view.log.filter((entry) => entry.type === "rematch").at(-1);
  return last?.answer === "declined" && last.seat !== view.you
    ? `${name} declined a rematch.`
    : null;
}

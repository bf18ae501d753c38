// Decides who someone is at a game's address: a player back at a seat, a guest or a spectator.

import { api, messageOf, Refusal, serverInfo } from "../lib/api.js";
import { plainCode } from "../lib/codes.js";
import { button, h, setText } from "../lib/dom.js";
import { nameField } from "../lib/name.js";
import { savedSeats, setTabToken, tabToken } from "../lib/seats.js";
import { keepSpare } from "../lib/storage.js";
import { rulesTitle } from "../lib/words.js";
import { presentCard } from "../shell.js";
import { fleetList } from "./fleet-list.js";
import { rulesList } from "./invite.js";
import { sitDown } from "./session.js";

/** @import { ServerInfo, View } from "../lib/protocol.js" */
/** @import { SavedSeat } from "../lib/seats.js" */

/**
 * @param {string} typed The code as the address has it.
 * @param {AbortSignal} signal
 */
export async function enterGame(typed, signal) {
  const info = await serverInfo();
  const pass = /^#pass=(.+)/.exec(location.hash)?.[1];
  if (pass) await usePass(typed, pass, signal);
  let game = plainCode(typed);
  /** @param {string | null} token */
  const sit = (token) => {
    setTabToken(game, token);
    sitDown(game, token, info, signal);
  };
  if (signal.aborted) return;
  if (tabToken(game)) return sit(tabToken(game));

  /** @type {View} */
  const view = await api(`/api/games/${typed}`, { signal });
  game = view.game;
  // A rematch keeps its tokens, and may have begun while this browser was away.
  const held = savedSeats(game);
  const seats = held.length || !view.previous ? held : savedSeats(view.previous);
  if (view.players.includes(null)) offerSeat(view, seats[0], info, sit, signal);
  else if (seats.length > 1 && !view.outcome) chooseSeat(view, seats, sit);
  else sit(seats[0]?.token ?? null);
}

/**
 * @param {string} typed
 * @param {string} pass
 * @param {AbortSignal} signal
 */
async function usePass(typed, pass, signal) {
  const game = plainCode(typed);
  try {
    const { token } = await api(`/api/games/${typed}/resume`, { body: { pass }, signal });
    setTabToken(game, token);
  } catch (error) {
    // Scanning the code a second time should not lock out a device that already has the seat.
    if (signal.aborted || !savedSeats(game).length) throw error;
  }
  history.replaceState(null, "", location.pathname);
  keepSpare();
}

/**
 * @param {View} view
 * @param {SavedSeat | undefined} own The maker's seat, if this browser holds it.
 * @param {ServerInfo} info
 * @param {(token: string | null) => void} sit
 * @param {AbortSignal} signal
 */
function offerSeat(view, own, info, sit, signal) {
  const name = nameField(info.limits.name);
  const problem = h("p", { class: "problem", role: "alert" });
  const join = h("button", { class: `button large ${own ? "" : "primary"}` }, "Join");
  const watch = button("Watch the game", () => sit(null), { hidden: true });
  let joining = false;

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (joining) return;
    joining = true;
    try {
      const body = { name: name.input.value };
      sit((await api(`/api/games/${view.game}/join`, { body, signal })).token);
    } catch (error) {
      joining = false;
      setText(problem, messageOf(error));
      watch.hidden = !(error instanceof Refusal && error.code === "game_full");
    }
  }

  const form = h("form", { class: "stack", onsubmit }, name.element, join, problem, watch);
  const maker = view.players[0]?.name;
  if (own) {
    presentCard(
      "This is your own invitation",
      h("p", {}, `You made this game as ${maker}, and nobody has joined it yet.`),
      button("Resume", () => sit(own.token), { class: "button large primary" }),
      h("p", { class: "divider soft small" }, "or be the other player"),
      form,
    );
  } else {
    presentCard(
      `${maker} challenges you`,
      fleetList(view.rules, "The fleet").element,
      h("h2", { class: "eyebrow" }, rulesTitle(view.rules)),
      rulesList(view),
      form,
    );
  }
}

/**
 * @param {View} view
 * @param {SavedSeat[]} seats
 * @param {(token: string) => void} sit
 */
function chooseSeat(view, seats, sit) {
  const choices = [...seats]
    .sort((a, b) => a.seat - b.seat)
    .map(({ seat, token }) => {
      const player = view.players[seat];
      const role = seat ? "who joined" : "who made the game";
      return button(`Resume as ${player?.name}, ${role}`, () => sit(token), {
        class: `button large ${player?.present ? "" : "primary"}`,
      });
    });
  presentCard("Which player are you?", h("p", {}, "This browser holds both seats."), ...choices);
}

// Decides who someone is at a game's address: a player back at a seat, a guest or a spectator.

import { api, loaded, messageOf, Refusal } from "../lib/api.js";
import { plainCode, randomHex } from "../lib/codes.js";
import { button, errorLine, h, setText } from "../lib/dom.js";
import { nameField } from "../lib/name.js";
import { savedSeats, setTabToken, tabToken } from "../lib/seats.js";
import { device, keepFallback, tab } from "../lib/storage.js";
import { rulesTitle } from "../lib/words.js";
import { showCard } from "../shell.js";
import { fleetList } from "./ui/fleet-list.js";
import { rulesList } from "./ui/rules-list.js";

/** @import { SavedSeat } from "../lib/seats.js" */
/** @typedef {{view: View, name_limit: number}} Invitation */

/**
 * @param {string} typed The code as the address has it.
 * @param {AbortSignal} signal
 */
export async function enterGame(typed, signal) {
  const game = plainCode(typed);
  const pass = new URLSearchParams(location.hash.slice(1)).get("pass");
  if (pass) await usePass(typed, pass, signal);
  if (signal.aborted) return;
  const token = tabToken(game) ?? (await findSeat(typed, signal));
  if (signal.aborted) return;
  setTabToken(game, token);
  const [{ startSession }, info] = await Promise.all([loadSession(), api.serverInfo()]);
  if (!signal.aborted) startSession(game, token, info, signal);
}

/**
 * The open invitation that came in the HTML. A browser may have kept that from before the seat
 * was taken, so it is not for anyone who holds one.
 * @param {string} game
 * @returns {Invitation | null}
 */
function invitationInPage(game) {
  const tag = document.querySelector("meta[name=invitation]");
  tag?.remove();
  const invitation = JSON.parse(tag?.getAttribute("content") ?? "null");
  return invitation?.view.game === game && !savedSeats(game).length ? invitation : null;
}

/** Most of the page's code, which an invitation does not wait for. */
function loadSession() {
  return loaded(import("./session.js"));
}

/**
 * @param {string} typed
 * @param {AbortSignal} signal
 * @returns {Promise<string | null>} The seat's token, or null to watch.
 */
async function findSeat(typed, signal) {
  const sent = invitationInPage(plainCode(typed));
  /** @type {[View, number]} */
  const [view, nameLimit] = await Promise.all([
    sent?.view ?? api.view(typed, signal),
    sent?.name_limit ?? api.serverInfo().then(({ limits }) => limits.name),
  ]);
  // The seat may be this tab's own, if the answer to its Join was lost.
  if (!view.players.includes(null) && tab.get(`join.${view.game}`)) {
    try {
      return await join(view.game, device.get("name") ?? "", signal);
    } catch (error) {
      if (!(error instanceof Refusal) || error.retry) throw error;
    }
  }
  // A rematch keeps its tokens, and may have begun while this browser was away.
  const held = savedSeats(view.game);
  const seats = held.length || !view.previous ? held : savedSeats(view.previous);
  return new Promise((enter) => {
    if (signal.aborted) enter(null);
    else if (view.players.includes(null)) offerSeat(view, seats[0], nameLimit, enter, signal);
    else if (seats.length > 1 && !view.outcome) chooseSeat(view, seats, enter);
    else enter(seats[0]?.token ?? null);
  });
}

/**
 * The same key gets the same seat, so it is kept until an answer comes. It is this tab's alone,
 * because another tab may be another player.
 * @type {(game: string, name: string, signal: AbortSignal) => Promise<string>}
 */
async function join(game, name, signal) {
  const key = tab.get(`join.${game}`) ?? randomHex(16);
  tab.set(`join.${game}`, key);
  const { token } = await api.join(game, { name, key }, signal).catch((error) => {
    if (isFull(error)) tab.remove(`join.${game}`);
    throw error;
  });
  setTabToken(game, token);
  tab.remove(`join.${game}`);
  return token;
}

/** @param {unknown} error */
const isFull = (error) => error instanceof Refusal && error.code === "game_full";

/** @type {(typed: string, passAndSeat: string, signal: AbortSignal) => Promise<void>} */
async function usePass(typed, passAndSeat, signal) {
  const game = plainCode(typed);
  const [pass, seat] = passAndSeat.split("/"); // only the host's return links name a seat
  if (seat) await confirmReturn(await api.view(typed, signal), Number(seat));
  // A pass works once, so nothing may be left to load between using it and saving the seat.
  await loadSession();
  try {
    setTabToken(game, (await api.usePass(typed, pass, signal)).token);
  } catch (error) {
    // Scanning the code a second time should not lock out a device that already has the seat.
    if (signal.aborted || !savedSeats(game).length) throw error;
  }
  history.replaceState(null, "", location.pathname);
  keepFallback();
}

/**
 * Waits for a press, so that neither a messaging app's preview nor a slip uses the link up.
 * @type {(view: View, seat: number) => Promise<unknown>}
 */
function confirmReturn(view, seat) {
  const name = view.players[seat]?.name ?? "its player";
  loadSession().catch(() => {});
  return new Promise((confirmed) =>
    showCard(
      "Back to your game",
      h("p", `This link is for ${name}. It works once, and both players are told.`),
      button(`Resume as ${name}`, confirmed, "button large primary"),
    ),
  );
}

/**
 * @param {View} view
 * @param {SavedSeat | undefined} own The maker's seat, if this browser holds it.
 * @param {number} nameLimit
 * @param {(token: string | null) => void} enter
 * @param {AbortSignal} signal
 */
function offerSeat(view, own, nameLimit, enter, signal) {
  const name = nameField(nameLimit);
  const problem = errorLine();
  const submit = h(`button.button.large.${own ? "" : "primary"}`, "Join");
  const watch = button("Watch the game", () => enter(null), { hidden: true });
  let joining = false;

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (joining) return;
    joining = true;
    try {
      await ready; // the seat is saved only once the game is on the screen
      enter(await join(view.game, name.input.value, signal));
    } catch (error) {
      joining = false;
      setText(problem, messageOf(error));
      watch.hidden = !isFull(error);
    }
  }

  const form = h("form.stack", { onsubmit }, name.element, submit, problem, watch);
  const maker = view.players[0]?.name;
  if (own) {
    showCard(
      "This is your own invitation",
      h("p", `You made this game as ${maker}, and nobody has joined it yet.`),
      button("Resume", () => enter(own.token), "button large primary"),
      h("p.divider.soft.small", "or be the other player"),
      form,
    );
  } else {
    showCard(
      `${maker} challenges you`,
      fleetList(view.rules, "The fleet").element,
      form,
      h("h2.eyebrow", rulesTitle(view.rules)),
      rulesList(view),
    );
  }
  // After the first paint, which it would hold up.
  const ready = new Promise((later) => setTimeout(later, 50)).then(() =>
    Promise.allSettled([loadSession(), api.serverInfo()]),
  );
}

/**
 * @param {View} view
 * @param {SavedSeat[]} seats
 * @param {(token: string) => void} enter
 */
function chooseSeat(view, seats, enter) {
  seats.sort((a, b) => a.seat - b.seat);
  const choices = seats.map(({ seat, token }) => {
    const player = view.players[seat];
    const role = seat ? "who joined" : "who made the game";
    return button(
      `Resume as ${player?.name}, ${role}`,
      () => enter(token),
      `button large ${player?.present ? "" : "primary"}`,
    );
  });
  showCard("Which player are you?", h("p", "This browser holds both seats."), ...choices);
}

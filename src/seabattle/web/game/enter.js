// Decides who someone is at a game's address: a player back at a seat, a guest or a spectator.

import { api, loaded, messageOf, Refusal } from "../lib/api.js";
import { codeInAddress } from "../lib/codes.js";
import { button, errorLine, h, setText } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { nameField } from "../lib/name.js";
import { pairOf } from "../lib/pairs.js";
import { fragment, isPinned, redirect } from "../lib/router.js";
import { isFull, join, joinIsUnanswered, usePass } from "../lib/seating.js";
import { savedSeats, setTabToken, tabToken } from "../lib/seats.js";
import { liveGame, seatsAlong } from "../lib/series.js";
import { device, keepFallback } from "../lib/storage.js";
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
  const game = codeInAddress(typed);
  const pass = new URLSearchParams(location.hash.slice(1)).get("pass");
  if (pass) await enterWithPass(game, pass, signal);
  await leadToLiveGame(game, game, signal);
  if (signal.aborted) return;
  // A projector must never show the fleet of a seat that its browser holds.
  const token = fragment() === "watch" ? null : (tabToken(game) ?? (await findSeat(game, signal)));
  if (signal.aborted) return;
  setTabToken(game, token);
  const [{ startSession }, info] = await Promise.all([loadSession(), api.serverInfo()]);
  const pair = pairOf(token);
  if (pair) {
    const { playOnOneDevice } = await loaded(import("../one-device/turns.js"));
    await playOnOneDevice(game, pair, info, signal);
  } else if (!signal.aborted) startSession(game, token, info, signal);
}

/**
 * Leaves `game` for its series' live game, if that is another. Doing so aborts `signal`.
 * @param {string} game
 * @param {string} held A game of the series in which this browser may have a seat.
 * @param {AbortSignal} signal
 */
async function leadToLiveGame(game, held, signal) {
  const live = isPinned() ? null : await liveGame(held, signal);
  if (!live || live === game || signal.aborted) return;
  if (tabToken(game)) setTabToken(live, tabToken(game));
  redirect(`/g/${live}`);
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
 * @param {string} game
 * @param {AbortSignal} signal
 * @returns {Promise<string | null>} The seat's token, or null to watch.
 */
async function findSeat(game, signal) {
  const sent = invitationInPage(game);
  /** @type {[View, number]} */
  const [view, nameLimit] = await Promise.all([
    sent?.view ?? api.view(game, signal),
    sent?.name_limit ?? api.serverInfo().then(({ limits }) => limits.name),
  ]);
  // The seat may be this browser's own, if the answer to its Join was lost.
  if (!view.players.includes(null) && joinIsUnanswered(game)) {
    try {
      return await join(view.game, device.get("name") ?? "", signal);
    } catch (error) {
      if (!(error instanceof Refusal) || error.retry) throw error;
    }
  }
  // This browser may have left the series before this game, or come to it later.
  const held = savedSeats(game);
  const seats = held.length ? held : await seatsAlong(view, "previous", signal);
  const [later] = seats.length ? [] : await seatsAlong(view, "next", signal);
  if (later) await leadToLiveGame(game, later.game, signal);
  return new Promise((enter) => {
    if (signal.aborted) enter(null);
    else if (view.players.includes(null)) offerSeat(view, seats[0], nameLimit, enter, signal);
    else if (seats.length > 1 && !view.outcome) chooseSeat(view, seats, enter);
    else enter(seats[0]?.token ?? null);
  });
}

/** @type {(game: string, passAndSeat: string, signal: AbortSignal) => Promise<void>} */
async function enterWithPass(game, passAndSeat, signal) {
  const [pass, seat] = passAndSeat.split("/"); // only the host's return links name a seat
  if (seat) await confirmReturn(await api.view(game, signal), Number.parseInt(seat, 10));
  // A pass works once, so nothing may be left to load between using it and saving the seat.
  await loadSession();
  try {
    await usePass(game, pass, signal);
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
  const name = view.players[seat]?.name ?? "?";
  loadSession().catch(() => {});
  return new Promise((confirmed) =>
    showCard(
      t("enter.back"),
      h("p", t("enter.link_for", { name })),
      button([icon("play"), t("enter.resume_as", { name })], confirmed, "button large primary"),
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
  const name = nameField(nameLimit, Boolean(own));
  const problem = errorLine();
  const submit = h(`button.button.large.${own ? "" : "primary"}`, icon("play"), t("enter.join"));
  const watch = button([icon("eye"), t("enter.watch")], () => enter(null), { hidden: true });
  let joining = false;

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (joining) return;
    joining = true;
    try {
      await ready; // the seat is saved only once the game is on the screen
      enter(await join(view.game, name.value(), signal));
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
      t("enter.own"),
      h("p", t("enter.made_as", { name: maker })),
      button([icon("play"), t("enter.resume")], () => enter(own.token), "button large primary"),
      h("p.divider.soft.small", t("enter.or_other")),
      form,
    );
  } else {
    showCard(
      t("enter.challenge", { name: maker }),
      fleetList(view.rules, t("fleet.the")).element,
      form,
      h("h2.eyebrow", rulesTitle(view)),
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
    const name = player?.name;
    return button(
      seat ? t("enter.as_joiner", { name }) : t("enter.as_maker", { name }),
      () => enter(token),
      `button large ${player?.present ? "" : "primary"}`,
    );
  });
  showCard(t("enter.which"), h("p", t("enter.both_seats")), ...choices);
}

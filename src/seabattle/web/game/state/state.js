// All that the game screen knows, in one plain object. Nothing in this folder touches the DOM, the
// network or a clock. A change replaces the state's fields and never edits their values, so a
// shallow copy keeps the state as it was.

import { lowerSeat, nearSeat } from "../view.js";
import { runQueue } from "./aiming.js";
import { disarmIfSpent } from "./arming.js";
import { isCountingDown, trackAbsence } from "./countdowns.js";
import { firstUnseen, handOverAt, paceReplay, replayEndsAt } from "./hand-over.js";
import { noteEnding, notePlayers } from "./notes.js";
import { sendNext } from "./outbox.js";
import { nextEntryAt, showAll, showDue } from "./pacing.js";
import { sendFleetInTime, startPlacing } from "./placing.js";

/**
 * What the browser kept from earlier visits.
 * @typedef {object} Saved
 * @property {import("./outbox.js").Pending[]} [outbox]
 * @property {Fleet} [fleet]
 * @property {string} [draft]
 * @property {Cell[]} [aimed]
 * @property {import("./arming.js").Armed} [armed]
 * @property {(string | null)[]} [seals]
 * @property {boolean} [muted]
 */

const COUNTDOWN_STEP_MS = 200;

/**
 * @param {View} view A connection's first.
 * @param {ServerInfo} info
 * @param {Saved} saved
 */
export function createState(view, info, saved) {
  return {
    info,
    /** The time of the latest change, in milliseconds. */
    now: 0,
    online: true,
    /** Whether the tab is in the background. */
    hidden: false,
    reducedMotion: false,
    /** The newest view, with the whole log. */
    view,
    viewAt: 0,
    /** Each seal as this browser first saw it. */
    seals: firstSeals(view, saved.seals ?? []),
    /** How many of the log's entries are on show. */
    shown: firstUnseen(view),
    /** Whether a player who was handed the device is being shown what the other did. */
    replaying: firstUnseen(view) < view.log.length,
    shotShownAt: -Infinity,
    /** The latest weapon that was seen on its way. */
    launch: /** @type {{turn: number, at: number} | null} */ (null),
    /** The cells that the Fire button would shoot at. */
    aimed: saved.aimed ?? [],
    /** The weapon that the next pick is for. A salvo's picks wait behind it. */
    armed: saved.armed ?? null,
    /** The cell that the mouse or the keyboard is on, while a weapon is armed. */
    pointed: /** @type {Cell | null} */ (null),
    /** Picked while the last shot or the computer's reply was still on its way. */
    queued: /** @type {import("./aiming.js").Targets[]} */ ([]),
    /** A shot that can't hit, which the player is asked to confirm. */
    doubt: /** @type {import("./aiming.js").Doubt | null} */ (null),
    lastClick: { key: "", at: 0 },
    placing: startPlacing(view.rules, saved.fleet ?? []),
    /** The commands that the server has yet to answer, oldest first. */
    outbox: saved.outbox ?? [],
    /** The id of the command that was sent on this connection. */
    inFlight: /** @type {string | null} */ (null),
    /** When the oldest command, which was refused for now, may be sent again. */
    retryAt: 0,
    notes: /** @type {import("./notes.js").Note[]} */ ([]),
    /** The seats that a note has called away. */
    notedAway: /** @type {number[]} */ ([]),
    absentSince: /** @type {number | null} */ (null),
    /** The text in the message field. */
    draft: saved.draft ?? "",
    muted: saved.muted ?? false,
    /** Whether the player's own sea has been made the large one, on an upright screen. */
    zoomed: false,
    /** In a tournament, the seconds until the round's time is up. */
    roundLeft: /** @type {number | null} */ (null),
    /** Known to the host alone. */
    sharing: /** @type {Sharing | null} */ (null),
  };
}

/**
 * Makes a change, and all that follows from it or has fallen due. Returns the state as it was.
 * @type {(state: State, now: number, change: Change) => State}
 */
export function step(state, now, change) {
  const before = { ...state };
  state.now = now;
  change(state);
  paceReplay(state);
  showDue(state);
  runQueue(state);
  sendFleetInTime(state);
  sendNext(state);
  trackAbsence(state);
  noteEnding(state, before);
  return before;
}

/** @type {Selector<number>} When time alone calls for the next step, or Infinity. */
export function nextStepAt(state) {
  const retry = state.retryAt > state.now ? state.retryAt : Infinity;
  const countdown = isCountingDown(state) ? state.now + COUNTDOWN_STEP_MS : Infinity;
  return Math.min(nextEntryAt(state), retry, countdown, handOverAt(state), replayEndsAt(state));
}

/** @type {(view: View, seen: (string | null)[]) => (string | null)[]} */
const firstSeals = ({ players }, seen) =>
  players.map((player, seat) => seen[seat] ?? player?.seal ?? null);

/** @type {Change<[View]>} */
export function receiveView(state, view) {
  const before = state.view;
  state.view = { ...view, from: 0, log: before.log.slice(0, view.from).concat(view.log) };
  state.viewAt = state.now;
  state.online = true;
  state.shown = Math.min(state.shown, state.view.log.length);
  state.seals = firstSeals(view, state.seals);
  if (view.turn?.number !== before.turn?.number) state.aimed = [];
  if (view.outcome) state.queued = [];
  disarmIfSpent(state);
  notePlayers(state, before);
  if (state.hidden) showAll(state); // a tab that nobody sees holds no shots back
}

/** @type {Change<[number | null]>} */
export function setRoundLeft(state, seconds) {
  state.roundLeft = seconds;
}

/** @type {Change<[boolean]>} */
export function setHidden(state, hidden) {
  state.hidden = hidden;
}

/** @type {Selector<boolean>} Whether to tell the server that the player has come to the game. */
export const mustArrive = ({ view, online, hidden }) =>
  online && !hidden && view.you !== null && Boolean(view.players[view.you]?.awaited);

/** @type {Change} */
export function loseConnection(state) {
  state.online = false;
  state.inFlight = null;
}

/** @type {Selector<boolean>} Whether the lower sea is the large one. */
export const isZoomed = ({ view, zoomed, replaying }) =>
  replaying || zoomed !== (lowerSeat(view) !== nearSeat(view));

/** @type {Change} */
export function toggleZoom(state) {
  if (state.replaying) showAll(state);
  else state.zoomed = !state.zoomed;
}

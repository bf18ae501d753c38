// Commands on their way. One is in flight at a time, and it stays here until the server answers its
// id. The server obeys an id only once, so it is safe to send again after a reconnection or reload.

import { cellName, sameCell } from "../../lib/cells.js";
import { randomHex } from "../../lib/codes.js";
import { t } from "../../lib/language.js";
import { refusalInWords } from "../../lib/refusals.js";
import { movesOfTurn, nearSeat, shotsBy } from "../view.js";
import { useOf } from "../weapons.js";
import { addNotice } from "./notes.js";
import { showAll } from "./pacing.js";

/** @typedef {{command: Command, id: string}} Pending */
/** @typedef {{command: Command, id?: string, since?: number}} Stored */

const ID_BYTES = 6;
const RETRY_MS = 700;

/**
 * Format 1 may have no id, but in `since` the log's length when a command was
 * sent. A later entry by this seat means that it was carried out.
 * @type {(stored: Stored[], view: View) => Pending[]}
 */
export function restoredOutbox(stored, { log, you }) {
  return stored
    .filter(({ since = log.length }) => !log.slice(since).some((entry) => entry.seat === you))
    .map(({ command, id = randomHex(ID_BYTES) }) => ({ command, id }));
}

/** @type {Selector<Command[]>} */
export const pendingCommands = ({ outbox }) => outbox.map(({ command }) => command);

/** @type {Change<[Command]>} */
export function send(state, command) {
  const same = (/** @type {Command} */ other) => JSON.stringify(other) === JSON.stringify(command);
  const doubleClick = command.type !== "say" && pendingCommands(state).some(same);
  if (!doubleClick) state.outbox = [...state.outbox, { command, id: randomHex(ID_BYTES) }];
  showAll(state);
}

/** @type {Change} The session writes to the socket when `inFlight` changes. */
export function sendNext(state) {
  if (state.online && state.now >= state.retryAt) state.inFlight = state.outbox[0]?.id ?? null;
}

/** @type {Change<[string]>} */
export function receiveDone(state, id) {
  if (id !== state.inFlight) return;
  state.outbox = state.outbox.slice(1);
  state.retryAt = 0;
}

/** @type {Change<[ServerError]>} */
export function receiveError(state, error) {
  const { id, retry, overtaken } = error;
  if (id !== state.inFlight) return;
  const { command } = state.outbox[0];
  // A retry is explained once, and the screen already shows what overtook a command.
  if (!overtaken && !(retry && state.retryAt)) addNotice(state, refusalInWords(error));
  if (overtaken && command.type === "fire") noteUnfired(state, command);
  // A message goes back to its writer, so that it never holds up a shot.
  if (command.type === "say") state.draft = `${command.text} ${state.draft}`.trim();
  if (command.type === "say" || !retry) return receiveDone(state, id);
  state.inFlight = null;
  state.retryAt = state.now + RETRY_MS;
}

/** @type {Change<[Command & {type: "fire"}]>} Another tab may have fired the same shots. */
function noteUnfired(state, { turn, cells, weapon }) {
  const { view } = state;
  if (weapon) {
    const used = useOf(movesOfTurn(view.log, turn)[0])?.weapon === weapon;
    if (!used) addNotice(state, t("notice.not_used", { weapon }));
    return;
  }
  const fired = shotsBy(view.log, nearSeat(view));
  const names = cells
    .filter((cell) => !fired.some((shot) => sameCell(shot.cell, cell)))
    .map((cell) => cellName(view.rules, cell));
  if (names.length) addNotice(state, t("notice.not_fired", { cells: names }));
}

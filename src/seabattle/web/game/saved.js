// The parts of a game's state that outlast a reload or a closed tab, and their keys in the browser's
// storage. Two tabs may hold one seat, so each waiting command has a key of its own.

import { isMuted, setMuted } from "../lib/mutes.js";
import { forgetKeys } from "../lib/seating.js";
import { saveSeat } from "../lib/seats.js";
import { fleetOf } from "../lib/ships.js";
import { device, tab } from "../lib/storage.js";
import { restoredOutbox } from "./state/outbox.js";
import { isPlacing } from "./state/placing.js";

/** @import { Pending } from "./state/outbox.js" */
/** @import { Saved } from "./state/state.js" */

/** @type {(view: Pick<View, "game" | "you">, part: string) => string} */
const keyOf = ({ game, you }, part) => `game.${game}.${you}.${part}`;

/** @type {(key: string, value: unknown) => void} An empty value is removed. */
const keep = (key, value) => (value ? device.set(key, value) : device.remove(key));

/** @type {(view: View) => Fleet | null} Any mines follow the ships, as placements of one cell. */
export const savedFleet = (view) => device.get(keyOf(view, "fleet"));

/** @type {(view: View, token: string | null) => Saved} */
export function loadSaved(view, token) {
  if (!token) return { seals: tab.get(`seals.${view.game}`) ?? [] };
  const { seals } = saveSeat(view, token, true);
  forgetKeys(view);
  moveFromTab(view);
  moveFromLastGame(view);
  const aim = device.get(keyOf(view, "aim"));
  const armed = device.get(keyOf(view, "weapon"));
  return {
    outbox: storedOutbox(view),
    fleet: savedFleet(view) ?? undefined,
    draft: device.get(keyOf(view, "draft")),
    aimed: aim?.turn === view.turn?.number ? aim?.cells : [],
    armed: armed?.turn === view.turn?.number ? armed?.armed : undefined,
    seals,
    muted: isMuted(token),
  };
}

/** @type {(state: State, before: State, token: string | null) => void} */
export function saveChanges(state, before, token) {
  const { view, outbox, placing, draft, aimed, muted } = state;
  if (!token) {
    if (view !== before.view) tab.set(`seals.${view.game}`, state.seals);
    return;
  }
  if (view !== before.view) saveSeat(view, token, true);
  for (const { id } of before.outbox.filter((pending) => !outbox.includes(pending)))
    device.remove(keyOf(view, `outbox.${id}`));
  for (const pending of outbox.filter((pending) => !before.outbox.includes(pending)))
    storePending(view, pending);
  if (placing.pieces !== before.placing.pieces || (view !== before.view && !isPlacing(state)))
    keep(keyOf(view, "fleet"), isPlacing(state) && fleetOf(view.rules, placing.pieces));
  if (aimed !== before.aimed)
    keep(keyOf(view, "aim"), aimed.length && { turn: view.turn?.number, cells: aimed });
  if (state.armed !== before.armed || (state.armed && view !== before.view))
    keep(keyOf(view, "weapon"), state.armed && { turn: view.turn?.number, armed: state.armed });
  if (draft !== before.draft) keep(keyOf(view, "draft"), draft);
  if (muted !== before.muted) setMuted(token, muted);
}

/** @type {(view: Pick<View, "game" | "you">) => (Pending & {order: number})[]} */
const storedOutbox = (view) =>
  device.values(keyOf(view, "outbox.")).sort((a, b) => a.order - b.order);

/** @type {(view: View, pending: Pending) => void} */
function storePending(view, pending) {
  const order = (storedOutbox(view).at(-1)?.order ?? 0) + 1;
  device.set(keyOf(view, `outbox.${pending.id}`), { ...pending, order });
}

/**
 * Takes what was typed but not sent in the game before, and keeps it as this game's draft.
 * @param {View} view
 */
function moveFromLastGame(view) {
  if (!view.previous) return;
  const earlier = { game: view.previous, you: view.you };
  const unsent = storedOutbox(earlier).map(({ command }) => command.type === "say" && command.text);
  const drafts = [earlier, view].map((game) => device.get(keyOf(game, "draft")));
  keep(keyOf(view, "draft"), [...unsent, ...drafts].filter(Boolean).join(" "));
  for (const key of device.keys(keyOf(earlier, ""))) device.remove(key);
}

/**
 * Format 1 kept these for the tab alone.
 * @param {View} view
 */
function moveFromTab(view) {
  for (const part of ["outbox", "fleet", "draft"]) {
    const key = `${part}.${view.game}.${view.you}`;
    const value = tab.get(key);
    if (!value) continue;
    if (part !== "outbox") device.set(keyOf(view, part), value);
    else for (const pending of restoredOutbox(value, view)) storePending(view, pending);
    tab.remove(key);
  }
}

// The parts of a game's state that outlast a reload, and their keys in the browser's storage.

import { saveSeat } from "../lib/seats.js";
import { fleetOf } from "../lib/ships.js";
import { device, tab } from "../lib/storage.js";

/** @import { Saved } from "./state/state.js" */

const MUTES_KEPT = 20;

/** @type {() => (string | null)[]} A token lasts through a series, and so does its mute. */
const mutedTokens = () => device.get("muted") ?? [];

/** @type {(view: View, token: string | null) => Saved} */
export function loadSaved(view, token) {
  const key = `${view.game}.${view.you}`;
  return {
    outbox: tab.get(`outbox.${key}`),
    fleet: tab.get(`fleet.${key}`),
    draft: tab.get(`draft.${key}`),
    seals: token ? saveSeat(view, token).seals : [],
    muted: mutedTokens().includes(token),
  };
}

/** @type {(state: State, before: State, token: string | null) => void} */
export function saveChanges({ view, outbox, inFlight, placing, draft, muted }, before, token) {
  const key = `${view.game}.${view.you}`;
  if (token && view !== before.view) saveSeat(view, token);
  // Also as a command is sent, since a restored one may only now have been given its id.
  if (outbox !== before.outbox || inFlight !== before.inFlight) {
    if (outbox.length) tab.set(`outbox.${key}`, outbox);
    else tab.remove(`outbox.${key}`);
  }
  if (placing.ships !== before.placing.ships) tab.set(`fleet.${key}`, fleetOf(placing.ships));
  if (draft !== before.draft) tab.set(`draft.${key}`, draft);
  if (muted !== before.muted) {
    const others = mutedTokens().filter((other) => other !== token);
    device.set("muted", [...others.slice(-MUTES_KEPT), ...(muted ? [token] : [])]);
  }
}

/** @type {Change} */
export function moveDraftToRematch({ view, draft }) {
  tab.set(`draft.${view.next}.${view.you}`, draft);
  tab.remove(`draft.${view.game}.${view.you}`);
}

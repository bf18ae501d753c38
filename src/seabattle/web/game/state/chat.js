// The message field, in which both shots and chat are typed.

import { shotsInMessage } from "../../lib/notation.js";
import { queueTargets } from "./aiming.js";
import { addNotice } from "./notes.js";
import { send } from "./outbox.js";

/** @type {Change<[string]>} */
export function setDraft(state, text) {
  state.draft = text;
}

/** @type {Change} */
export function submitDraft(state) {
  const { rules, outcome } = state.view;
  const text = state.draft.trim();
  const [length, limit] = [[...text].length, state.info.limits.message];
  if (length > limit) {
    addNotice(state, `A message can have at most ${limit} characters. This one has ${length}.`);
    return;
  }
  state.draft = "";
  const said = text.replace(/^\/say(\s+|$)/i, "");
  const shots = outcome || said !== text ? null : shotsInMessage(rules, text);
  if (typeof shots === "string") addNotice(state, shots);
  else if (shots) queueTargets(state, { cells: shots, autoFire: true });
  else if (said) send(state, { type: "say", text: said });
}

/** @type {Change} */
export function toggleMute(state) {
  state.muted = !state.muted;
}

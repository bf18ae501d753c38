// The message field, in which both shots and chat are typed.

import { t } from "../../lib/language.js";
import { shotsInMessage } from "../../lib/notation.js";
import { weaponInMessage } from "../weapons.js";
import { fireWeapon, queueTargets } from "./aiming.js";
import { arm } from "./arming.js";
import { addNotice } from "./notes.js";
import { pendingCommands, send } from "./outbox.js";

/** Each is sent as an ordinary message, so every client can show it. */
export const REACTIONS = { good: "👍", funny: "😄", wow: "😮", sad: "😢" };

/** @param {string} text */
export const isReaction = (text) => Object.values(REACTIONS).includes(text);

/** @type {Change<[string]>} It leaves the draft alone. Taps on a dead connection count as one. */
export function react(state, text) {
  const waiting = pendingCommands(state).some((sent) => sent.type === "say" && sent.text === text);
  if (!waiting) send(state, { type: "say", text });
}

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
    addNotice(state, t("notice.too_long", { limit, length }));
    return;
  }
  state.draft = "";
  const said = text.replace(/^\/say(\s+|$)/i, "");
  const chat = outcome || said !== text;
  const call = chat ? null : (weaponInMessage(rules, text) ?? shotsInMessage(rules, text));
  if (typeof call === "string") addNotice(state, call);
  else if (Array.isArray(call)) fireTyped(state, call);
  else if (call?.aim && !call.looking) fireWeapon(state, call.weapon, call.aim);
  else if (call) arm(state, call.weapon, call.aim);
  else if (said && state.view.chat === false) addNotice(state, t("refusal.no_chat"));
  else if (said) send(state, { type: "say", text: said });
}

/** @type {Change<[Cell[]]>} */
function fireTyped(state, cells) {
  const weapon = state.armed?.weapon;
  if (!weapon) queueTargets(state, { cells, autoFire: true });
  else if (cells.length === 1) fireWeapon(state, weapon, cells[0]);
  else addNotice(state, t("notice.armed", { weapon }));
}

/** @type {Change} */
export function toggleMute(state) {
  state.muted = !state.muted;
}

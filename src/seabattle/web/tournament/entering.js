// Decides who someone is at a tournament's address: its organiser, a player, or a newcomer.

import { api, messageOf } from "../lib/api.js";
import { randomHex } from "../lib/codes.js";
import { button, errorLine, h, setText } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { typedName } from "../lib/name.js";
import { device, keepFallback } from "../lib/storage.js";
import { organiserToken, savedEntries, saveGrant, tabEntry } from "../lib/tournaments.js";
import { showCard } from "../shell.js";
import { nameOf, summaryOf, titleOf } from "./words.js";

/**
 * Asks with a key that is kept until the answer is, so that a lost answer makes no second place.
 * @type {(code: string, way: string, ask: (key: string) => Promise<Grant>) => Promise<Grant>}
 */
async function askOnce(code, way, ask) {
  const stored = `tournament.${code}.${way}`;
  const key = device.get(stored) ?? randomHex(16);
  device.set(stored, key);
  const grant = await ask(key).catch((error) => {
    if (error.code === "removed") device.remove(stored);
    throw error;
  });
  saveGrant(code, grant);
  device.remove(stored);
  return grant;
}

/** @type {(code: string, pass: string, signal: AbortSignal) => Promise<void>} */
export async function enterWithPass(code, pass, signal) {
  try {
    await askOnce(code, "resume", (key) => api.useTournamentPass(code, { pass, key }, signal));
  } catch (error) {
    // Scanning the code a second time should not lock out a device that already has the place.
    if (signal.aborted || !(organiserToken(code) || savedEntries(code).length)) throw error;
  }
  history.replaceState(null, "", location.pathname);
  keepFallback();
}

/**
 * @param {Tournament} view
 * @param {ServerInfo} info
 * @param {AbortSignal} signal
 * @returns {Promise<string | null>} The token with which this tab plays, if it does.
 */
export function findPlace(view, info, signal) {
  const code = view.tournament;
  const entries = savedEntries(code);
  const known = tabEntry(code) ?? (entries.length === 1 ? entries[0].token : null);
  return new Promise((enter) => {
    if (known || organiserToken(code)) enter(known);
    else if (entries.length) {
      const choices = entries.map(({ token, player }) =>
        button(nameOf(view, player), () => enter(token), "button large"),
      );
      showCard(t("enter.which"), ...choices);
    } else if (view.closed) enter(null);
    else {
      showCard(
        titleOf(view),
        h("p.soft", summaryOf(view)),
        entryForm(code, info, signal, enter, typedName()),
        view.phase !== "entry" && h("p.small", t("tournament.were_you_in")),
        h("a.text-button", { href: `/t/${code}/projector` }, icon("eye"), t("tournament.watch")),
      );
    }
  });
}

/**
 * @param {string} code
 * @param {ServerInfo} info
 * @param {AbortSignal} signal
 * @param {(token: string) => void} enter
 */
export function entryForm(code, info, signal, enter, value = "") {
  const problem = errorLine();
  const name = h("input.field", {
    value,
    required: true,
    maxlength: info.limits.name,
    autocomplete: "nickname",
    spellcheck: "false",
    dir: "auto",
  });
  let joining = false;

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    name.value = name.value.trim();
    if (joining || !name.reportValidity()) return;
    joining = true;
    try {
      const ask = (/** @type {string} */ key) =>
        api.enterTournament(code, { name: name.value, key }, signal);
      enter((await askOnce(code, "join", ask)).token);
    } catch (error) {
      joining = false;
      setText(problem, messageOf(error));
    }
  }

  return h(
    "form.stack",
    { onsubmit },
    h("label.name-field", h("span", t("name.yours")), name),
    h("button.button.large.primary", icon("play"), t("enter.join")),
    problem,
  );
}

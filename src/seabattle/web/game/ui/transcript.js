// The game as a conversation: a shot is called by one player and answered by the other.

import { cellName } from "../../lib/cells.js";
import { h } from "../../lib/dom.js";
import { mayOfferNotifications, notificationSwitch } from "../../lib/notifications.js";
import { shortName } from "../../lib/sentence.js";
import { moment } from "../../lib/words.js";
import { nameOf, nameOrYou, newsOf, opponentOf, sideOf } from "../view.js";

const REMATCH = {
  offered: "offered a rematch",
  accepted: "accepted the rematch",
  declined: "declined the rematch",
  withdrawn: "withdrew the offer",
};

/**
 * Lines are only ever added, so that a screen reader reads each once.
 * @param {Readonly<State>} state
 * @param {AbortSignal} signal
 */
export function transcript(state, signal) {
  const element = h("div.log", {
    role: "log",
    "aria-label": "Conversation",
    tabindex: 0,
  });
  let drawn = { entries: 0, notes: 0, muted: state.muted };
  /** Whether the reader is at the end, and should be kept there. */
  let following = true;

  /** @param {number} entries */
  function addEntriesUpTo(entries) {
    const { view } = state;
    for (const entry of view.log.slice(drawn.entries, entries)) element.append(line(view, entry));
    drawn.entries = entries;
  }

  function render() {
    const { shown, notes, muted } = state;
    if (shown === drawn.entries && notes.length === drawn.notes && muted === drawn.muted) return;
    for (const { text, after, notice } of notes.slice(drawn.notes)) {
      addEntriesUpTo(after);
      element.append(note(text, notice));
      following ||= notice;
    }
    addEntriesUpTo(shown);
    drawn = { entries: shown, notes: notes.length, muted };
    follow();
  }

  function follow() {
    if (following) element.scrollTop = element.scrollHeight;
  }

  function scrollToEnd() {
    following = true;
    follow();
  }

  const { you, log, outcome } = state.view;
  if (you !== null && !log.length) {
    element.append(note("Shots, their answers and your chat appear here."));
  }
  render();
  const waits = you !== null && !outcome && !opponentOf(state.view)?.level;
  if (waits && mayOfferNotifications()) element.append(note(notificationSwitch()));
  element.addEventListener("scroll", () => {
    following = element.scrollHeight - element.scrollTop - element.clientHeight < 40;
  });
  const resized = new ResizeObserver(follow);
  resized.observe(element);
  signal.addEventListener("abort", () => resized.disconnect());
  return { element, render, scrollToEnd };
}

/** @type {(view: View, entry: Entry) => HTMLElement | ""} Nothing for a kind that is unknown. */
function line(view, entry) {
  const { type, seat } = entry;
  if (type === "said") return speech(view, seat, "chat", entry.text);
  if (type === "rematch") return note(`${nameOrYou(view, seat)} ${REMATCH[entry.answer]}.`);
  if (type === "returned") return note(returnInWords(view, entry), true);
  if (type !== "shot") return "";
  const sunk = entry.result === "sunk";
  const news = newsOf(view, entry);
  return h(
    `div.exchange.${sideOf(view, seat)}`,
    speech(view, seat, "call", cellName(view.rules, entry.cell)),
    speech(view, 1 - seat, `answer ${sunk ? "hit" : entry.result} ${news}`, answerTo(entry)),
    sunk && speech(view, 1 - seat, `sinking ${news}`, `My ${entry.ship} is sunk!`),
  );
}

/** @type {(text: Child, notice?: boolean) => HTMLElement} */
const note = (text, notice) => h("p", { class: notice ? "note notice" : "note" }, text);

/** @type {(view: View, seat: number, kind: string, text: string) => HTMLElement} */
function speech(view, seat, kind, text) {
  return h(
    `p.speech.${kind}.${sideOf(view, seat)}`,
    h("span.speaker", shortName(nameOrYou(view, seat)), ": "),
    h("span.words", { dir: "auto" }, text),
    " ",
  );
}

/** @param {Shot} shot */
function answerTo({ result, ship, clue }) {
  if (result === "sunk") return "hit";
  if (result === "hit") return ship ? `hit: my ${ship}` : "hit";
  if (result === "wasted") return "wasted";
  return clue === undefined ? "miss" : `miss, clue ${clue}`;
}

/** @type {(view: View, entry: Returned) => string} */
function returnInWords(view, { seat, at }) {
  if (seat !== view.you) return `The link to ${nameOf(view, seat)}'s seat was used: ${moment(at)}.`;
  const warning = "If that was not you, someone else has seen your fleet.";
  return `The host's link to your seat was used: ${moment(at)}. ${warning}`;
}

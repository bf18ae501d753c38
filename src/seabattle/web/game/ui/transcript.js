// The game as a conversation: a shot is called by one player and answered by the other.

import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { rich, t } from "../../lib/language.js";
import { mayOfferNotifications, notificationSwitch } from "../../lib/notifications.js";
import { shortName } from "../../lib/sentence.js";
import { moment, ruleLines } from "../../lib/words.js";
import { exchangesAt, openingTopics, topicsAt } from "../exchanges.js";
import { isReaction } from "../state/chat.js";
import { isMove, isYou, nameOf, nameOrYou, opponentOf, sideOf } from "../view.js";

/** @import { Speech, Topic } from "../exchanges.js" */

/**
 * Lines are only ever added, so that a screen reader reads each once.
 * @param {Readonly<State>} state
 * @param {AbortSignal} signal
 */
export function transcript(state, signal) {
  const element = h("div.log", {
    role: "log",
    "aria-label": t("talk.log"),
    tabindex: 0,
  });
  let drawn = { entries: 0, notes: 0, muted: state.muted };
  /** Whether the reader is at the end, and should be kept there. */
  let following = true;
  const unexplained = ruleLines(state.view.rules);

  /** @param {Topic[]} topics Each is explained the first time only. */
  function explain(topics) {
    for (const topic of topics) {
      if (unexplained[topic]) element.append(h("p.note.rule", unexplained[topic]));
      delete unexplained[topic];
    }
  }

  /** @param {number} entries */
  function addEntriesUpTo(entries) {
    const { view } = state;
    for (let index = drawn.entries; index < entries; index++) {
      if (isMove(view.log[index])) explain(openingTopics(view.rules));
      const exchanges = exchangesAt(view, index).map((speeches) => exchange(view, speeches));
      element.append(line(view, view.log[index]), ...exchanges);
      explain(topicsAt(view, index));
    }
    drawn.entries = entries;
  }

  function render() {
    const { view, shown, notes, muted, armed } = state;
    const told = () => `${element.childElementCount} ${drawn.muted}`;
    const before = told();
    for (const { text, after, notice } of notes.slice(drawn.notes)) {
      addEntriesUpTo(after);
      element.append(note(text, notice));
      following ||= notice;
    }
    addEntriesUpTo(shown);
    if (view.turn) explain(openingTopics(view.rules));
    if (armed) explain([armed.weapon]);
    drawn = { entries: shown, notes: notes.length, muted };
    if (told() !== before) follow();
  }

  function follow() {
    if (following) element.scrollTop = element.scrollHeight;
  }

  function scrollToEnd() {
    following = true;
    follow();
  }

  const { you, log, outcome } = state.view;
  if (you !== null && !log.length && !state.view.together && state.view.chat !== false) {
    element.append(note(t("talk.empty")));
    if (opponentOf(state.view)?.level === "admiral") element.append(note(t("memory.note")));
  }
  render();
  const waits = you !== null && !outcome && !state.view.together && !opponentOf(state.view)?.level;
  if (waits && mayOfferNotifications()) element.append(note(notificationSwitch()));
  element.addEventListener("scroll", () => {
    following = element.scrollHeight - element.scrollTop - element.clientHeight < 40;
  });
  const resized = new ResizeObserver(follow);
  resized.observe(element);
  signal.addEventListener("abort", () => resized.disconnect());
  return { element, render, scrollToEnd };
}

/** @type {(view: View, entry: Entry) => HTMLElement | ""} Nothing for a move or a new kind. */
function line(view, entry) {
  const { type, seat } = entry;
  if (type === "said")
    return speech(view, seat, isReaction(entry.text) ? "chat.reaction" : "chat", entry.text);
  if (type === "rematch") return note(rematchInWords(view, entry));
  if (type === "returned") return note(returnInWords(view, entry), true);
  return "";
}

/** @type {(view: View, speeches: Speech[]) => HTMLElement} */
function exchange(view, speeches) {
  const lines = speeches.map(({ seat, kind, text }) => speech(view, seat, kind, text));
  return h(`div.exchange.${sideOf(view, speeches[0].seat)}`, ...lines);
}

/** @type {(text: Child, notice?: boolean) => HTMLElement} */
const note = (text, notice) => h("p", { class: notice ? "note notice" : "note" }, text);

/** @type {(view: View, seat: number, kind: string, text: string) => HTMLElement} */
function speech(view, seat, kind, text) {
  return h(
    `p.speech.${kind}.${sideOf(view, seat)}`,
    h("span.speaker", ...rich("talk.speaker", { name: shortName(nameOrYou(view, seat)) })),
    h("span.words", { dir: "auto" }, kind.startsWith("sinking") && icon("sinking"), text),
    " ",
  );
}

/** @type {(view: View, entry: RematchNote) => string} */
const rematchInWords = (view, { seat, answer }) =>
  isYou(view, seat)
    ? t(`you_rematch.${answer}`)
    : t(`rematch.${answer}`, { name: nameOf(view, seat) });

/** @type {(view: View, entry: Returned) => string} */
function returnInWords(view, { seat, at }) {
  const time = moment(at);
  return isYou(view, seat)
    ? t("return.yours_used", { time })
    : t("return.used", { name: nameOf(view, seat), time });
}

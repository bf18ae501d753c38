// The communication box: the conversation, and the field in which shots and chat are typed.

import { cellName } from "../lib/cells.js";
import { button, h, setText } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { mayOfferNotifications, notificationSwitch } from "../lib/notifications.js";
import { device, tab } from "../lib/storage.js";
import { endingInWords } from "./headline.js";
import { Transcript } from "./transcript.js";
import { nameOf, opponentOf } from "./view.js";

/** @import { View } from "../lib/protocol.js" */
/** @import { Session } from "./session.js" */

const MUTES_KEPT = 20;

export class Talk {
  #transcript = new Transcript();
  #unsent = h("p", { class: "unsent soft small", dir: "auto" });
  #mute = button("", () => this.#toggleMute(), { class: "text-button mute" });
  /** @type {Set<number>} The seats that were announced as away. */
  #gone = new Set();
  #told = 0;
  #following = true;
  #offered = false;
  #session;
  #input;

  /**
   * @param {Session} session
   * @param {(text: string) => void} submit
   */
  constructor(session, submit) {
    const { rules, you } = session.view;
    this.#session = session;
    const example = cellName(rules, [Math.min(6, rules.rows - 1), Math.min(1, rules.columns - 1)]);
    this.#input = h("input", {
      class: "field",
      "aria-label": "Message",
      placeholder: `A shot, like ${example}, or a message`,
      value: tab.get(`draft.${session.key}`),
      autocomplete: "off",
      enterkeyhint: "send",
      dir: "auto",
      oninput: () => this.#saveDraft(session.key),
    });
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      const text = this.#take();
      if (text) submit(text);
    };
    const send = h("button", { class: "icon-button send", "aria-label": "Send" }, icon("send"));
    const log = this.#transcript.element;
    log.addEventListener("scroll", () => {
      this.#following = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    });
    const resized = new ResizeObserver(() => this.#follow());
    resized.observe(log);
    session.signal.addEventListener("abort", () => resized.disconnect());
    this.element = h(
      "div",
      { class: "talk" },
      h(
        "div",
        { class: "talk-box" },
        h("div", { class: "talk-head" }, h("h2", { class: "eyebrow" }, "Radio"), this.#mute),
        log,
        this.#unsent,
      ),
      you === null
        ? h("p", { class: "talk-form soft small" }, "The players' chat is private.")
        : h("form", { class: "talk-form", onsubmit }, this.#input, send),
    );
    this.#showMute();
    if (you !== null && !session.view.log.length) {
      this.#transcript.note("Shots and their answers appear here. Anything else is chat.");
    }
  }

  /** A token lasts through a series, and so does a mute. */
  get muted() {
    return this.#mutes.includes(this.#session.token);
  }

  /** @returns {(string | null)[]} */
  get #mutes() {
    return device.get("muted") ?? [];
  }

  /**
   * @param {View} view
   * @param {View} before
   */
  show(view, before) {
    this.#announce(view, before);
    for (const entry of view.log.slice(this.#told)) this.#transcript.add(view, entry);
    this.#told = view.log.length;
    this.#offerNotifications(view);
    if (view.outcome && !before.outcome) this.#transcript.note(endingInWords(view, view.outcome));
    const opponent = opponentOf(view);
    this.#mute.hidden = !opponent || Boolean(opponent.level);
    this.#follow();
  }

  /** Shows the messages that are waiting for the link to return. */
  showPending() {
    const { pending, online } = this.#session;
    const texts = online ? [] : pending.flatMap((sent) => (sent.type === "say" ? [sent.text] : []));
    this.#unsent.hidden = !texts.length;
    setText(this.#unsent, texts.length ? `Waiting to send: ${texts.join(" · ")}` : "");
  }

  /** @param {string} message */
  notify(message) {
    this.#transcript.note(message, "notice");
    this.scrollToEnd();
  }

  /** @param {string} text A message that the server refused. */
  restore(text) {
    this.#input.value = `${text} ${this.#input.value}`.trim();
    this.#saveDraft(this.#session.key);
  }

  /** @param {string} key */
  handOver(key) {
    this.#saveDraft(key);
    tab.remove(`draft.${this.#session.key}`);
  }

  focus() {
    this.#input.focus();
  }

  scrollToEnd() {
    this.#following = true;
    this.#follow();
  }

  #follow() {
    const log = this.#transcript.element;
    if (this.#following) log.scrollTop = log.scrollHeight;
  }

  /** Empties the field and gives its text, unless that is too long to send. */
  #take() {
    const text = this.#input.value.trim();
    const [length, limit] = [[...text].length, this.#session.info.limits.message];
    if (length > limit) {
      this.notify(`A message can have at most ${limit} characters. This one has ${length}.`);
      return "";
    }
    this.#input.value = "";
    this.#saveDraft(this.#session.key);
    this.scrollToEnd();
    return text;
  }

  /** @param {string} key */
  #saveDraft(key) {
    tab.set(`draft.${key}`, this.#input.value);
  }

  /**
   * Notes who has come, gone or got ready.
   * @param {View} view
   * @param {View} before
   */
  #announce(view, before) {
    view.players.forEach((player, seat) => {
      if (!player || seat === view.you || player.level) return;
      const earlier = before.players[seat];
      const note = (/** @type {string} */ news) =>
        this.#transcript.note(`${nameOf(view, seat)} ${news}.`);
      if (!earlier) note("has joined");
      if (!earlier) return;
      if (player.placed && !earlier.placed) note("is ready");
      if (player.present === earlier.present || !view.hurry) return;
      // A player who has just joined, or followed a rematch, is arriving and not coming back.
      if (player.present && this.#gone.delete(seat)) note("is back");
      if (!player.present && !view.next) {
        this.#gone.add(seat);
        note("is away");
      }
    });
  }

  /**
   * Once, below whatever had been said before this visit.
   * @param {View} view
   */
  #offerNotifications(view) {
    const waits = view.you !== null && !view.outcome && !opponentOf(view)?.level;
    if (!this.#offered && waits && mayOfferNotifications())
      this.#transcript.note(notificationSwitch());
    this.#offered = true;
  }

  #toggleMute() {
    const { token } = this.#session;
    const others = this.#mutes.filter((muted) => muted !== token).slice(-MUTES_KEPT);
    device.set("muted", this.muted ? others : [...others, token]);
    this.#showMute();
  }

  #showMute() {
    this.element.classList.toggle("muted", this.muted);
    setText(this.#mute, this.muted ? "Unmute opponent" : "Mute opponent");
    this.#follow();
  }
}

// The status line: whose turn it is, the clock, and the buttons that matter at this moment.

import { api, messageOf } from "../lib/api.js";
import { cellName } from "../lib/cells.js";
import { button, h, setText } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { navigate } from "../lib/router.js";
import { play } from "../lib/sound.js";
import { openSharing } from "../sharing/dialog.js";
import { headline } from "./headline.js";
import { isYourTurn, nearSeat, opponentOf } from "./view.js";

/** @import { View } from "../lib/protocol.js" */
/** @import { Gunner } from "./gunner.js" */
/** @import { Headline } from "./headline.js" */
/** @import { Session } from "./session.js" */

const HURRY_SECONDS = 5;
// A reload, or the step to a rematch, is too short an absence to raise the alarm.
const BLINK_MS = 1500;
const PRIMARY = { class: "button primary" };
/** @type {Headline} */
const OFFLINE = { title: "Reconnecting…", detail: "Your game is safe.", tone: "offline" };
/** @type {Headline} */
const NO_TUNNEL = { ...OFFLINE, detail: "If this lasts, ask the host for a new link." };

/** @param {number} seconds */
function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export class Status {
  /** For the tab. */
  title = "";
  #heading = h("h1", { tabindex: -1 });
  #detail = h("p");
  #clock = h("span", { class: "clock", role: "timer", "aria-label": "Time left for this turn" });
  #absence = h("p");
  #words = h(
    "div",
    { class: "status-words" },
    h("div", { class: "status-news", role: "status" }, this.#heading, this.#detail),
    this.#absence,
  );
  #claim = button("Claim the win", () => this.#session.send({ type: "claim" }), PRIMARY);
  #bringBack = button("Bring them back", () => openSharing(this.#session), PRIMARY);
  #hint = button([icon("hint"), h("span", { class: "wide-only" }, "Hint")], () => this.#askHint());
  #fire = button([icon("target"), "Fire"], () => this.#gunner.fire(), { class: "button danger" });
  #rematch = button("Rematch", () => this.#answer(true), PRIMARY);
  #decline = button("Decline", () => this.#answer(false));
  #withdraw = button("Withdraw offer", () => this.#answer(false));
  #next = button("Go to the next game", () => this.#session.goToRematch(), PRIMARY);
  #review = button([icon("chart"), "Review"], () => navigate("#review"));
  #presentAt = performance.now();
  #session;
  #gunner;
  #shown;

  /**
   * @param {Session} session
   * @param {Gunner} gunner
   */
  constructor(session, gunner) {
    this.#session = session;
    this.#gunner = gunner;
    this.#shown = session.view;
    this.element = h(
      "div",
      { class: "status" },
      this.#words,
      h(
        "div",
        { class: "status-actions" },
        ...[this.#claim, this.#bringBack, this.#clock, this.#hint, this.#fire],
        ...[this.#rematch, this.#decline, this.#withdraw, this.#next, this.#review],
      ),
    );
    const ticker = setInterval(() => this.#countDown(), 200);
    session.signal.addEventListener("abort", () => clearInterval(ticker));
  }

  focus() {
    this.#heading.focus({ preventScroll: true });
  }

  /**
   * @param {View} view
   * @param {boolean} placing
   */
  show(view, placing) {
    this.#shown = view;
    const { aimed } = this.#gunner;
    const { online, info } = this.#session;
    const offline = info.caller === "tunnel" ? NO_TUNNEL : OFFLINE;
    const { title, detail, tone } = online ? headline(view, placing, aimed) : offline;
    const opponent = opponentOf(view);
    const invited = Boolean(opponent?.rematch && !view.next);
    this.title = invited ? "● Rematch?" : tone === "act" ? `● ${title}` : title;
    this.element.dataset.tone = tone ?? "";
    setText(this.#heading, title);
    setText(this.#detail, detail);

    const playing = view.turn !== null && view.you !== null;
    this.#hint.hidden = !playing || !opponent?.level;
    this.#fire.hidden = !playing || (view.rules.shots !== "salvo" && !aimed.length);
    const loaded = isYourTurn(view) && aimed.length > 0 && aimed.length === view.turn?.shots;
    this.#fire.setAttribute("aria-disabled", String(!loaded));

    const mayOffer = view.outcome !== null && view.you !== null && !view.next;
    const offered = view.players[nearSeat(view)]?.rematch;
    this.#rematch.hidden = !mayOffer || Boolean(offered);
    this.#rematch.classList.toggle("beckoning", invited);
    this.#decline.hidden = !invited;
    this.#withdraw.hidden = !mayOffer || !offered;
    this.#next.hidden = !view.next;
    this.#review.hidden = !view.outcome || !view.log.some((entry) => entry.type === "shot");
    this.#countDown();
  }

  /** The server keeps the time. This only counts down from its last word. */
  #countDown() {
    const { view, receivedAt, online, info } = this.#session;
    const passed = (performance.now() - receivedAt) / 1000;
    const remaining = (/** @type {number} */ seconds) => Math.max(0, Math.ceil(seconds - passed));

    const left = view.turn?.left;
    this.#clock.hidden = left === undefined || !online;
    if (left !== undefined && online) {
      const face = minutesAndSeconds(remaining(left));
      const hurry = remaining(left) <= HURRY_SECONDS;
      if (hurry && isYourTurn(view) && face !== this.#clock.textContent) play("tick");
      this.#clock.classList.toggle("hurry", hurry);
      setText(this.#clock, face);
    }

    const opponent = opponentOf(this.#shown);
    const claimIn = opponent?.claim_in;
    const cutOff = this.#shown.players.find((player, seat) => player?.cut_off && seat !== view.you);
    if ((claimIn === undefined && !cutOff) || !online) this.#presentAt = performance.now();
    const away = performance.now() - this.#presentAt > BLINK_MS;
    const wait = remaining(claimIn ?? 0);
    const prospect = wait ? ` Claim the win in ${minutesAndSeconds(wait)}.` : "";
    this.#absence.hidden = !away || this.#gunner.aimed.length > 0;
    this.#words.classList.toggle("absent", !this.#absence.hidden);
    const news = cutOff ? `${cutOff.name} is cut off.` : `${opponent?.name} is away.${prospect}`;
    setText(this.#absence, away ? news : "");
    this.#claim.hidden = !away || claimIn === undefined || wait > 0;
    this.#bringBack.hidden = this.#absence.hidden || !cutOff || info.caller !== "host";
  }

  /** @param {boolean} accept */
  #answer(accept) {
    this.#session.send({ type: "rematch", accept });
  }

  async #askHint() {
    const session = this.#session;
    const { game, rules, turn } = session.view;
    session.hurry();
    try {
      const { cells, chances } = await api.hint(game, session.token);
      if (session.view.turn?.number !== turn?.number) return;
      const advice = cells.map(
        (cell, index) => `${cellName(rules, cell)} (${Math.round(chances[index] * 100)}% to hit)`,
      );
      session.notify(`Hint: try ${advice.join(", ")}.`);
      this.#gunner.suggest(cells);
    } catch (error) {
      session.notify(messageOf(error));
    }
  }
}

// A game's screen: the status line, the two seas and the communication box.

import { fill, h } from "../lib/dom.js";
import { play } from "../lib/sound.js";
import { setTitle, showScreen } from "../shell.js";
import { debrief } from "./debrief.js";
import { calledCells, Gunner } from "./gunner.js";
import { briefing, invitation } from "./invite.js";
import { Placing } from "./placing.js";
import { Sea } from "./sea.js";
import { Status } from "./status.js";
import { Talk } from "./talk.js";
import { gameTools } from "./tools.js";
import { isYourTurn, nearSeat, opponentOf } from "./view.js";

/** @import { Command, Entry, View } from "../lib/protocol.js" */
/** @import { Session } from "./session.js" */

// Below these sizes, in pixels, a shot is aimed first and then confirmed.
const SMALLEST_CELL = { touch: 27, mouse: 12, keyboard: 0 };

export class Screen {
  /** @type {Placing | null} */
  #placing = null;
  #stage = "";
  #zoomed = false;
  /** Ends with the stage. */
  #staged = new AbortController();
  #far = h("div", { class: "game-far" });
  #near = h("div", { class: "game-near" });
  #debrief = h("div", { class: "game-debrief" });
  #element;
  #session;
  #shown;
  #gunner;
  #status;
  #tools;
  #talk;
  #farSea;
  #nearSea;

  /** @param {Session} session */
  constructor(session) {
    const { view } = session;
    this.#session = session;
    this.#shown = view;
    this.#gunner = new Gunner(session);
    this.#status = new Status(session, this.#gunner);
    this.#tools = gameTools(session);
    this.#talk = new Talk(session, (text) => this.#submit(text));
    const swap = () => this.#swapSizes();
    this.#farSea = new Sea(view, 1 - nearSeat(view), swap, (cell, how) => {
      if (view.you === null || session.view.outcome) return;
      this.#gunner.pick(cell, this.#farSea.board.cellSize < SMALLEST_CELL[how]);
    });
    this.#nearSea = new Sea(view, nearSeat(view), swap);
    this.#element = h(
      "div",
      { class: "game" },
      this.#status.element,
      this.#far,
      this.#near,
      h("div", { class: "game-side" }, this.#debrief, this.#talk.element),
    );
    addEventListener("keydown", (event) => this.#typeAnywhere(event), { signal: session.signal });
    session.signal.addEventListener("abort", () => this.#staged.abort());
  }

  present() {
    showScreen(this.#element, this.#tools.element);
    this.redraw();
    this.#talk.scrollToEnd();
  }

  /**
   * @param {View} view
   * @param {Entry[]} fresh The log's entries that have just happened.
   */
  show(view, fresh) {
    const before = this.#shown;
    this.#shown = view;
    this.#talk.show(view, before);
    this.redraw();
    this.#celebrate(view, before, fresh);
  }

  /** Lets waiting orders go ahead. */
  proceed() {
    this.#gunner.proceed();
    this.redraw();
  }

  redraw() {
    const view = this.#shown;
    const focused = document.activeElement;
    const hadFocus = focused instanceof HTMLElement && this.#element.contains(focused);
    this.#arrange(view);
    this.#element.dataset.turn = view.turn
      ? view.turn.seat === nearSeat(view)
        ? "near"
        : "far"
      : "";
    this.#element.classList.toggle("armed", isYourTurn(view));
    this.#farSea.show(view, this.#gunner.sighted);
    this.#nearSea.show(view, []);
    this.#placing?.show();
    this.#status.show(view, this.#placing !== null);
    this.#tools.show(view);
    this.#talk.showPending();
    if (this.#element.isConnected) setTitle(this.#status.title);
    // The control that had the focus may have gone, as Ready and Fire do once they are pressed.
    if (hadFocus && !focused.offsetParent) {
      if (view.turn) this.#farSea.board.focus();
      else this.#status.focus();
    }
  }

  /** @param {string} message */
  notify(message) {
    this.#talk.notify(message);
  }

  /**
   * @param {Command} command
   * @param {string} message
   */
  refused(command, message) {
    this.notify(message);
    if (command.type === "say") this.#talk.restore(command.text);
  }

  /** @param {string} key The rematch's, which takes over a half-written message. */
  handOver(key) {
    this.#talk.handOver(key);
  }

  /**
   * Puts the right panels in place, but only when the game moves to another stage.
   * @param {View} view
   */
  #arrange(view) {
    const open = view.players.includes(null);
    const chooses = view.you !== null && !view.fleet && view.rules.placement === "chosen";
    if (view.phase !== "placing" || !chooses) this.#placing = null;
    else this.#placing ??= new Placing(this.#session);
    const near = this.#placing?.element ?? this.#nearSea.element;
    if (this.#near.firstChild !== near) fill(this.#near, near);

    const zoomed = this.#zoomed && view.phase !== "placing";
    this.#element.classList.toggle("zoomed", zoomed);
    this.#farSea.large = !zoomed;
    this.#nearSea.large = zoomed || view.phase === "placing";

    const stage = open ? "inviting" : view.phase;
    if (stage === this.#stage) return;
    this.#stage = stage;
    this.#element.dataset.stage = stage;
    this.#staged.abort();
    this.#staged = new AbortController();
    if (open) fill(this.#far, invitation(view.game, this.#session.info, this.#staged.signal));
    else if (stage === "placing") fill(this.#far, briefing(view));
    else if (this.#far.firstChild !== this.#farSea.element) fill(this.#far, this.#farSea.element);
    if (view.outcome) fill(this.#debrief, debrief(view, this.#session));
    this.#talk.scrollToEnd();
  }

  #swapSizes() {
    this.#zoomed = !this.#zoomed;
    this.redraw();
  }

  /** @param {string} text */
  #submit(text) {
    const { view } = this.#session;
    const cells = view.outcome ? null : calledCells(view.rules, text);
    if (cells) this.#gunner.call(cells);
    else this.#session.send({ type: "say", text });
  }

  /**
   * A letter or digit starts a message, so `B7` and Enter is a shot wherever the focus is.
   * @param {KeyboardEvent} event
   */
  #typeAnywhere({ key, target, ctrlKey, metaKey, altKey }) {
    const idle = target instanceof Element && !target.closest("input, dialog");
    const plain = /^[\p{L}\p{N}]$/u.test(key) && !ctrlKey && !metaKey && !altKey;
    if (idle && plain && !this.#placing) this.#talk.focus();
  }

  /**
   * Sounds and splashes.
   * @param {View} view
   * @param {View} before
   * @param {Entry[]} fresh
   */
  #celebrate(view, before, fresh) {
    const shots = fresh.filter((entry) => entry.type === "shot").slice(-5);
    for (const { seat, cell, result, ship } of shots) {
      const sea = seat === nearSeat(view) ? this.#farSea : this.#nearSea;
      sea.board.animate(cell, result === "hit" || result === "sunk" ? "blast" : "splash");
      if (result === "sunk") sea.board.showBanner(`${ship} sunk`);
    }
    const heard = fresh.filter((entry) => entry.seat !== view.you);
    const joined = opponentOf(view) && !opponentOf(before);
    const begun = view.phase === "battle" && before.phase === "placing";
    const offered = opponentOf(view)?.rematch && !opponentOf(before)?.rematch;
    if (shots.length) play(shots[shots.length - 1].result);
    else if (joined || begun || offered) play("bell");
    else if (!this.#talk.muted && heard.some((entry) => entry.type === "said")) play("said");
    if (view.outcome && !before.outcome) {
      const won = view.outcome.winner === view.you && view.you !== null;
      play(won || view.you === null ? "won" : "lost");
      if (won) this.#farSea.board.showBanner("Victory");
    }
  }
}

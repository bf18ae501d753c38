// One visit to one game: joins the link, the outbox and the pacer to the screen.

import { h } from "../lib/dom.js";
import { navigate, onNavigation } from "../lib/router.js";
import { markMissing, savedSeats, saveSeat, setTabToken } from "../lib/seats.js";
import { showReviewScreen } from "../review-screen.js";
import { showCard, showProblem } from "../shell.js";
import { notifyOfNews, tellOfSharing } from "./alerts.js";
import { Connection } from "./connection.js";
import { Outbox } from "./outbox.js";
import { Pacer } from "./pacer.js";
import { Screen } from "./screen.js";

/** @import { Command, ServerInfo, View } from "../lib/protocol.js" */

/**
 * Connects to a game, and shows it from its first view on.
 * @param {string} game
 * @param {string | null} token Null to watch.
 * @param {ServerInfo} info
 * @param {AbortSignal} signal
 */
export function startSession(game, token, info, signal) {
  /** @type {Session | undefined} */
  let session;
  let excuse = "";
  /** @type {Connection} */
  const link = new Connection(
    game,
    token,
    {
      view(view, first) {
        session ??= new Session(view, token, link, info, signal);
        session.take(view, first);
      },
      refused: (code, message) => session?.refused(code, message),
      dropped(reason = "The server can't be reached.") {
        if (session) return session.dropped();
        if (reason === excuse) return;
        excuse = reason;
        showCard("Waiting for the server", h("p", {}, `${reason} The page keeps trying.`));
      },
      barred(code, message) {
        if (code === "no_such_game") markMissing(game);
        if (code === "bad_token") setTabToken(game, null);
        showProblem("This game can't be opened", message);
      },
    },
    signal,
  );
}

export class Session {
  /** When the newest view came, which is when its countdowns began. */
  receivedAt = 0;
  /** @type {(string | null)[]} Each seal as this browser first saw it. */
  seals = [];
  /** @type {Set<() => void>} Called after each new view. */
  watchers = new Set();
  /** @type {AbortController | null} */
  #review = null;
  #link;
  #outbox;
  #pacer;
  #screen;
  #follows;

  /**
   * @param {View} view
   * @param {string | null} token
   * @param {Connection} link
   * @param {ServerInfo} info
   * @param {AbortSignal} signal
   */
  constructor(view, token, link, info, signal) {
    /** The newest view. The screen may be a few shots behind it. */
    this.view = view;
    this.token = token;
    this.info = info;
    this.signal = signal;
    /** Names this seat in the tab's storage. */
    this.key = `${view.game}.${view.you}`;
    // A finished game's link is permanent, so a rematch that was already played is not followed.
    this.#follows = !view.next || (token !== null && this.#missedRematch(view));
    this.#link = link;
    this.#outbox = new Outbox(this.key, link);
    this.#screen = new Screen(this);
    this.#pacer = new Pacer(view, (shown, fresh) => this.#screen.show(shown, fresh));
    this.#screen.show(view, []);
    this.#route();
    if (info.caller === "host") tellOfSharing(view.game, this.notify, signal);
    onNavigation(() => this.#route(), signal);
    signal.addEventListener("abort", () => {
      this.#pacer.stop();
      this.#review?.abort();
    });
  }

  get online() {
    return this.#link.online;
  }

  /** The commands whose effect has not been seen yet. */
  get pending() {
    return this.#outbox.commands;
  }

  /** @param {Command} command */
  send(command) {
    this.#outbox.post(command);
    this.hurry();
    this.redraw();
  }

  /** Tells the player something, in the communication box. */
  notify = (/** @type {string} */ message) => this.#screen.notify(message);

  redraw() {
    this.#screen.redraw();
  }

  hurry() {
    this.#pacer.hurry();
  }

  /**
   * @param {View} view
   * @param {boolean} first
   */
  take(view, first) {
    notifyOfNews(view, this.view);
    this.view = view;
    this.receivedAt = performance.now();
    this.seals = this.token
      ? saveSeat(view, this.token).seals
      : view.players.map((player, seat) => this.seals[seat] ?? player?.seal ?? null);
    this.#outbox.see(view, first);
    this.#pacer.take(view);
    this.#screen.proceed();
    for (const watcher of this.watchers) watcher();
    if (view.next && this.#follows && (this.token || !this.#review)) this.goToRematch();
  }

  /**
   * @param {string} code
   * @param {string} message
   */
  refused(code, message) {
    const command = this.#outbox.refuse(code);
    if (command) this.#screen.refused(command, message);
    this.#screen.proceed();
  }

  dropped() {
    this.#screen.proceed();
  }

  goToRematch() {
    const { next } = this.view;
    if (!next) return;
    setTabToken(next, this.token);
    this.#screen.handOver(`${next}.${this.view.you}`);
    navigate(`/g/${next}`);
  }

  /** @param {View} view */
  #missedRematch({ game, next, you }) {
    const holds = (/** @type {string} */ code) => savedSeats(code).some(({ seat }) => seat === you);
    return holds(game) && !holds(next ?? game);
  }

  #route() {
    this.#review?.abort();
    this.#review = null;
    const { game, you, outcome } = this.view;
    if (location.hash === "#review" && outcome) {
      this.#review = new AbortController();
      showReviewScreen({ game, you }, this.#review.signal);
    } else {
      this.#screen.present();
    }
  }
}

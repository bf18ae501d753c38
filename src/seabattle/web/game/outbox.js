// Commands on their way. One is in flight at a time, and it stays here until a view shows its
// effect or the server refuses it. So a dropped link or a reload neither loses nor repeats one.

import { tab } from "../lib/storage.js";

/** @import { Command, View } from "../lib/protocol.js" */
/** @import { Connection } from "./connection.js" */
/** @typedef {{command: Command, since?: number}} Letter `since` is the log's length when sent. */

const SLOW_DOWN_MS = 700;

/**
 * Whether `view` shows the command carried out, or no longer needed.
 * @param {Letter} letter
 * @param {View} view
 */
function settled({ command, since }, view) {
  const { you, players, log } = view;
  const logged = (/** @type {string} */ type) =>
    log.slice(since ?? log.length).some((entry) => entry.type === type && entry.seat === you);
  switch (command.type) {
    case "say":
      return logged("said");
    case "fire":
      return view.turn?.number !== command.turn;
    case "place":
      return view.fleet !== null || view.phase !== "placing";
    case "rematch":
      if (view.next || logged("rematch")) return true;
      return command.accept ? players[you ?? 0]?.rematch : !players.some((p) => p?.rematch);
    default:
      return view.phase === "over";
  }
}

export class Outbox {
  /** @type {Letter[]} */
  #letters;
  /** @type {View | null} */
  #view = null;
  #inFlight = false;
  #key;
  #link;

  /**
   * @param {string} key Names this seat in the tab's storage.
   * @param {Connection} link
   */
  constructor(key, link) {
    this.#key = `outbox.${key}`;
    this.#link = link;
    this.#letters = tab.get(this.#key) ?? [];
  }

  get commands() {
    return this.#letters.map((letter) => letter.command);
  }

  /** @param {Command} command */
  post(command) {
    this.#letters.push({ command });
    this.#advance();
  }

  /**
   * @param {View} view
   * @param {boolean} first On a new connection, what this view lacks was never stored.
   */
  see(view, first) {
    this.#view = view;
    if (first) this.#inFlight = false;
    this.#advance();
  }

  /**
   * Takes the server's refusal of the command in flight.
   * @param {string} code
   * @returns {Command | undefined} That command, unless it will be sent again.
   */
  refuse(code) {
    const letter = this.#letters[0];
    if (!this.#inFlight) return undefined;
    // A refused message goes back to its writer, so that it never holds up a shot.
    if (code === "too_fast" && letter.command.type !== "say") {
      setTimeout(() => {
        if (this.#letters[0] !== letter) return;
        this.#inFlight = false;
        this.#advance();
      }, SLOW_DOWN_MS);
      return undefined;
    }
    this.#letters.shift();
    this.#inFlight = false;
    this.#advance();
    return letter.command;
  }

  #advance() {
    const view = this.#view;
    while (view && this.#letters.length && settled(this.#letters[0], view)) {
      this.#letters.shift();
      this.#inFlight = false;
    }
    const [next] = this.#letters;
    if (view && next && !this.#inFlight && this.#link.online) {
      next.since ??= view.log.length;
      this.#inFlight = true;
      this.#link.send(next.command);
    }
    if (next) tab.set(this.#key, this.#letters);
    else tab.remove(this.#key);
  }
}

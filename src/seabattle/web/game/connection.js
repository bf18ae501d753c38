// The socket to one game. It finds out when it is dead, and connects again by itself.

import { api } from "../lib/api.js";

/** @import { Command, Entry, View } from "../lib/protocol.js" */

/**
 * @typedef {object} Listener
 * @property {(view: View, first: boolean) => void} view With its whole log. `first` after connecting.
 * @property {(code: string, message: string) => void} refused A command was.
 * @property {(reason?: string) => void} dropped With the server's reason, if it gave one.
 * @property {(code: string, message: string) => void} barred No further attempt will be made.
 */

const FINAL = ["no_such_game", "bad_token", "unreadable_game", "bad_message"];
const QUIET_MS = 15_000;
const ANSWER_MS = 2500;
const PONG_MS = 6000;
const CONNECT_MS = 12_000;
const LONGEST_WAIT_MS = 5000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Entry[] | null} Null until this connection's first view. */
  #log = null;
  #timer = 0;
  #probing = false;
  #failures = 0;
  #closed = false;
  #game;
  #token;
  #listener;

  /**
   * @param {string} game
   * @param {string | null} token
   * @param {Listener} listener
   * @param {AbortSignal} signal Closes the link for good.
   */
  constructor(game, token, listener, signal) {
    this.#game = game;
    this.#token = token;
    this.#listener = listener;
    const wake = () => document.hidden || this.#wake();
    addEventListener("online", () => this.#wake(), { signal });
    addEventListener("offline", () => this.#wake(), { signal });
    addEventListener("pageshow", wake, { signal });
    document.addEventListener("visibilitychange", wake, { signal });
    // A page kept for the Back button must not go on looking present.
    addEventListener("pagehide", () => this.#socket && this.#drop(), { signal });
    signal.addEventListener("abort", () => this.#close());
    this.#connect();
  }

  get online() {
    return this.#log !== null;
  }

  /** @param {Command} command */
  send(command) {
    this.#socket?.send(JSON.stringify(command));
    if (!this.#probing) this.#after(ANSWER_MS, () => this.#probe());
  }

  /**
   * The link waits for one thing at a time, so it has one timer.
   * @param {number} ms
   * @param {() => void} action
   */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  #connect() {
    this.#hangUp();
    const socket = api.socket(this.#game);
    this.#socket = socket;
    socket.onopen = () =>
      socket.send(JSON.stringify({ type: "hello", token: this.#token ?? undefined }));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#drop();
    this.#after(CONNECT_MS, () => this.#drop());
  }

  /** @param {View | {type: "error", code: string, message: string} | {type: "pong"}} message */
  #receive(message) {
    const first = !this.online;
    if (message.type === "error" && first) {
      if (!FINAL.includes(message.code)) return this.#drop(message.message);
      this.#close();
      return this.#listener.barred(message.code, message.message);
    }
    if (first && message.type !== "view") return;
    this.#failures = 0;
    this.#probing = false;
    this.#after(QUIET_MS, () => this.#probe());
    if (message.type === "error") this.#listener.refused(message.code, message.message);
    if (message.type === "view") {
      this.#log = (this.#log ?? []).slice(0, message.from).concat(message.log);
      this.#listener.view({ ...message, from: 0, log: this.#log }, first);
    }
  }

  #probe() {
    if (this.#probing) return;
    this.#probing = true;
    this.#socket?.send(JSON.stringify({ type: "ping" }));
    this.#after(PONG_MS, () => this.#drop());
  }

  #wake() {
    if (this.online) this.#probe();
    else if (this.#failures && !this.#closed) this.#connect();
  }

  /** @param {string} [reason] */
  #drop(reason) {
    this.#hangUp();
    // The spread keeps a restarted server's players from all calling at once.
    const wait = Math.min(LONGEST_WAIT_MS, 300 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#after(wait, () => this.#connect());
    this.#listener.dropped(reason);
  }

  #close() {
    this.#closed = true;
    this.#hangUp();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    }
    this.#socket = this.#log = null;
    this.#probing = false;
  }
}

// The socket to one game. It finds out when it is dead, and connects again by itself.

import { api } from "../lib/api.js";
import { refusalInWords } from "../lib/refusals.js";

/**
 * @typedef {object} Listener
 * @property {(message: Message) => void} message Each connection's first is a view.
 * @property {(reason?: string) => void} dropped With the server's reason, if it gave one.
 * @property {(error: ServerError) => void} failed No further attempt will be made.
 */

const QUIET_MS = 15_000;
const ANSWER_MS = 2500;
const PONG_MS = 6000;
const CONNECT_MS = 12_000;
const LONGEST_WAIT_MS = 5000;

/**
 * @param {string} game
 * @param {string | null} token
 * @param {AbortSignal} signal Closes the connection for good.
 * @param {Listener} listener
 * @returns {(frame: (Command & {id: string}) | {type: "arrive"}) => void}
 */
export function connect(game, token, signal, listener) {
  /** @type {WebSocket | null} */
  let socket = null;
  let online = false;
  let pinging = false;
  let failures = 0;
  let timer = 0;

  /** @type {(ms: number, action: () => void) => void} Only one thing is awaited at a time. */
  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function open() {
    close();
    socket = api.socket(game);
    socket.onopen = () =>
      socket?.send(JSON.stringify({ type: "hello", token: token ?? undefined, says_arrive: true }));
    socket.onmessage = (event) => receive(JSON.parse(event.data));
    socket.onclose = () => drop();
    after(CONNECT_MS, drop);
  }

  /** @param {Message} message */
  function receive(message) {
    if (message.type === "error" && !online) {
      if (message.retry) return drop(refusalInWords(message));
      failures = 0; // or `check` would try again
      close();
      return listener.failed(message);
    }
    online ||= message.type === "view";
    if (!online) return;
    failures = 0;
    pinging = false;
    after(QUIET_MS, ping);
    listener.message(message);
  }

  function ping() {
    if (pinging) return;
    pinging = true;
    socket?.send(JSON.stringify({ type: "ping" }));
    after(PONG_MS, drop);
  }

  /** The network may have changed, so an open socket is tested and a failed one tried at once. */
  function check() {
    if (online) ping();
    else if (failures) open();
  }

  /** @param {string} [reason] */
  function drop(reason) {
    close();
    // The spread keeps a restarted server's players from all calling at once.
    after(Math.min(LONGEST_WAIT_MS, 300 * 2 ** failures++) * (0.5 + Math.random() / 2), open);
    listener.dropped(reason);
  }

  function close() {
    clearTimeout(timer);
    if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
    socket = null;
    online = pinging = false;
  }

  addEventListener("online", check, { signal });
  addEventListener("offline", check, { signal });
  addEventListener("pageshow", () => document.hidden || check(), { signal });
  document.addEventListener("visibilitychange", () => document.hidden || check(), { signal });
  // A page kept for the Back button must not go on looking present.
  addEventListener("pagehide", () => socket && drop(), { signal });
  signal.addEventListener("abort", close);
  open();
  return (frame) => {
    socket?.send(JSON.stringify(frame));
    if (!pinging) after(ANSWER_MS, ping);
  };
}

// How sharing stands, for the host's page alone. The server is asked while anything is watching.

import { api } from "../lib/api.js";

const STARTING_MS = 400;
const STEADY_MS = 3000;

/** @type {Set<(status: Sharing) => void>} */
const watchers = new Set();
/** @type {Sharing | null} */
let latest = null;
let timer = 0;
let requests = 0;

/** @param {Sharing} status */
export function isStarting({ state }) {
  return state === "connecting" || state === "checking";
}

/**
 * Calls `watcher` with the status, as soon as it is known and whenever it changes.
 * @param {(status: Sharing) => void} watcher
 * @param {AbortSignal} signal
 */
export function watchSharing(watcher, signal) {
  if (signal.aborted) return;
  watchers.add(watcher);
  signal.addEventListener("abort", () => watchers.delete(watcher));
  if (latest) watcher(latest);
  if (watchers.size === 1) poll();
}

/** @param {boolean} on */
export const setSharing = (on) => refresh({ on });

function poll() {
  if (watchers.size) refresh().catch(() => {});
  else latest = null;
}

/** @param {{on: boolean}} [body] */
async function refresh(body) {
  clearTimeout(timer);
  const request = ++requests;
  try {
    const [status, info] = await Promise.all([api.sharing(body), api.serverInfo()]);
    if (request !== requests || JSON.stringify(status) === JSON.stringify(latest)) return;
    latest = status;
    info.invite = status.invite;
    for (const watcher of watchers) watcher(status);
  } finally {
    const wait = latest && isStarting(latest) ? STARTING_MS : STEADY_MS;
    if (request === requests) timer = setTimeout(poll, wait);
  }
}

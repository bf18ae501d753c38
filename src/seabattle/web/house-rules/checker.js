// Asks the server about the newest draft. The browser judges no rules itself.

import { api, Refusal, unreachable } from "../lib/api.js";

/** @typedef {{checked: CheckedRules, problem?: undefined} | {checked: null, problem: Refusal}} CheckResult */

const PAUSE_MS = 120;
const RETRY_MS = 2000;

/** @param {(result: CheckResult) => void} onResult Never called for keys that were replaced. */
export function rulesChecker(onResult) {
  let asking = new AbortController();
  let timer = 0;
  /** @type {CheckResult | null} */
  let latest = null;
  /** @type {((result: CheckResult) => void)[]} */
  const waiting = [];

  /** @param {object} keys Checked once the edits pause. */
  function check(keys, pause = PAUSE_MS) {
    stop();
    latest = null;
    asking = new AbortController();
    timer = setTimeout(ask, pause, keys, asking.signal);
  }

  function stop() {
    clearTimeout(timer);
    asking.abort();
  }

  /** @type {(keys: object, signal: AbortSignal) => Promise<void>} */
  async function ask(keys, signal) {
    /** @type {CheckResult} */
    let result;
    try {
      result = { checked: await api.checkRules(keys, signal) };
    } catch (error) {
      // Any other error is that of an aborted request.
      result = { checked: null, problem: error instanceof Refusal ? error : unreachable() };
    }
    if (signal.aborted) return;
    if (result.problem?.retry) check(keys, RETRY_MS);
    else latest = result;
    onResult(result);
    for (const resolve of waiting.splice(0)) resolve(result);
  }

  /** @type {() => Promise<CheckResult>} For the newest keys. */
  const result = async () => latest ?? new Promise((resolve) => waiting.push(resolve));
  return { check, stop, result };
}

// Asks the server about the newest draft. The browser judges no rules itself.

import { api, messageOf, Refusal } from "../lib/api.js";

/** @typedef {{checked: CheckedRules, problem?: undefined} | {checked: null, problem: string}} CheckResult */

const PAUSE_MS = 120;
const RETRY_MS = 2000;

export class Checker {
  #asking = new AbortController();
  #timer = 0;
  /** @type {CheckResult | null} */
  #result = null;
  /** @type {((result: CheckResult) => void)[]} */
  #waiting = [];
  #onResult;

  /** @param {(result: CheckResult) => void} onResult Never called for keys that were replaced. */
  constructor(onResult) {
    this.#onResult = onResult;
  }

  /**
   * Checks `keys` once the edits pause.
   * @param {object} keys
   */
  check(keys, pause = PAUSE_MS) {
    this.stop();
    this.#result = null;
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    this.#timer = setTimeout(() => this.#ask(keys, signal), pause);
  }

  /**
   * The verdict on the newest keys.
   * @returns {Promise<CheckResult>}
   */
  async result() {
    return this.#result ?? new Promise((resolve) => this.#waiting.push(resolve));
  }

  stop() {
    clearTimeout(this.#timer);
    this.#asking.abort();
  }

  /**
   * @param {object} keys
   * @param {AbortSignal} signal
   */
  async #ask(keys, signal) {
    /** @type {CheckResult} */
    let result;
    let retry = false;
    try {
      result = { checked: await api.checkRules(keys, signal) };
    } catch (error) {
      result = { checked: null, problem: messageOf(error) };
      retry = error instanceof Refusal && error.retry;
    }
    if (signal.aborted) return;
    if (retry) this.check(keys, RETRY_MS);
    else this.#result = result;
    this.#onResult(result);
    for (const resolve of this.#waiting.splice(0)) resolve(result);
  }
}

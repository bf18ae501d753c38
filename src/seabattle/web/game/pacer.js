// Shows shots at a pace that a person can follow: the computer replies in a millisecond, and a
// salvo lands all at once. Only the showing waits. The player always acts on the newest view.

/** @import { Entry, View } from "../lib/protocol.js" */

const REPLY_MS = 600;
const SALVO_MS = 170;
const LONGEST_BACKLOG = 60;

export class Pacer {
  /** @type {View} */
  #newest;
  #shown;
  #series;
  #shotAt = 0;
  #timer = 0;
  #show;

  /**
   * @param {View} first It is shown whole.
   * @param {(view: View, fresh: Entry[]) => void} show
   */
  constructor(first, show) {
    this.#newest = first;
    this.#shown = first.log.length;
    this.#series = first.series;
    this.#show = show;
  }

  /** @param {View} view */
  take(view) {
    this.#newest = view;
    this.#advance(document.hidden || view.log.length - this.#shown > LONGEST_BACKLOG);
  }

  /** Shows at once whatever is still held back. */
  hurry() {
    if (this.#shown < this.#newest.log.length) this.#advance(true);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  /** @param {boolean} all */
  #advance(all) {
    this.stop();
    const view = this.#newest;
    const from = this.#shown;
    for (; this.#shown < view.log.length; this.#shown++) {
      const entry = view.log[this.#shown];
      if (entry.type !== "shot") continue;
      const wait = this.#shotAt + this.#pauseBefore(this.#shown) - performance.now();
      if (wait > 0 && !all) {
        this.#timer = setTimeout(() => this.#advance(false), wait);
        const log = view.log.slice(0, this.#shown);
        const turn = { number: entry.turn, seat: entry.seat, shots: 0 };
        const held = { ...view, log, turn, outcome: null, series: this.#series };
        return this.#show({ ...held, phase: "battle" }, log.slice(from));
      }
      this.#shotAt = performance.now();
    }
    this.#series = view.series;
    this.#show(view, view.log.slice(from));
  }

  /** @param {number} index */
  #pauseBefore(index) {
    const { log, players } = this.#newest;
    const [before, shot] = [log[index - 1], log[index]];
    if (before?.type === "shot" && shot.type === "shot" && before.turn === shot.turn)
      return SALVO_MS;
    return players[shot.seat]?.level ? REPLY_MS : 0;
  }
}

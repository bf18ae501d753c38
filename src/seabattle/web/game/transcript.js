// The game as a conversation: a shot is called by one player and answered by the other.

import { cellName } from "../lib/cells.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { nearSeat, subject } from "./facts.js";

/** @import { Entry, Shot, View } from "../lib/protocol.js" */

const REMATCH = {
  offered: "offered a rematch",
  accepted: "accepted the rematch",
  declined: "declined the rematch",
  withdrawn: "withdrew the offer",
};

/** @param {Shot} shot */
function answerTo({ result, ship, clue }) {
  if (result === "sunk") return `hit. You sank my ${ship}!`;
  if (result === "hit") return ship ? `hit: my ${ship}` : "hit";
  if (result === "wasted") return "wasted: you shot there before";
  return clue === undefined ? "miss" : `miss: ${counted(clue, "ship")} in line`;
}

export class Transcript {
  element = h("div", { class: "log", role: "log", "aria-label": "Conversation", tabindex: 0 });
  /** @type {{seat: number, element: HTMLElement} | null} Whoever spoke last. */
  #speech = null;
  /** @type {{turn: number, call: HTMLElement} | null} */
  #salvo = null;

  /**
   * @param {View} view
   * @param {Entry} entry
   */
  add(view, entry) {
    if (entry.type === "shot") this.#addShot(view, entry);
    else if (entry.type === "said") this.#say(view, entry.seat, "chat", entry.text);
    else if (entry.type === "rematch")
      this.note(`${subject(view, entry.seat)} ${REMATCH[entry.answer]}.`);
  }

  clear() {
    this.#speech = this.#salvo = null;
    this.element.replaceChildren();
  }

  /**
   * A line that neither player said.
   * @param {string} text
   */
  note(text, className = "") {
    this.#speech = null;
    this.element.append(h("p", { class: `note ${className}` }, text));
  }

  /**
   * @param {View} view
   * @param {Shot} shot
   */
  #addShot(view, shot) {
    const name = cellName(view.rules, shot.cell);
    if (this.#salvo?.turn === shot.turn) this.#salvo.call.append(` ${name}`);
    else this.#salvo = { turn: shot.turn, call: this.#say(view, shot.seat, "call", name) };
    const where = view.rules.shots === "salvo" ? `${name} ` : "";
    this.#say(view, 1 - shot.seat, `answer ${shot.result}`, where + answerTo(shot));
  }

  /**
   * @param {View} view
   * @param {number} seat
   * @param {string} kind
   * @param {string} text
   */
  #say(view, seat, kind, text) {
    if (this.#speech?.seat !== seat) {
      const side = seat === nearSeat(view) ? "near" : "far";
      const speaker = h("bdi", { class: "speaker" }, subject(view, seat));
      this.#speech = { seat, element: h("div", { class: `speech ${side}` }, speaker) };
      this.element.append(this.#speech.element);
    }
    const bubble = h("p", { class: `bubble ${kind}`, dir: "auto" }, text);
    this.#speech.element.append(" ", bubble, " ");
    return bubble;
  }
}

// The game as a conversation: a shot is called by one player and answered by the other.

import { cellName } from "../lib/cells.js";
import { h } from "../lib/dom.js";
import { moment } from "../lib/words.js";
import { nameOf, nameOrYou, nearSeat } from "./view.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Entry, Returned, Shot, View } from "../lib/protocol.js" */

const REMATCH = {
  offered: "offered a rematch",
  accepted: "accepted the rematch",
  declined: "declined the rematch",
  withdrawn: "withdrew the offer",
};

/** @param {Shot} shot */
function answerTo({ result, ship, clue }) {
  if (result === "sunk") return "hit";
  if (result === "hit") return ship ? `hit: my ${ship}` : "hit";
  if (result === "wasted") return "wasted";
  return clue === undefined ? "miss" : `miss, clue ${clue}`;
}

/**
 * @param {View} view
 * @param {number} seat
 */
function sideOf(view, seat) {
  return seat === nearSeat(view) ? "near" : "far";
}

/**
 * @param {View} view
 * @param {number} seat
 * @param {string} kind
 * @param {string} text
 */
function speech(view, seat, kind, text) {
  return h(
    "p",
    { class: `speech ${kind} ${sideOf(view, seat)}` },
    h("span", { class: "speaker" }, h("bdi", {}, nameOrYou(view, seat)), ": "),
    h("span", { class: "words", dir: "auto" }, text),
    " ",
  );
}

/**
 * @param {View} view
 * @param {Returned} entry
 */
function returnInWords(view, { seat, at }) {
  if (seat !== view.you) return `The link to ${nameOf(view, seat)}'s seat was used: ${moment(at)}.`;
  const warning = "If that was not you, someone else has seen your fleet.";
  return `The host's link to your seat was used: ${moment(at)}. ${warning}`;
}

export class Transcript {
  element = h("div", { class: "log", role: "log", "aria-label": "Conversation", tabindex: 0 });

  /**
   * @param {View} view
   * @param {Entry} entry
   */
  add(view, entry) {
    if (entry.type === "shot") this.#addShot(view, entry);
    if (entry.type === "said") this.element.append(speech(view, entry.seat, "chat", entry.text));
    if (entry.type === "rematch")
      this.note(`${nameOrYou(view, entry.seat)} ${REMATCH[entry.answer]}.`);
    if (entry.type === "returned") this.note(returnInWords(view, entry), "notice");
  }

  /**
   * A line that neither player said.
   * @param {Child} text
   */
  note(text, className = "") {
    this.element.append(h("p", { class: `note ${className}` }, text));
  }

  /**
   * @param {View} view
   * @param {Shot} shot
   */
  #addShot(view, shot) {
    const { seat, cell, result, ship } = shot;
    const exchange = h(
      "div",
      { class: `exchange ${sideOf(view, seat)}` },
      speech(view, seat, "call", cellName(view.rules, cell)),
      speech(view, 1 - seat, `answer ${result === "sunk" ? "hit" : result}`, answerTo(shot)),
      result === "sunk" && h("p", { class: "loss" }, `My ${ship} is sunk!`),
    );
    this.element.append(exchange);
  }
}

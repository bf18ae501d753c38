// Moves through the shots by buttons, slider and keys: everyone's, or one side's alone.

import { button, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";

/** @import { Review } from "./report.js" */

export class Playback {
  #review;
  #onStep;
  #index = 0;
  /** @type {number | null} */
  #followed = null;
  /** @type {HTMLInputElement} */
  #slider;
  #moves;
  #choices;

  /**
   * @param {Review} review
   * @param {number[]} seats
   * @param {AbortSignal} signal Ends the hold on the keyboard.
   * @param {(index: number) => void} onStep
   */
  constructor(review, seats, signal, onStep) {
    this.#review = review;
    this.#onStep = onStep;
    this.#slider = h("input", {
      type: "range",
      min: 1,
      max: review.shots.length,
      "aria-label": "Shot",
      oninput: () => this.#slide(this.#slider.valueAsNumber - 1),
    });
    this.#moves = [
      this.#move("First shot", "Home", () => this.#from(0, 1)),
      this.#move("Previous shot", "ArrowLeft", () => this.#from(this.#index - 1, -1)),
      this.#move("Next shot", "ArrowRight", () => this.#from(this.#index + 1, 1)),
      this.#move("Last shot", "End", () => this.#from(review.shots.length - 1, -1)),
    ];
    this.#choices = [null, ...seats.filter((seat) => review.sides[seat].shots)].map((seat) => {
      const name = seat === null ? "Both" : review.players[seat].name;
      const element = button(h("bdi", name), () => this.#follow(seat), { class: "" });
      return { seat, element };
    });
    this.element = h(
      "div.review-stepper",
      h("div.review-moves", ...this.#moves.map((move) => move.element)),
      this.#slider,
    );
    this.sides = h(
      "div.review-follow",
      { role: "group", "aria-label": "Whose shots to step through" },
      ...this.#choices.map((choice) => choice.element),
    );
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
  }

  /** @param {number} index */
  go(index) {
    const { shots } = this.#review;
    this.#index = index;
    if (this.#followed !== shots[index].seat) this.#followed = null;
    this.#slider.valueAsNumber = index + 1;
    this.#slider.setAttribute("aria-valuetext", `${index + 1} of ${shots.length}`);
    // Not `disabled`, which would drop the focus of someone who has just stepped to the end.
    for (const { element, target } of this.#moves) {
      element.setAttribute("aria-disabled", String(target() === index));
    }
    for (const { element, seat } of this.#choices) {
      element.setAttribute("aria-pressed", String(seat === this.#followed));
    }
    this.#onStep(index);
  }

  /**
   * @param {string} label
   * @param {string} key
   * @param {() => number} target
   */
  #move(label, key, target) {
    const arrow = icon(key === "Home" || key === "ArrowLeft" ? "back" : "forward");
    const element = button(arrow, () => this.go(target()), {
      class: `button move-${key.toLowerCase()}`,
      title: label,
      "aria-label": label,
      "aria-keyshortcuts": key,
    });
    return { element, key, target };
  }

  /**
   * The first followed shot from `start` in the direction of `step`, or else the present one.
   * @param {number} start
   * @param {number} step
   */
  #from(start, step) {
    const { shots } = this.#review;
    for (let index = start; index >= 0 && index < shots.length; index += step) {
      if (this.#followed === null || shots[index].seat === this.#followed) return index;
    }
    return this.#index;
  }

  /** @param {number} index */
  #slide(index) {
    this.go(this.#from(index, index < this.#index ? -1 : 1));
  }

  /** @param {number | null} seat */
  #follow(seat) {
    this.#followed = seat;
    const ahead = this.#from(this.#index, 1);
    this.go(ahead === this.#index ? this.#from(this.#index, -1) : ahead);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { altKey, ctrlKey, metaKey, shiftKey, defaultPrevented, target } = event;
    if (altKey || ctrlKey || metaKey || shiftKey || defaultPrevented) return;
    if (target instanceof Element && target.closest("input, textarea, select, dialog")) return;
    const move = this.#moves.find(({ key }) => key === event.key);
    if (!move) return;
    event.preventDefault();
    this.go(move.target());
  }
}

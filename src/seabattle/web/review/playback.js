// Moves through the shots by buttons, slider and keys: everyone's, or one side's alone.

import { button, fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { playerName } from "../lib/names.js";
import { shortName } from "../lib/sentence.js";
import { deedOf, stepKind } from "./moves.js";
import { gradeClass, gradeInWords, gradeSign } from "./report.js";

/**
 * @param {Review} review
 * @param {Step[]} steps
 * @param {number[]} seats
 * @param {AbortSignal} signal Ends the hold on the keyboard.
 * @param {(index: number) => void} onStep
 */
export function playbackControls({ rules, players }, steps, seats, signal, onStep) {
  const kind = stepKind(rules);
  let current = 0;
  /** @type {number | null} */
  let followed = null;
  const slider = h("input", {
    type: "range",
    min: 1,
    max: steps.length,
    "aria-label": t("review.slider", { step: kind }),
  });
  // On a small screen the bar lies over the page, and may hide the card that says the same.
  const grade = h("p", { "aria-hidden": "true" });
  const moves = [
    move(t("review.first", { step: kind }), "Home", () => firstFrom(0, 1)),
    move(t("review.previous", { step: kind }), "ArrowLeft", () => firstFrom(current - 1, -1)),
    move(t("review.next", { step: kind }), "ArrowRight", () => firstFrom(current + 1, 1)),
    move(t("review.last", { step: kind }), "End", () => firstFrom(steps.length - 1, -1)),
  ];
  const active = seats.filter((seat) => steps.some((step) => step.seat === seat));
  const choices = [null, ...active].map((seat) => {
    const name = seat === null ? t("review.both") : playerName(players[seat]);
    return { seat, element: button(shortName(name), () => follow(seat), "") };
  });

  /** @param {number} index */
  function go(index) {
    current = index;
    if (followed !== steps[index].seat) followed = null;
    const step = steps[index];
    const { deed, at } = deedOf(rules, step);
    grade.className = `step-grade ${gradeClass(step.grade)}`;
    fill(
      grade,
      gradeSign(step.grade),
      t("review.step_grade", { deed, at, grade: gradeInWords(step) }),
    );
    slider.valueAsNumber = index + 1;
    slider.setAttribute(
      "aria-valuetext",
      t("review.position", { number: index + 1, total: steps.length }),
    );
    // Not `disabled`, which would drop the focus of someone who has just stepped to the end.
    for (const { element, target } of moves) {
      element.setAttribute("aria-disabled", String(target() === index));
    }
    for (const { element, seat } of choices) {
      element.setAttribute("aria-pressed", String(seat === followed));
    }
    onStep(index);
  }

  /**
   * @param {string} label
   * @param {string} key
   * @param {() => number} target
   */
  function move(label, key, target) {
    const arrow = icon(key === "Home" || key === "ArrowLeft" ? "back" : "forward");
    const element = button(arrow, () => go(target()), {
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
  function firstFrom(start, step) {
    for (let index = start; index >= 0 && index < steps.length; index += step) {
      if (followed === null || steps[index].seat === followed) return index;
    }
    return current;
  }

  /** @param {number | null} seat */
  function follow(seat) {
    followed = seat;
    const ahead = firstFrom(current, 1);
    go(ahead === current ? firstFrom(current, -1) : ahead);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const { altKey, ctrlKey, metaKey, shiftKey, defaultPrevented, target } = event;
    if (altKey || ctrlKey || metaKey || shiftKey || defaultPrevented) return;
    if (target instanceof Element && target.closest("input, textarea, select, dialog")) return;
    const move = moves.find(({ key }) => key === event.key);
    if (!move) return;
    event.preventDefault();
    go(move.target());
  }

  slider.addEventListener("input", () => {
    const index = slider.valueAsNumber - 1;
    go(firstFrom(index, index < current ? -1 : 1));
  });
  document.addEventListener("keydown", press, { signal });
  const buttons = h(
    "div.review-moves",
    { "data-repeats": true },
    ...moves.map(({ element }) => element),
  );
  const group = { role: "group", "aria-label": t("review.whose", { step: kind }) };
  const whose = h("div.review-follow", group, ...choices.map(({ element }) => element));
  return { element: h("div.review-stepper", grade, buttons, slider), whose, go };
}

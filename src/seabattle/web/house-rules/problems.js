// Repeats the server's reason for refusing the rules, beside the control that can put it right.

import { h, setText } from "../lib/dom.js";

/** @import { Refusal } from "../lib/api.js" */

/** @type {Record<string, string[]>} The reasons that concern each key. */
const REASONS = {
  letters: ["few_letters", "many_letters", "not_a_letter", "letter_twice"],
  islands: ["islands", "water"],
  shots: ["shots"],
  announce: ["silent_salvo"],
  mines: ["mines"],
  weapons: ["uses"],
};

/** @param {string} topic A key of the rules, or what `shipTopic` gives. */
export const problemLine = (topic) =>
  h("p.problem.hr-problem", { "data-topic": topic, hidden: true });

/** @param {string} name */
export const shipTopic = (name) => `ship ${name}`;

/** @param {Refusal} refusal */
function topicOf({ reason, values: { ship } }) {
  const cause = reason.split(".")[1];
  const key = Object.keys(REASONS).find((key) => REASONS[key].includes(cause));
  return key ?? (typeof ship === "string" ? shipTopic(ship) : null);
}

/**
 * @param {Element} root
 * @param {Refusal} [refusal] None clears every line.
 */
export function showProblem(root, refusal) {
  const topic = refusal && topicOf(refusal);
  for (const line of linesIn(root)) {
    line.hidden = line.dataset.topic !== topic;
    setText(line, line.hidden ? "" : (refusal?.message ?? ""));
    if (!line.hidden) line.closest("details")?.setAttribute("open", "");
  }
}

/** @param {Element} root */
export function scrollToProblem(root) {
  linesIn(root)
    .find((line) => !line.hidden)
    ?.scrollIntoView({ block: "center" });
}

/** @type {(root: Element) => HTMLElement[]} */
const linesIn = (root) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".hr-problem")]);

// Each seal, and once the game is over the text that it sealed.

import { h } from "../../lib/dom.js";
import { nameOrYou } from "../view.js";

/** @param {State} state */
export function sealList({ view, seals }) {
  const mined = Boolean(view.rules.mines);
  const entries = seals.flatMap((seal, seat) => {
    if (!seal) return [];
    const sealed = view.outcome?.sealed[seat];
    const texts = [seal, ...(sealed ? [sealed] : [])].map((text) => h("dd", h("code", text)));
    return [h("dt", nameOrYou(view, seat)), ...texts];
  });
  const explanation =
    "A seal is the SHA-256 of a fleet and a secret salt. It is shown before the first shot and " +
    "opened after the last, so anyone can check that the fleet was legal, that no ship was " +
    "moved, and that every answer, sinking and clue was true.";
  return h(
    "div.stack.small",
    h("p.soft", explanation, mined && " It covers the mines too."),
    h("dl.seals", ...entries),
  );
}

// Each seal, and once the game is over the text that it sealed.

import { h } from "../../lib/dom.js";
import { sentences, t } from "../../lib/language.js";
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
  const explanation = sentences(t("seals.explained"), mined && t("seals.mines"));
  return h("div.stack.small", h("p.soft", explanation), h("dl.seals", ...entries));
}

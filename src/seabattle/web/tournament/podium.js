// The first three places, once the tournament is over.

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { number, t } from "../lib/language.js";
import { redraw } from "./redraw.js";

const MOST_NAMES = 4; // on one step

/** @param {Readonly<Visit>} visit */
export function podium(visit) {
  const steps = h("ol");
  const element = h("section.t-podium", { "aria-label": t("tournament.podium") }, steps);

  /** @param {{place: number, names: string[]}} step */
  function draw({ place, names }) {
    const more = names.length - MOST_NAMES;
    return h(
      "li",
      { "data-place": place },
      place === 1 && icon("trophy"),
      ...names.slice(0, MOST_NAMES).map((name) => h("bdi", name)),
      more > 0 && h("span", `+${number(more)}`),
      h("strong", number(place)),
    );
  }

  function render() {
    const { phase, standings, rounds } = visit.view;
    element.hidden = phase !== "over" || !rounds.length;
    const places = [1, 2, 3].map((place) => ({
      place,
      names: standings.filter((row) => row.place === place).map(({ name }) => name),
    }));
    redraw(steps, element.hidden ? [] : places.filter(({ names }) => names.length), draw);
  }

  return { element, render };
}

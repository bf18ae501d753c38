// A tournament's screen. Its `render` draws the whole visit, and each part only reads that.

import { h } from "../lib/dom.js";
import { setTitle, showScreen } from "../shell.js";
import { bracket } from "./bracket.js";
import { fitToScreen } from "./fit.js";
import { invitation } from "./invitation.js";
import { podium } from "./podium.js";
import { roundGames } from "./round-games.js";
import { entrants, standings } from "./standings.js";
import { statusLine } from "./status-line.js";
import { tools } from "./tools.js";
import { summaryOf, titleOf } from "./words.js";

/**
 * Shows it at once.
 * @param {Readonly<Visit>} visit
 * @param {boolean} projector
 * @param {AbortSignal} signal
 */
export function tournamentScreen(visit, projector, signal) {
  const { view } = visit;
  const table = view.system === "swiss" ? standings(visit, projector) : bracket(visit, projector);
  const parts = [
    statusLine(visit, signal),
    podium(visit),
    invitation(visit, signal),
    entrants(visit),
    table,
    roundGames(visit, projector),
    tools(visit, projector, signal),
  ];
  const head = h(
    "div.t-head",
    h("h1", { dir: "auto" }, titleOf(view)),
    h("p.soft", summaryOf(view)),
  );
  const element = h(`div.tournament.${view.system}`, head, ...parts.map((part) => part.element));
  element.classList.toggle("projector", projector);
  let fitted = "";

  function render() {
    element.dataset.phase = visit.view.phase;
    element.classList.toggle("begun", visit.view.phase !== "entry");
    for (const part of parts) part.render();
    // A game's card grows when its shots first come.
    const shape = `${visit.view.version} ${visit.status.live?.length} ${innerWidth} ${innerHeight}`;
    if (!projector || !element.isConnected || shape === fitted) return;
    fitted = shape;
    fitToScreen(element);
  }

  render();
  setTitle(titleOf(view));
  showScreen(element);
  render();
  addEventListener("resize", render, { signal });
  return { render };
}

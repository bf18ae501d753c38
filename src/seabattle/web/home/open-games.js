// The games that anyone may join.

import { api } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { capitalised, duration } from "../lib/words.js";
import { gameLink } from "./game-link.js";

const POLL_MS = 5000;

/**
 * The list, and a shortcut to it for the top bar.
 * @param {AbortSignal} signal
 */
export function openGames(signal) {
  const list = h("ul.game-list");
  const heading = h("h2", { tabindex: -1 }, "Open games");
  const section = h("section.card.home-list", { hidden: true }, heading, list);
  const shortcut = button("", () => heading.focus(), { class: "badge", hidden: true });
  let shown = "";

  /** @param {OpenGame} open */
  function row({ game, name, rules, rows, columns, clock, hurry }) {
    const pace = clock ? `${duration(clock)} a turn` : hurry === false && "no hurry";
    const details = [capitalised(rules), `${rows}×${columns}`, pace];
    const badge = h("span.badge.urgent", "Play");
    return h("li", gameLink(`/g/${game}`, name, details.filter(Boolean).join(" · "), badge));
  }

  async function poll() {
    const answer = document.hidden ? null : await api.openGames(signal).catch(() => null);
    if (signal.aborted) return;
    setTimeout(poll, POLL_MS);
    // Drawing an unchanged list again would take the focus off it.
    if (!answer || JSON.stringify(answer) === shown) return;
    shown = JSON.stringify(answer);
    section.hidden = shortcut.hidden = !answer.games.length;
    const { length } = answer.games;
    fill(shortcut, `${length} open`, h("span.wide-only", length === 1 ? " game" : " games"));
    fill(list, ...answer.games.map(row));
  }

  poll();
  return { section, shortcut };
}

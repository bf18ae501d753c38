// The games that anyone may join.

import { api } from "../lib/api.js";
import { button, byWidth, fill, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { rulesName } from "../lib/names.js";
import { duration } from "../lib/words.js";
import { gameLink } from "./game-link.js";

const POLL_MS = 5000;

/**
 * The list, and a shortcut to it for the top bar.
 * @param {AbortSignal} signal
 */
export function openGames(signal) {
  const list = h("ul.game-list");
  const heading = h("h2", { tabindex: -1 }, t("open.title"));
  const section = h("section.card.home-list", { hidden: true }, heading, list);
  const shortcut = button("", () => heading.focus(), { class: "badge", hidden: true });
  let shown = "";

  /** @param {OpenGame} open */
  function row({ game, name, rules, rows, columns, clock, hurry }) {
    const pace = clock
      ? t("options.per_turn", { time: duration(clock) })
      : hurry === false && t("open.no_hurry");
    const details = [rulesName(rules), `${rows}×${columns}`, pace];
    const badge = h("span.badge.urgent", t("open.play"));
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
    const count = answer.games.length;
    fill(shortcut, ...byWidth(t("open.count", { count }), t("open.count_short", { count })));
    fill(list, ...answer.games.map(row));
  }

  poll();
  return { section, shortcut };
}

// The latest tournaments that this browser has run or played in.

import { grouped } from "../lib/codes.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { organiserToken, savedTournaments } from "../lib/tournaments.js";
import { moment } from "../lib/words.js";
import { gameLink } from "./game-link.js";

const RECENT_MS = 86_400_000;

/**
 * The list, and for the top bar a shortcut to today's unfinished one.
 * @param {number} [most]
 */
export function yourTournaments(most) {
  const saved = savedTournaments().slice(0, most);
  const rows = saved.map(({ code, name, started, over }) => {
    const role = organiserToken(code) ? t("tournament.organiser") : "";
    const detail = [grouped(code), moment(started / 1000), role].filter(Boolean).join(" · ");
    const badge = h("span.badge", over ? t("tournament.results") : t("tournament.open"));
    return h("li", gameLink(`/t/${code}`, name || t("tournament.title"), detail, badge));
  });
  const live = saved.find(({ over, started }) => !over && Date.now() - started < RECENT_MS);
  return {
    section:
      rows.length > 0 &&
      h("section.card.home-list", h("h2", t("tournament.yours")), h("ul.game-list", ...rows)),
    shortcut: live && h("a.badge.urgent", { href: `/t/${live.code}` }, t("tournament.title")),
  };
}

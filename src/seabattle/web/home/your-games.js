// This browser's games, kept up to date, and its score against the computer.

import { notifyOfNews } from "../game/alerts.js";
import { openOtherDevice } from "../game/ui/other-device.js";
import { button, byWidth, fill, h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { locale, t } from "../lib/language.js";
import { levelName, rulesName } from "../lib/names.js";
import { scores } from "../lib/scores.js";
import { isDue, isRunning, savedSeats, setTabToken } from "../lib/seats.js";
import { setSentence } from "../lib/sentence.js";
import { catchUp } from "../lib/series.js";
import { setTitle } from "../shell.js";
import { gameLink } from "./game-link.js";

/** @import { SavedSeat } from "../lib/seats.js" */

const SHOWN_AT_FIRST = 6;
const REFRESHED = 30;
const REFRESH_MS = 15_000;
const RECENT_MS = 86_400_000;
// The server counts each as a wrong code, and limits those.
const MISSING_TRIED = 8;

const presentSeats = () => savedSeats().filter(({ missing }) => !missing);

/** @param {SavedSeat} saved A friend may offer a rematch long after the game. */
const mayChange = (saved) =>
  isRunning(saved) || (saved.next ? !savedSeats(saved.next).length : !saved.level);

/** @param {SavedSeat} saved */
const isLively = (saved) =>
  isRunning(saved) || saved.offer || Date.now() - saved.started < RECENT_MS;

/**
 * The list, and a link for the top bar to its most urgent game.
 * @param {ServerInfo["levels"]} levels
 * @param {AbortSignal} signal
 */
export function yourGames(levels, signal) {
  const section = h("section.card.home-list");
  const shortcut = h("a.badge.urgent");
  let shown = SHOWN_AT_FIRST;
  let drawn = "";
  let timer = 0;
  /** @type {Map<string, View>} Each seat's last view. */
  const seen = new Map();

  function showMore() {
    const next = shown;
    shown = Infinity;
    draw();
    section.querySelectorAll("a")[next]?.focus();
  }

  function draw() {
    const seats = presentSeats();
    const missing = savedSeats().length - seats.length;
    // Drawing an unchanged list again would take the focus off it.
    const now = JSON.stringify([seats, missing, String(shown)]);
    if (now === drawn || signal.aborted) return;
    drawn = now;
    const first = seats.find((saved) => isRunning(saved) || isDue(saved));
    // The computer can wait for ever.
    const due = seats.filter((saved) => isDue(saved) && isRunning(saved) && !saved.level).length;
    const offered = first?.offer === "theirs";
    const [full, short] = offered
      ? [t("status.rematch_title"), t("status.rematch_title")]
      : due
        ? [t("games.due", { count: due }), t("state.your turn")]
        : [t("games.resume"), t("enter.resume")];
    setTitle(due || offered ? `● ${full}` : "");
    fill(shortcut, ...byWidth(full, short));
    shortcut.hidden = !first;
    if (first) shortcut.href = `/g/${first.game}`;
    const score = scoreList(levels);
    section.hidden = !seats.length && !missing && !score;
    fill(
      section,
      h("h2", t("games.title")),
      h("ul.game-list", ...seats.slice(0, shown).map(seatRow)),
      seats.length > shown &&
        button(t("games.show_all", { count: seats.length }), showMore, "button quiet"),
      missing > 0 && missingNote(missing),
      score,
    );
  }

  /** @param {SavedSeat} saved */
  async function refresh(saved) {
    const views = await catchUp(saved, signal);
    for (const view of views) {
      const before = seen.get(saved.token + view.game);
      if (before && !saved.firstPlayer) notifyOfNews(view, before);
      seen.set(saved.token + view.game, view);
    }
    return views.length > 0;
  }

  /** @param {(saved: SavedSeat) => unknown} [wanted] */
  async function refreshAll(wanted = isLively) {
    const seats = presentSeats().filter(mayChange).filter(wanted);
    await Promise.all(seats.slice(0, REFRESHED).map(refresh));
    if (signal.aborted) return;
    draw();
    clearTimeout(timer);
    timer = setTimeout(() => refreshAll(), REFRESH_MS);
  }

  /** Those asked for longest ago go first, and if one is back, the others may be. */
  async function lookForMissing() {
    const seats = savedSeats().filter(({ missing }) => missing);
    seats.sort((a, b) => Number(a.missing) - Number(b.missing));
    while (seats.length) {
      const found = await Promise.all(seats.splice(0, MISSING_TRIED).map(refresh));
      if (!found.includes(true)) return;
      draw();
    }
  }

  draw();
  lookForMissing();
  refreshAll(() => true);
  document.addEventListener("visibilitychange", () => document.hidden || refreshAll(), { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  return { section, shortcut };
}

/** @param {SavedSeat} saved */
function stateInWords({ state, unplaced, offer, firstPlayer, opponent }) {
  if (firstPlayer) {
    const name = state === "your turn" || state === "won" ? firstPlayer : opponent;
    if (state === "won" || state === "lost") return t("status.won", { name });
    if (state === "your turn" || state === "their turn") return t("status.turn", { name });
    return state === "drawn" ? t("state.drawn") : t("state.placing");
  }
  if (offer) return offer === "theirs" ? t("games.offers") : t("games.offered");
  if (state === "placing" && unplaced) return t("status.place");
  return state === "missing" ? "" : t(`state.${state}`);
}

/** @param {SavedSeat} saved */
function titleOf({ opponent, level, firstPlayer }) {
  if (firstPlayer) return t("games.together", { first: firstPlayer, second: opponent });
  return level ? levelName(level) : (opponent ?? t("games.nobody"));
}

/** @param {SavedSeat} saved */
function seatRow(saved) {
  const { game, token, opponent, rules, started, state, offer, firstPlayer } = saved;
  const result = offer || firstPlayer ? "" : ({ won: "good", lost: "bad" }[String(state)] ?? "");
  const badge = h(`span.badge.${isDue(saved) ? "urgent" : result}`);
  setSentence(
    badge,
    stateInWords(saved),
    [firstPlayer, opponent].map((name) => (name ? { name } : null)),
  );
  const details = [
    rulesName(rules),
    new Date(started).toLocaleDateString(locale, { day: "numeric", month: "short" }),
    offer && (state === "won" ? t("games.you_won") : state === "lost" && t("games.you_lost")),
    saved.cutOff && t("games.cut_off"),
  ];
  const detail = details.filter(Boolean).join(" · ");
  const href = `/g/${game}${saved.next ? "#result" : ""}`;
  const link = gameLink(href, titleOf(saved), detail, badge);
  link.addEventListener("click", () => setTabToken(game, token));
  const move = () => openOtherDevice(game, token);
  return h(
    "li",
    link,
    isRunning(saved) && !firstPlayer && iconButton("phone", t("device.title"), move),
  );
}

/** @param {number} count */
function missingNote(count) {
  return h("p.soft.small", t("games.missing", { count }));
}

/** @param {ServerInfo["levels"]} levels */
function scoreList(levels) {
  const names = levels.map(({ name }) => name);
  const results = scores(names, savedSeats());
  if (!results.some(({ won, lost }) => won || lost)) return null;
  const tiles = results.map(({ won, lost }, index) => {
    const score = h("span.soft", t("games.score", { won, lost }));
    return h("li", h("strong", levelName(names[index])), " ", score);
  });
  return h("ul.tally", { "aria-label": t("games.scores") }, ...tiles);
}

// The home page's lists: the games that anyone may join, and this browser's own.

import { notifyOfNews } from "../game/alerts.js";
import { openOtherDevice } from "../game/ui/other-device.js";
import { api, Refusal } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import {
  isDue,
  isRunning,
  markMissing,
  savedSeats,
  saveSeat,
  setTabToken,
  tally,
} from "../lib/seats.js";
import { capitalised, counted, duration } from "../lib/words.js";
import { setTitle } from "../shell.js";

/** @import { SavedSeat } from "../lib/seats.js" */

const POLL_MS = 5000;
const SHOWN_AT_FIRST = 6;
const REFRESHED = 30;
const REFRESH_MS = 15_000;
const DAY = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });

/**
 * @param {string} game
 * @param {string} title
 * @param {string} detail
 * @param {HTMLElement} badge
 */
function gameLink(game, title, detail, badge) {
  const words = h("span", h("strong", title), " ", h("span.soft", detail));
  return h("a", { href: `/g/${game}` }, words, " ", badge);
}

/**
 * The list, and a shortcut to it for the top bar.
 * @param {AbortSignal} signal
 */
export function openGames(signal) {
  const list = h("ul.game-list");
  const heading = h("h2", "Open games");
  const section = h("section.card.home-list", { hidden: true }, heading, list);
  const jump = () => list.querySelector("a")?.focus();
  const shortcut = button("", jump, { class: "badge", hidden: true });
  let shown = "";

  /** @param {OpenGame} open */
  function row({ game, name, rules, rows, columns, clock, hurry }) {
    const pace = clock ? `${duration(clock)} a turn` : hurry === false && "no hurry";
    const details = [capitalised(rules), `${rows}×${columns}`, pace];
    const badge = h("span.badge.urgent", "Play");
    return h("li", gameLink(game, name, details.filter(Boolean).join(" · "), badge));
  }

  async function poll() {
    const answer = document.hidden ? null : await api.openGames(signal).catch(() => null);
    if (signal.aborted) return;
    setTimeout(poll, POLL_MS);
    // Drawing an unchanged list again would take the focus off it.
    if (!answer || JSON.stringify(answer) === shown) return;
    shown = JSON.stringify(answer);
    section.hidden = shortcut.hidden = !answer.games.length;
    fill(shortcut, counted(answer.games.length, "open game"));
    fill(list, ...answer.games.map(row));
  }

  poll();
  return { section, shortcut };
}

/**
 * The list, kept up to date, and a link for the top bar to its first running game.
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
    const seats = savedSeats().filter(({ state }) => state !== "missing");
    // Drawing an unchanged list again would take the focus off it.
    const now = JSON.stringify([seats, String(shown)]);
    if (now === drawn) return;
    drawn = now;
    const first = seats.find(isRunning);
    // The computer can wait for ever.
    const due = seats.filter((saved) => isDue(saved) && !saved.level).length;
    const [words, more] = due
      ? ["Your turn", ` in ${counted(due, "game")}`]
      : ["Resume", " your game"];
    setTitle(due ? `● ${words}${more}` : "");
    fill(shortcut, words, h("span.wide-only", more));
    shortcut.hidden = !first;
    if (first) shortcut.href = `/g/${first.game}`;
    section.hidden = !seats.length;
    fill(
      section,
      h("h2", "Your games"),
      h("ul.game-list", ...seats.slice(0, shown).map(seatRow)),
      seats.length > shown && button(`Show all ${seats.length}`, showMore, "button quiet"),
      tallyList(levels),
    );
  }

  /** @param {SavedSeat} saved */
  async function refresh(saved) {
    const { game, token } = saved;
    try {
      const view = await api.view(game, signal, token);
      saveSeat(view, token);
      const before = seen.get(token + game);
      if (before) notifyOfNews(view, before);
      seen.set(token + game, view);
    } catch (error) {
      if (error instanceof Refusal && error.code === "no_such_game") markMissing(game);
    }
  }

  async function refreshAll() {
    await Promise.all(savedSeats().filter(isRunning).slice(0, REFRESHED).map(refresh));
    if (signal.aborted) return;
    draw();
    clearTimeout(timer);
    timer = setTimeout(refreshAll, REFRESH_MS);
  }

  draw();
  refreshAll();
  document.addEventListener("visibilitychange", () => document.hidden || refreshAll(), { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  return { section, shortcut };
}

/** @param {SavedSeat} saved */
function seatRow(saved) {
  const { game, token, opponent, rules, started, state } = saved;
  const tone = isDue(saved) ? "urgent" : ({ won: "good", lost: "bad" }[String(state)] ?? "");
  const words = state === "placing" && isDue(saved) ? "Place your fleet" : capitalised(state);
  const badge = h(`span.badge.${tone}`, words);
  const details = [capitalised(rules), DAY.format(started), saved.cutOff && "they are cut off"];
  const detail = details.filter(Boolean).join(" · ");
  const link = gameLink(game, opponent ?? "Nobody has joined yet", detail, badge);
  link.addEventListener("click", () => setTabToken(game, token));
  const move = () => openOtherDevice(game, token);
  return h("li", link, isRunning(saved) && iconButton("phone", "Play on another device", move));
}

/** @param {ServerInfo["levels"]} levels */
function tallyList(levels) {
  const results = tally();
  if (!Object.keys(results).length) return null;
  const tiles = levels.map(({ name }) => {
    const { won, lost } = results[name] ?? { won: 0, lost: 0 };
    const score = h("span.soft", `${won} won, ${lost} lost`);
    return h("li", h("strong", capitalised(name)), " ", score);
  });
  return h("ul.tally", { "aria-label": "Against the computer" }, ...tiles);
}

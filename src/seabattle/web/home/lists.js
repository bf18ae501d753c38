// The home page's lists: the games that anyone may join, and this browser's own.

import { carrySeat } from "../game/carry.js";
import { api, Refusal } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { isRunning, markMissing, savedSeats, saveSeat, setTabToken, tally } from "../lib/seats.js";
import { capitalised, counted, duration } from "../lib/words.js";

/** @import { OpenGame, ServerInfo } from "../lib/protocol.js" */
/** @import { SavedSeat } from "../lib/seats.js" */

const POLL_MS = 5000;
const SHOWN_AT_FIRST = 6;
const REFRESHED = 10;
const DAY = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });

/**
 * @param {string} game
 * @param {string} title
 * @param {string} detail
 * @param {HTMLElement} badge
 */
function gameLink(game, title, detail, badge) {
  const words = h("span", {}, h("strong", {}, title), " ", h("span", { class: "soft" }, detail));
  return h("a", { href: `/g/${game}` }, words, " ", badge);
}

/**
 * The list, and a shortcut to it for the top bar.
 * @param {AbortSignal} signal
 */
export function openGames(signal) {
  const list = h("ul", { class: "game-list" });
  const heading = h("h2", {}, "Open games");
  const section = h("section", { class: "card home-list", hidden: true }, heading, list);
  const jump = () => list.querySelector("a")?.focus();
  const shortcut = button("", jump, { class: "badge", hidden: true });
  let shown = "";

  /** @param {OpenGame} open */
  function row({ game, name, rules, rows, columns, clock }) {
    const facts = [capitalised(rules), `${rows}×${columns}`, clock && `${duration(clock)} a turn`];
    const badge = h("span", { class: "badge urgent" }, "Play");
    return h("li", {}, gameLink(game, name, facts.filter(Boolean).join(" · "), badge));
  }

  async function poll() {
    const answer = document.hidden ? null : await api("/api/games", { signal }).catch(() => null);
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
 * The list, and a link for the top bar to the newest running game.
 * @param {ServerInfo["levels"]} levels
 * @param {AbortSignal} signal
 */
export function yourGames(levels, signal) {
  const section = h("section", { class: "card home-list" });
  const shortcut = h(
    "a",
    { class: "badge urgent" },
    "Resume",
    h("span", { class: "wide-only" }, " your game"),
  );
  let shown = SHOWN_AT_FIRST;

  function showMore() {
    const next = shown;
    shown = Infinity;
    draw();
    section.querySelectorAll("a")[next]?.focus();
  }

  function draw() {
    const seats = savedSeats().filter(({ state }) => state !== "missing");
    const newest = seats.find(isRunning);
    shortcut.hidden = !newest;
    if (newest) shortcut.href = `/g/${newest.game}`;
    section.hidden = !seats.length;
    fill(
      section,
      h("h2", {}, "Your games"),
      h("ul", { class: "game-list" }, ...seats.slice(0, shown).map(seatRow)),
      seats.length > shown &&
        button(`Show all ${seats.length}`, showMore, { class: "button quiet" }),
      scores(levels),
    );
  }

  /** @param {SavedSeat} saved */
  async function refresh(saved) {
    const { game, token } = saved;
    try {
      return (
        saveSeat(await api(`/api/games/${game}`, { token, signal }), token).state !== saved.state
      );
    } catch (error) {
      const gone = error instanceof Refusal && error.code === "no_such_game";
      if (gone) markMissing(game);
      return gone;
    }
  }

  draw();
  const running = savedSeats().filter(isRunning).slice(0, REFRESHED);
  Promise.all(running.map(refresh)).then((changed) => changed.includes(true) && draw());
  return { section, shortcut };
}

/** @param {SavedSeat} saved */
function seatRow(saved) {
  const { game, token, opponent, rules, started, state } = saved;
  const tone = { "your turn": "urgent", won: "good", lost: "bad" }[String(state)] ?? "";
  const badge = h("span", { class: `badge ${tone}` }, capitalised(state));
  const detail = `${capitalised(rules)} · ${DAY.format(started)}`;
  const link = gameLink(game, opponent ?? "Nobody has joined yet", detail, badge);
  link.addEventListener("click", () => setTabToken(game, token));
  const carry = () => carrySeat(game, token);
  return h(
    "li",
    {},
    link,
    isRunning(saved) && iconButton("phone", "Play on another device", carry),
  );
}

/** @param {ServerInfo["levels"]} levels */
function scores(levels) {
  const results = tally();
  if (!Object.keys(results).length) return null;
  const tiles = levels.map(({ name }) => {
    const { won, lost } = results[name] ?? { won: 0, lost: 0 };
    const score = h("span", { class: "soft" }, `${won} won, ${lost} lost`);
    return h("li", {}, h("strong", {}, capitalised(name)), " ", score);
  });
  return h("ul", { class: "tally", "aria-label": "Against the computer" }, ...tiles);
}

// The home page: start a game, join one, or go back to one.

import { api, messageOf } from "../lib/api.js";
import { button, h, setText } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { nameField } from "../lib/name.js";
import { profileSecret, takeGames } from "../lib/profile.js";
import { navigate } from "../lib/router.js";
import { setTabToken } from "../lib/seats.js";
import { savedGamePicker } from "../review-screen.js";
import { sharingShortcut } from "../sharing/dialog.js";
import { showScreen } from "../shell.js";
import { banner } from "./banner.js";
import { codeForm } from "./code-form.js";
import { levelChoice, moreOptions } from "./new-game.js";
import { openGames } from "./open-games.js";
import { rulesChoice } from "./rules-choice.js";
import { yourGames } from "./your-games.js";
import { yourTournaments } from "./your-tournaments.js";

const MOST_TOURNAMENTS = 3; // the page that makes one lists them all

/** @param {AbortSignal} signal */
export async function showHome(signal) {
  const info = await api.serverInfo();
  const { levels, limits, caller } = info;
  if (signal.aborted) return;
  const problem = h("p.problem.small", { role: "alert" });
  const showError = (/** @type {string} */ message) => setText(problem, message);
  const rules = rulesChoice(info, showError);
  const level = levelChoice(levels);
  const name = nameField(limits.name);
  const options = moreOptions(caller !== "tunnel");
  const code = codeForm(signal);
  let starting = false;

  /** @param {string} opponent */
  async function start(opponent) {
    if (starting) return;
    starting = true;
    const body = {
      rules: rules.value(),
      opponent,
      name: name.value(),
      clock: options.clock(),
      hurry: opponent !== "friend" || options.hurry(),
      listed: opponent === "friend" && options.listed(),
      profile: opponent === "friend" ? undefined : profileSecret(),
    };
    try {
      const { game, token } = await api.createGame(body, signal);
      setTabToken(game, token);
      navigate(`/g/${game}`);
    } catch (error) {
      starting = false;
      showError(messageOf(error));
    }
  }

  async function playHere() {
    const setup = await import("../one-device/setup.js").catch(() => null);
    if (!setup) showError(t("home.not_loaded"));
    else if (!signal.aborted) setup.openSetup(rules.value(), name.value(), limits.name);
  }

  const hero = h(
    "div.hero",
    banner(),
    h("h1", t("home.place"), h("br"), " ", t("home.call")),
    h("p", t("home.about")),
    h("div.row", ...comingBack()),
  );
  const playComputer = () => start(level.value());
  const play = h(
    "section.card.home-play",
    { "aria-label": t("home.start") },
    name.element,
    button([icon("computer"), t("home.computer")], playComputer, "button primary large"),
    level.element,
    h(
      "div.home-friends",
      button([icon("friend"), t("home.invite")], () => start("friend"), "button sea-blue large"),
      button([icon("two"), t("home.one_device")], playHere, "button large"),
    ),
    ...options.elements,
    problem,
    code.element,
  );
  const [open, yours] = [openGames(signal), yourGames(levels, signal)];
  const tournaments = yourTournaments(MOST_TOURNAMENTS);
  const lists = h("div.home-lists", open.section, yours.section, tournaments.section);
  const shortcuts = h("div.shortcuts", tournaments.shortcut, open.shortcut, yours.shortcut);
  shortcuts.append(code.barShortcut);
  if (caller === "host") shortcuts.prepend(sharingShortcut(signal));
  const more = h("div.home-more", ...comingBack(), savedGamePicker());
  showScreen(h("div.home", hero, code.shortcut, rules.element, play, more, lists), shortcuts);
  takeGames();
}

/** A wide screen shows these in the banner, and a narrow one under the cards. */
const comingBack = () => [
  h("a.button", { href: "/daily" }, icon("target"), t("daily.title")),
  h("a.button", { href: "/progress" }, icon("chart"), t("progress.title")),
  h("a.button", { href: "/t" }, icon("trophy"), t("tournament.title")),
];

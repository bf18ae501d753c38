// The progress page: fetches the profile, has its new games graded, and puts the parts together.

import { api, messageOf } from "../lib/api.js";
import { button, errorLine, fill, h, loadStyle, setText } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { EDITED, isPreset, rulesName } from "../lib/names.js";
import { takeGames } from "../lib/profile.js";
import { rulesInBrief } from "../lib/words.js";
import { setTitle, showScreen } from "../shell.js";
import { bestsCard, habitCard, hidingCard } from "./cards.js";
import { offerToJoin } from "./carry.js";
import { profileCard } from "./profile-card.js";
import { skillCard } from "./skill.js";

/** @param {AbortSignal} signal */
export async function showProgress(signal) {
  const [first] = await Promise.all([
    takeGames().then(() => api.progress(signal)),
    loadStyle(new URL("progress.css", import.meta.url)),
  ]);
  if (signal.aborted) return;
  let progress = first;
  let chosen = ""; // the rules, as JSON
  let drawn = "";
  let loading = new AbortController();
  const choice = h("select.field", {
    "aria-label": t("home.rules"),
    onchange: () => {
      chosen = choice.value;
      draw();
    },
  });
  const grading = h("p.soft.small", { role: "status" });
  const trouble = h("div.row");
  const cards = h("div.progress-cards");
  const profile = profileCard(reload);

  function draw() {
    const { pending, remembered, streak, rules: sets } = progress;
    setText(grading, pending ? t("progress.grading", { count: pending }) : "");
    profile.show(remembered);
    const keys = sets.map(({ rules }) => JSON.stringify(rules));
    const shown = Math.max(0, keys.indexOf(chosen));
    choice.hidden = !sets.length;
    choice.disabled = sets.length === 1;
    if (String(keys) !== String([...choice.options].map(({ value }) => value)))
      fill(choice, ...sets.map((set, at) => h("option", { value: keys[at] }, nameOf(set))));
    choice.selectedIndex = shown;
    const set = sets[shown];
    // Drawing the same cards again would take the focus off them.
    const drawing = JSON.stringify([set, pending > 0, streak]);
    if (drawing === drawn) return;
    drawn = drawing;
    const skill = set && (set.games.length > 0 || !pending) && skillCard(set);
    if (set) fill(cards, skill, habitCard(set), bestsCard(set, streak), hidingCard(set));
    else fill(cards, !pending && emptyCard());
  }

  /** @param {Progress} [known] */
  async function reload(known) {
    loading.abort();
    loading = new AbortController();
    const current = loading.signal;
    fill(trouble);
    try {
      progress = known ?? (await api.progress(current));
      draw();
      while (progress.pending) {
        await api.gradeGames(current);
        progress = await api.progress(current);
        draw();
      }
    } catch (error) {
      const again = button(t("action.try_again"), () => reload());
      if (!current.aborted) fill(trouble, errorLine(messageOf(error)), again);
    }
  }

  const head = h("div.progress-head", h("h1", t("progress.title")), grading, choice);
  signal.addEventListener("abort", () => loading.abort());
  reload(first);
  setTitle(t("progress.title"));
  showScreen(h("div.progress", head, trouble, cards, profile.element));
  offerToJoin(reload);
}

/** @param {RulesProgress} set Two sets of house rules may have one name. */
function nameOf({ rules, edited }) {
  const name = rulesName(rules.name + (edited ? EDITED : ""));
  return isPreset(rules.name) && !edited ? name : `${name} · ${rulesInBrief(rules)}`;
}

function emptyCard() {
  return h(
    "section.card.stack.progress-empty",
    icon("chart"),
    h("p", t("progress.empty")),
    h(
      "div.row",
      h("a.button.primary", { href: "/" }, icon("play"), t("home.start")),
      h("a.button", { href: "/daily" }, icon("target"), t("daily.title")),
    ),
  );
}

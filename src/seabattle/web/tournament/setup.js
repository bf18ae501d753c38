// The form that makes a tournament.

import { radios } from "../home/radios.js";
import { rulesChoice } from "../home/rules-choice.js";
import { yourTournaments } from "../home/your-tournaments.js";
import { api, messageOf } from "../lib/api.js";
import { errorLine, h, loadStyle, setText } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { number, t } from "../lib/language.js";
import { navigate } from "../lib/router.js";
import { saveGrant, saveTournament } from "../lib/tournaments.js";
import { duration } from "../lib/words.js";
import { setTitle, showScreen } from "../shell.js";

const CLOCKS = [10, 20, 30, 60, 120, 300];
const MINUTES = [5, 10, 15, 20, 30, 45, 60, 120];

/** @type {(label: string, usual: number, options: [number, string][]) => [HTMLElement, () => number]} */
function choice(label, usual, options) {
  const select = h(
    "select.field",
    ...options.map(([value, words]) => h("option", { value, selected: value === usual }, words)),
  );
  return [h("label.setting", h("span", label), select), () => Number(select.value)];
}

/** @param {AbortSignal} signal */
export async function showSetup(signal) {
  const [info] = await Promise.all([
    api.serverInfo(),
    loadStyle(new URL("setup.css", import.meta.url)),
  ]);
  if (signal.aborted) return;
  const problem = errorLine();
  const rules = rulesChoice(info, (message) => setText(problem, message));
  const name = h("input.field", {
    maxlength: info.limits.name,
    placeholder: t("tournament.title"),
    dir: "auto",
  });
  const counts = Array.from({ length: info.limits.rounds }, (_, index) => index + 1);
  const [roundsField, rounds] = choice(t("tournament.rounds"), 0, [
    [0, t("tournament.automatic")],
    ...counts.map((count) => /** @type {[number, string]} */ ([count, number(count)])),
  ]);
  const [clockField, clock] = choice(
    t("options.clock"),
    60,
    CLOCKS.map((seconds) => [seconds, duration(seconds)]),
  );
  const [minutesField, minutes] = choice(
    t("tournament.round_time"),
    20,
    MINUTES.map((count) => [count, duration(60 * count)]),
  );
  const chat = h("input", { type: "checkbox" });
  const explained = h("p.level-line.soft.small", { "aria-live": "polite" });
  let system = "";
  const systems = radios(
    "system",
    [
      ["swiss", t("tournament.swiss")],
      ["knockout", t("tournament.knockout")],
    ],
    "swiss",
    (value) => {
      system = value;
      roundsField.hidden = value !== "swiss";
      const swiss = value === "swiss";
      setText(explained, swiss ? t("tournament.swiss_means") : t("tournament.knockout_means"));
    },
  );
  let making = false;

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (making) return;
    making = true;
    const body = {
      name: name.value,
      system,
      rules: rules.value(),
      clock: clock(),
      minutes: minutes(),
      rounds: (system === "swiss" && rounds()) || null,
      chat: chat.checked,
    };
    try {
      const { tournament, token } = await api.createTournament(body, signal);
      saveGrant(tournament, { token, player: null });
      saveTournament(tournament, { name: name.value });
      navigate(`/t/${tournament}`);
    } catch (error) {
      making = false;
      setText(problem, messageOf(error));
    }
  }

  const form = h(
    "form.card.home-play",
    { onsubmit },
    h("label.name-field", h("span", t("tournament.name")), name),
    h("div.segments", { role: "radiogroup", "aria-label": t("tournament.system") }, ...systems),
    explained,
    roundsField,
    clockField,
    minutesField,
    h("p.soft.small", t("tournament.round_time_means")),
    h("label.setting", h("span", t("tournament.allow_chat")), chat),
    h("button.button.primary.large", icon("trophy"), t("tournament.make")),
    problem,
  );
  const about = t("tournament.about", { most: info.limits.players });
  const head = h("div.setup-head", h("h1", t("tournament.new")), h("p.soft", about));
  setTitle(t("tournament.new"));
  const lists = h("div.home-lists", yourTournaments().section);
  showScreen(h("div.home", head, rules.element, form, lists));
}

// A new game's opponent and pace: the computer's level, and the clock. Both are remembered.

import { h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { levelName, levelSummary } from "../lib/names.js";
import { device } from "../lib/storage.js";
import { duration } from "../lib/words.js";
import { radios } from "./radios.js";

const CLOCKS = [10, 30, 60, 300];

/** @param {number} count */
const stars = (count) => h("span.stars", { "aria-hidden": "true" }, "★".repeat(count));

/** @param {ServerInfo["levels"]} levels */
export function levelChoice(levels) {
  const line = h("p.level-line.soft.small", { "aria-live": "polite" });
  let chosen = "";
  const tiles = radios(
    "level",
    levels.map(({ name }, index) => [name, levelName(name), stars(index + 1)]),
    "captain",
    (value) => {
      chosen = value;
      setText(line, levelSummary(levels.find(({ name }) => name === value) ?? levels[0]));
    },
  );
  const group = h("div.segments", { role: "radiogroup", "aria-label": t("home.level") }, ...tiles);
  return { element: h("div", group, line), value: () => chosen };
}

/** @param {boolean} mayList The list of open games is not for visitors through a tunnel. */
export function moreOptions(mayList) {
  // A game with no hurry has no clock, so choosing either drops the other.
  const noHurry = h("input", {
    type: "checkbox",
    checked: device.get("no-hurry") === true,
    onchange: () => {
      if (noHurry.checked) clock.value = "0";
      remember();
    },
  });
  const clock = h(
    "select.field",
    { onchange: remember },
    h("option", { value: 0 }, t("options.no_limit")),
    ...CLOCKS.map((value) =>
      h("option", { value, selected: value === device.get("clock") }, duration(value)),
    ),
  );
  // Never remembered: a game is unlisted unless its maker chooses otherwise.
  const listed = h("input", { type: "checkbox", onchange: remember });
  const summary = h("summary");

  function remember() {
    const seconds = Number(clock.value);
    if (seconds) noHurry.checked = false;
    device.set("clock", seconds);
    device.set("no-hurry", noHurry.checked);
    const chosen = [
      seconds && t("options.per_turn", { time: duration(seconds) }),
      listed.checked && t("options.listed"),
    ];
    setText(summary, [t("options.title"), ...chosen].filter(Boolean).join(" · "));
  }

  remember();
  const more = h(
    "details.options.small",
    summary,
    h("label", t("options.clock"), clock),
    mayList && h("label", t("options.list"), listed),
  );
  const pace = h(
    "label.no-hurry.small",
    noHurry,
    h("span", h("strong", t("options.no_hurry")), " ", t("options.no_hurry_means")),
  );
  return {
    elements: [pace, more],
    clock: () => Number(clock.value) || null,
    hurry: () => !noHurry.checked,
    listed: () => listed.checked,
  };
}

// What a new game will be: its rules, the computer's level, the clock. All are remembered.

import { button, fill, h, setText } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { device } from "../lib/storage.js";
import { capitalised, duration, rulesInBrief } from "../lib/words.js";

const HOUSE = "house";
const CLOCKS = [10, 30, 60, 300];

/**
 * A set of radio buttons, drawn as tiles, that remembers its choice.
 * @param {string} key
 * @param {[value: string, ...face: Child[]][]} options
 * @param {string} usual
 * @param {(value: string) => void} show Called with the first value and with each new one.
 */
function radios(key, options, usual, show) {
  const remembered = device.get(key);
  const first = options.some(([value]) => value === remembered) ? remembered : usual;
  show(first);
  return options.map(([value, ...face]) => {
    const onchange = () => {
      device.set(key, value);
      show(value);
    };
    const input = h("input", { type: "radio", name: key, value, onchange });
    input.checked = value === first;
    return h("label.choice", input, h("span.choice-face", ...face));
  });
}

/**
 * An icon for whatever sets a rule set apart.
 * @param {Rules} rules
 */
function iconFor(rules) {
  if (rules.clues) return "fog";
  if (rules.shots === "salvo") return "salvo";
  if (!rules.touching) return "apart";
  if (rules.placement === "random") return "shuffle";
  return rules.rows > 10 ? "grid" : "ship";
}

/**
 * @param {ServerInfo["presets"]} presets
 * @param {(message: string) => void} showError
 */
export function rulesChoice(presets, showError) {
  const tiles = h("div.presets", { role: "radiogroup", "aria-label": "Rules" });
  const line = h("p.preset-line.soft.small", { "aria-hidden": "true" });
  let chosen = presets[0];

  function draw() {
    /** @type {Rules | null} */
    const house = device.get("house-rules");
    const own = house?.ships ? [{ name: HOUSE, summary: "Your own rules.", rules: house }] : [];
    const games = [...presets, ...own];
    /** @type {Parameters<typeof radios>[1]} */
    const options = games.map(({ name, summary, rules }) => [
      name,
      h("span.preset-emblem", icon(name === HOUSE ? "sliders" : iconFor(rules))),
      h("strong", capitalised(rules.name)),
      " ",
      h("span.preset-size", rulesInBrief(rules)),
      " ",
      h("span.preset-summary", summary),
    ]);
    const show = (/** @type {string} */ value) => {
      chosen = games.find(({ name }) => name === value) ?? chosen;
      setText(line, chosen.summary);
    };
    fill(tiles, ...radios("rules", options, presets[0].name, show));
  }

  async function edit() {
    const editor = await import("../house-rules/editor.js").catch(() => null);
    if (!editor) return showError("The editor could not be loaded. Reload the page to try again.");
    const rules = await editor.editRules(chosen.rules);
    if (!rules) return;
    device.set("house-rules", rules);
    device.set("rules", HOUSE);
    draw();
  }

  draw();
  const head = h(
    "div.section-head",
    h("h2", "Choose a game"),
    button([icon("sliders"), "House rules"], edit, "button quiet"),
  );
  return {
    element: h("section.card.home-rules", head, tiles, line),
    value: () => (chosen.name === HOUSE ? chosen.rules : chosen.name),
  };
}

/** @param {ServerInfo["levels"]} levels */
export function levelChoice(levels) {
  const line = h("p.level-line.soft.small", { "aria-live": "polite" });
  let chosen = "";
  const tiles = radios(
    "level",
    levels.map(({ name }) => [name, capitalised(name)]),
    "captain",
    (value) => {
      chosen = value;
      setText(line, levels.find(({ name }) => name === value)?.summary ?? "");
    },
  );
  const group = h("div.segments", { role: "radiogroup", "aria-label": "Level" }, ...tiles);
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
    h("option", { value: 0 }, "No limit"),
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
    const chosen = [seconds && `${duration(seconds)} a turn`, listed.checked && "listed"];
    setText(summary, ["Options", ...chosen].filter(Boolean).join(" · "));
  }

  remember();
  const more = h(
    "details.options.small",
    summary,
    h("label", "Time for each turn", clock),
    mayList && h("label", "List my game here, for anyone to join", listed),
  );
  const pace = h(
    "label.no-hurry.small",
    noHurry,
    h("span", h("strong", "No hurry:"), " play over hours or days"),
  );
  return {
    elements: [pace, more],
    clock: () => Number(clock.value) || null,
    hurry: () => !noHurry.checked,
    listed: () => listed.checked,
  };
}

// A new game's rules: a preset, or one of the player's own sets.

import { chooseRules, deleteRules, keyOf, savedRules } from "../house-rules/saved.js";
import { askToConfirm } from "../lib/dialog.js";
import { button, fill, h, setText } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { presetSummary, rulesName } from "../lib/names.js";
import { rulesInBrief } from "../lib/words.js";
import { radios } from "./radios.js";

// With the button for the rest, they fill two columns or three.
const FIRST_PRESETS = 5;

/**
 * An icon for whatever sets a rule set apart.
 * @param {Rules} rules
 */
function iconFor(rules) {
  if (rules.weapons) return "bomb";
  if (rules.mines) return "mine";
  if (rules.ships.some((ship) => ship.shape)) return "bent";
  if (rules.islands) return "island";
  if (rules.clues) return "fog";
  if (rules.shots === "salvo") return "salvo";
  if (rules.touching !== true) return "apart";
  if (rules.placement === "random") return "shuffle";
  if (rules.rows < 8) return "boat";
  return rules.rows > 10 ? "grid" : "ship";
}

/**
 * Hides all but the first few tiles behind a button. The chosen one is always among the few.
 * @param {HTMLElement[]} tiles
 * @param {number} chosen
 */
function moreButton(tiles, chosen) {
  const first = chosen < FIRST_PRESETS ? FIRST_PRESETS : FIRST_PRESETS - 1;
  const rest = tiles.filter((_, index) => index >= first && index !== chosen);
  for (const tile of rest) tile.hidden = true;
  const showAll = () => {
    for (const tile of rest) tile.hidden = false;
    rest[0].querySelector("input")?.focus();
    more.remove();
  };
  const more = button([icon("more"), t("home.more_games")], showAll, "button more-presets");
  return rest.length > 0 && more;
}

/**
 * @param {ServerInfo} info
 * @param {(message: string) => void} showError
 */
export function rulesChoice(info, showError) {
  const { presets } = info;
  const tiles = h("div.presets", { role: "radiogroup", "aria-label": t("home.rules") });
  const line = h("p.preset-line.soft.small", { "aria-hidden": "true" });
  const remove = button(t("home.delete_rules"), askToDelete, "text-button delete-rules");
  let chosen = presets[0];

  function draw() {
    const own = savedRules(info).map((rules) => ({
      name: keyOf(rules.name),
      summary: t("home.own_rules"),
      rules,
    }));
    const games = [...presets, ...own];
    /** @type {Parameters<typeof radios>[1]} */
    const options = games.map((game) => [
      game.name,
      h("span.preset-emblem", icon(own.includes(game) ? "sliders" : iconFor(game.rules))),
      h("strong", { class: own.includes(game) && "own-name" }, rulesName(game.rules.name)),
      " ",
      h("span.preset-size", rulesInBrief(game.rules)),
      " ",
      h("span.preset-summary", presetSummary(game)),
    ]);
    const show = (/** @type {string} */ value) => {
      chosen = games.find(({ name }) => name === value) ?? chosen;
      setText(line, presetSummary(chosen));
      remove.hidden = !own.includes(chosen);
    };
    const all = radios("rules", options, presets[0].name, show);
    const ownTiles = all.splice(presets.length);
    fill(tiles, ...all, moreButton(all, presets.indexOf(chosen)), ...ownTiles);
  }

  async function edit() {
    const editor = await import("../house-rules/editor.js").catch(() => null);
    if (!editor) return showError(t("home.not_loaded"));
    const rules = await editor.editRules(chosen.rules);
    if (!rules) return;
    chooseRules(rules, info);
    draw();
  }

  async function askToDelete() {
    const { name } = chosen.rules;
    if (
      !(await askToConfirm(
        t("home.delete_question", { name: rulesName(name) }),
        t("home.delete_means"),
        t("home.delete"),
      ))
    )
      return;
    deleteRules(name);
    draw();
    tiles.querySelector("input")?.focus();
  }

  draw();
  const head = h(
    "div.section-head",
    h("h2", t("home.choose")),
    button([icon("sliders"), t("home.house_rules")], edit, "button quiet"),
  );
  return {
    element: h("section.card.home-rules", head, tiles, h("div.preset-foot", line, remove)),
    value: () => (presets.includes(chosen) ? chosen.name : chosen.rules),
  };
}

// The house rules editor: a dialog that turns one rule set into another.

import { api, messageOf } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { button, fill, h, loadStyle } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { sentences, t } from "../lib/language.js";
import { presetSummary, rulesName } from "../lib/names.js";
import { device } from "../lib/storage.js";
import { rulesChecker } from "./checker.js";
import { draftOf, keysOf, playsLikePreset, translatedDraftOf } from "./draft.js";
import { rulesPreview } from "./preview.js";
import { scrollToProblem, showProblem } from "./problems.js";
import { readRuleFile, saveRuleFile } from "./rule-file.js";
import { saveRules } from "./saved.js";
import { section, settings } from "./settings.js";

/** @import { Draft } from "./draft.js" */

const SHEETS = ["editor.css", "settings.css", "fleet-editor.css", "painting.css"];

/**
 * @param {Rules} rules
 * @returns {Promise<Rules | null>} The rules as they were saved, or null if closed.
 */
export async function editRules(rules) {
  const styles = SHEETS.map((name) => loadStyle(new URL(name, import.meta.url)));
  const [info] = await Promise.all([api.serverInfo(), ...styles]);
  // A double click on the way here must not open a second editor.
  if (document.querySelector(".house-rules")) return null;
  // Changed rules must not pass for the preset that they began as.
  const isPreset = info.presets.some((preset) => preset.rules.name === rules.name);
  let draft = isPreset ? { ...translatedDraftOf(rules), name: "" } : draftOf(rules);
  /** The name of the saved set that is being changed. */
  let edited = isPreset ? null : rules.name;
  // Edits that have yet to be used. One stray Escape or reload must not lose a whole fleet.
  const unfinishedKey = `unfinished-rules.${edited ?? ""}`;
  const recheck = () => checker.check(keysOf(draft), 0);
  const preview = rulesPreview(info.limits.side, recheck, changed, undoably);
  const checker = rulesChecker((result) => {
    preview.show(result);
    showProblem(document.body, result.problem); // a ship is drawn in a dialog of its own
  });
  const sections = h("div");
  const notice = h("div.hr-notice", { "aria-live": "polite" });
  const presets = info.presets.map((preset) => {
    const [name, summary] = [rulesName(preset.name), presetSummary(preset)];
    const start = () => {
      const next = { ...translatedDraftOf(preset.rules), name: draft.name };
      replace(t("editor.started_from", { name, summary }), next, edited);
    };
    return { rules: preset.rules, chip: button(name, start, { title: summary }) };
  });

  const initial = JSON.stringify(draft);
  /** @type {Rules | null} */
  let accepted = null;
  const accept = onceChecked(({ rules }) => {
    accepted = saveRules(rules, edited, info);
    device.remove(unfinishedKey);
    dialog.close();
  });
  const start = section(
    t("editor.start_from"),
    h("div.hr-presets", ...presets.map(({ chip }) => chip)),
  );
  const body = h("div.hr-body", preview.element, h("div.hr-scroller", start, sections));
  const dialog = openDialog(t("editor.title"), body, footer(accept));
  dialog.classList.add("house-rules");
  // A screen reader starts from the title, and no phone raises its keyboard.
  const title = /** @type {HTMLElement} */ (dialog.querySelector("h2"));
  title.tabIndex = -1;
  title.focus();
  dialog.addEventListener("dragover", (event) => event.preventDefault());
  dialog.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    importFile(file);
  });
  const unfinished = device.get(unfinishedKey);
  if (unfinished?.draft) {
    replace(t("editor.restored"), unfinished.draft, unfinished.edited);
  } else {
    load(draft);
    if (edited) showNotice(t("editor.changes_saved", { name: edited }));
  }

  /** @param {() => void} accept */
  function footer(accept) {
    const picker = h("input", {
      type: "file",
      hidden: true,
      onchange: async () => {
        if (picker.files?.[0]) await importFile(picker.files[0]);
        picker.value = ""; // or the same file, once corrected, would raise no event
      },
    });
    const save = onceChecked((checked) =>
      showNotice(t("editor.exported", { file: saveRuleFile(checked) })),
    );
    const quiet = { class: "button quiet" };
    return h(
      "div.hr-footer",
      notice,
      picker,
      button([icon("file"), t("editor.import")], () => picker.click(), {
        ...quiet,
        title: t("editor.import_tip"),
      }),
      button([icon("download"), t("editor.export")], save, {
        ...quiet,
        title: t("editor.export_tip"),
      }),
      button(t("editor.use"), accept, "button primary"),
    );
  }

  /**
   * An action that waits for the verdict on the newest edit, and goes ahead only if it is good.
   * @param {(checked: CheckedRules) => void} action
   */
  function onceChecked(action) {
    return async () => {
      const { checked } = await checker.result();
      if (checked) return action(checked);
      preview.focus(); // so that the reason is seen and read aloud
      scrollToProblem(sections);
    };
  }

  /** @param {File} file */
  async function importFile(file) {
    try {
      const { rules } = await readRuleFile(file);
      replace(t("editor.imported", { file: file.name }), draftOf(rules), null);
    } catch (error) {
      const text = sentences(t("editor.not_imported", { file: file.name }), messageOf(error));
      fill(notice, h("p.problem", text));
    }
  }

  /** @type {(what: string, next: Draft, itsSet: string | null) => void} */
  function replace(what, next, itsSet) {
    undoably(what, () => {
      edited = itsSet;
      load(next);
    });
  }

  /**
   * @param {string} what
   * @param {() => void} change
   */
  function undoably(what, change) {
    const [before, itsSet] = [structuredClone(draft), edited];
    change();
    changed();
    const undo = () => {
      edited = itsSet;
      load(before);
      preview.focus();
    };
    showNotice(what, button(t("editor.undo"), undo, "button quiet"));
  }

  /**
   * @param {string} text
   * @param {HTMLElement} [action]
   */
  function showNotice(text, action) {
    fill(notice, h("p", text), action);
  }

  /** @param {Draft} next */
  function load(next) {
    draft = next;
    fill(sections, ...settings(draft, info, changed, undoably, preview.paintButton));
    changed();
  }

  function changed() {
    fill(notice);
    for (const preset of presets) {
      preset.chip.setAttribute("aria-current", String(playsLikePreset(draft, preset.rules)));
    }
    preview.showDraft(draft);
    checker.check(keysOf(draft));
    if (JSON.stringify(draft) === initial) device.remove(unfinishedKey);
    else device.set(unfinishedKey, { format: 1, draft, edited });
  }

  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      checker.stop();
      resolve(accepted);
    });
  });
}

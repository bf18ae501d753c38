// The house rules editor: a dialog that turns one rule set into another.

import { api, messageOf } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { button, fill, h, loadStyle } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { capitalised } from "../lib/words.js";
import { Checker } from "./checker.js";
import { draftOf, keysOf, playAlike } from "./draft.js";
import { Preview } from "./preview.js";
import { readRuleFile, saveRuleFile } from "./rule-file.js";
import { section, settings } from "./settings.js";

/** @import { Draft } from "./draft.js" */

const SHEETS = ["editor.css", "settings.css", "fleet-editor.css"];

/**
 * Edits that were closed without being used. One stray Escape must not lose a whole fleet.
 * @type {Draft | null}
 */
let unfinished = null;

/**
 * @param {Rules} initialRules
 * @returns {Promise<Rules | null>} Rules that the server has accepted, or null if closed.
 */
export async function editRules(initialRules) {
  const styles = SHEETS.map((name) => loadStyle(new URL(name, import.meta.url)));
  const [info] = await Promise.all([api.serverInfo(), ...styles]);
  // A double click on the way here must not open a second editor.
  if (document.querySelector(".house-rules")) return null;
  return new Editor(info, initialRules).run();
}

class Editor {
  #info;
  #draft;
  #preview;
  #presets;
  #checker = new Checker((result) => this.#preview.show(result));
  #settings = h("div");
  #notice = h("div.hr-notice", { "aria-live": "polite" });

  /**
   * @param {ServerInfo} info
   * @param {Rules} rules
   */
  constructor(info, rules) {
    this.#info = info;
    // Changed rules must not pass for the preset that they began as.
    const isPreset = info.presets.some((preset) => preset.rules.name === rules.name);
    this.#draft = draftOf(isPreset ? { ...rules, name: "" } : rules);
    this.#preview = new Preview(info.limits.side, () =>
      this.#checker.check(keysOf(this.#draft), 0),
    );
    this.#presets = info.presets.map(({ name, summary, rules }) => {
      const start = () =>
        this.#replace(
          `${capitalised(name)}: ${summary}`,
          draftOf({ ...rules, name: this.#draft.name }),
        );
      return { draft: draftOf(rules), chip: button(capitalised(name), start, { title: summary }) };
    });
  }

  /** @returns {Promise<Rules | null>} */
  run() {
    const initial = JSON.stringify(this.#draft);
    /** @type {Rules | null} */
    let accepted = null;
    const accept = this.#onceChecked(({ rules }) => {
      accepted = rules;
      dialog.close();
    });
    const dialog = openDialog("House rules", this.#body(), this.#footer(accept));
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
      this.#import(file);
    });
    if (unfinished) this.#replace("Your unfinished changes are back.", unfinished);
    else this.#load(this.#draft);
    return new Promise((resolve) => {
      dialog.addEventListener("close", () => {
        this.#checker.stop();
        unfinished = accepted || JSON.stringify(this.#draft) === initial ? null : this.#draft;
        resolve(accepted);
      });
    });
  }

  #body() {
    const chips = this.#presets.map(({ chip }) => chip);
    const start = section("Start from", h("div.hr-presets", ...chips));
    const scroller = h("div.hr-scroller", start, this.#settings);
    return h("div.hr-body", this.#preview.element, scroller);
  }

  /** @param {() => void} accept */
  #footer(accept) {
    const picker = h("input", {
      type: "file",
      hidden: true,
      onchange: async () => {
        if (picker.files?.[0]) await this.#import(picker.files[0]);
        picker.value = ""; // or the same file, once corrected, would raise no event
      },
    });
    const save = this.#onceChecked((checked) =>
      this.#showNotice(`Saved as ${saveRuleFile(checked)}.`),
    );
    const quiet = { class: "button quiet" };
    return h(
      "div.hr-footer",
      this.#notice,
      picker,
      button([icon("file"), "Import"], () => picker.click(), {
        ...quiet,
        title: "Open a rule file",
      }),
      button([icon("download"), "Export"], save, { ...quiet, title: "Save a rule file" }),
      button("Use these rules", accept, { class: "button primary" }),
    );
  }

  /**
   * An action that waits for the verdict on the newest edit, and goes ahead only if it is good.
   * @param {(checked: CheckedRules) => void} action
   */
  #onceChecked(action) {
    return async () => {
      const { checked } = await this.#checker.result();
      if (checked) action(checked);
      else this.#preview.focus();
    };
  }

  /** @param {File} file */
  async #import(file) {
    try {
      const { rules } = await readRuleFile(file);
      this.#replace(`Imported ${file.name}.`, draftOf(rules));
    } catch (error) {
      const text = `${file.name} was not imported. ${messageOf(error)}`;
      fill(this.#notice, h("p.problem", text));
    }
  }

  /**
   * @param {string} what
   * @param {Draft} draft
   */
  #replace(what, draft) {
    this.#undoably(what, () => this.#load(draft));
  }

  /**
   * @param {string} what
   * @param {() => void} change
   */
  #undoably(what, change) {
    const before = structuredClone(this.#draft);
    change();
    this.#changed();
    const undo = () => {
      this.#load(before);
      this.#preview.focus();
    };
    this.#showNotice(what, button("Undo", undo, { class: "button quiet" }));
  }

  /**
   * @param {string} text
   * @param {HTMLElement} [action]
   */
  #showNotice(text, action) {
    fill(this.#notice, h("p", text), action);
  }

  /** @param {Draft} draft */
  #load(draft) {
    this.#draft = draft;
    const undoably = this.#undoably.bind(this);
    fill(this.#settings, ...settings(draft, this.#info, () => this.#changed(), undoably));
    this.#changed();
  }

  #changed() {
    fill(this.#notice);
    for (const { draft, chip } of this.#presets) {
      chip.setAttribute("aria-current", String(playAlike(draft, this.#draft)));
    }
    this.#preview.showDraft(this.#draft);
    this.#checker.check(keysOf(this.#draft));
  }
}

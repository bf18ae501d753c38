// A whole number that can be typed, or stepped with buttons and arrow keys.

import { h, selectOnEntry } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/language.js";

/**
 * A typed number out of range is passed on as it is, for the server to refuse with its reason.
 * @param {number} value
 * @param {[least: number, most: number]} range
 * @param {(value: number) => void} onChange
 */
export function numberField(value, [least, most], onChange) {
  const input = h("input", { type: "number", inputmode: "numeric", min: least, max: most, value });
  const less = iconButton("minus", "", () => step(-1));
  const more = iconButton("plus", "", () => step(1));
  // The arrow keys do their job, so the buttons would only lengthen the way through the dialog.
  less.tabIndex = more.tabIndex = -1;

  function markEnds() {
    less.setAttribute("aria-disabled", String(value <= least));
    more.setAttribute("aria-disabled", String(value >= most));
  }

  /** @param {number} next */
  function set(next) {
    if (!Number.isInteger(next) || next === value) return;
    value = next;
    markEnds();
    onChange(value);
  }

  /** @param {number} by */
  function step(by) {
    set(Math.max(least, Math.min(most, value + by)));
    input.valueAsNumber = value;
  }

  input.addEventListener("input", () => set(input.valueAsNumber));
  selectOnEntry(input);
  input.addEventListener("blur", () => {
    input.valueAsNumber = value;
  });
  markEnds();
  return {
    element: h("div.hr-stepper", { "data-repeats": true }, less, input, more),
    /** @param {number} next A value that was set elsewhere. */
    show(next) {
      if (next === value) return;
      input.valueAsNumber = value = next;
      markEnds();
    },
    /** @param {string} label */
    name(label) {
      input.setAttribute("aria-label", label);
      less.setAttribute("aria-label", t("editor.one_less", { label }));
      more.setAttribute("aria-label", t("editor.one_more", { label }));
    },
  };
}

/**
 * A control under a caption for the eye. The control carries its own, fuller name.
 * @param {string} caption
 * @param {HTMLElement} control
 * @param {string} [area] Its place in a ship's row.
 */
export function captioned(caption, control, area = "") {
  return h(
    area ? `div.hr-captioned.hr-${area}` : "div.hr-captioned",
    h("span.hr-caption", { "aria-hidden": "true" }, caption),
    control,
  );
}

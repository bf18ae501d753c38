// Modal dialogs. The browser traps the focus, closes on Escape and gives the focus back.

import { button, h } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { t } from "./language.js";

/**
 * Shows a dialog, which removes itself when it closes.
 * @param {string} title
 * @param {Child[]} children
 */
export function openDialog(title, ...children) {
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog.dialog",
    { "aria-label": title },
    h(
      "div.dialog-head",
      h("h2", title),
      iconButton("close", t("action.close"), () => dialog.close()),
    ),
    ...children,
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that can't be taken back. The safe answer has the focus.
 * @param {string} title
 * @param {string} text
 * @param {string} yes The label of the button that goes ahead.
 * @returns {Promise<boolean>}
 */
export function askToConfirm(title, text, yes) {
  return new Promise((resolve) => {
    const actions = h(
      "div.dialog-actions",
      button([icon("close"), t("action.cancel")], () => dialog.close(), { autofocus: true }),
      button([icon("check"), yes], () => dialog.close("yes"), "button danger"),
    );
    const dialog = openDialog(title, h("p", text), actions);
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

// The host's dialog, in which sharing is turned on and off.

import { openDialog } from "../lib/dialog.js";
import { button, fill } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { sharingControls } from "./controls.js";
import { watchSharing } from "./status.js";

/** @param {HTMLElement[]} extras Shown below the switch. */
export function openSharing(...extras) {
  const open = new AbortController();
  const controls = sharingControls(open.signal, t("sharing.start"));
  const dialog = openDialog(t("sharing.title"), controls, ...extras);
  dialog.addEventListener("close", () => open.abort());
  return dialog;
}

/**
 * A badge for the top bar, there whenever sharing is not off.
 * @param {AbortSignal} signal
 */
export function sharingShortcut(signal) {
  const shortcut = button("", () => openSharing(), { class: "badge", hidden: true });
  watchSharing(({ state }) => {
    shortcut.hidden = state === "off";
    fill(
      shortcut,
      { on: t("sharing.badge.on"), failed: t("sharing.badge.failed") }[String(state)] ??
        t("sharing.badge.connecting"),
    );
  }, signal);
  return shortcut;
}

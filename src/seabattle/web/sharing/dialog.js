// The host's dialog, in which sharing is turned on and off.

import { openDialog } from "../lib/dialog.js";
import { button, fill } from "../lib/dom.js";
import { sharingControls } from "./controls.js";
import { watchSharing } from "./status.js";

/** @param {HTMLElement[]} extras Shown below the switch. */
export function openSharing(...extras) {
  const open = new AbortController();
  const controls = sharingControls(open.signal, "Share over the internet");
  const dialog = openDialog("Sharing", controls, ...extras);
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
    fill(shortcut, { on: "Shared", failed: "Sharing failed" }[String(state)] ?? "Connecting…");
  }, signal);
  return shortcut;
}

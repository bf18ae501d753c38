// The frame around a review, whose code is loaded only when one is asked for.

import { button, errorLine, fill, h } from "./lib/dom.js";
import { icon } from "./lib/icons.js";
import { t } from "./lib/language.js";
import { navigate } from "./lib/router.js";
import { tab } from "./lib/storage.js";
import { setTitle, showCard, showScreen } from "./shell.js";

// Far above a real game's record, and well within what a browser stores for a tab.
const LARGEST_KEPT = 2 ** 20;

/** @type {File | undefined} */
let chosen;
/** The address of the review that is on show, if one is. */
let shownAt = "";
/** @type {HTMLDialogElement | null} It has the current history entry. */
let onTop = null;

// The screens that import this file listen after it, and would load the review afresh.
addEventListener("popstate", (event) => {
  onTop?.close();
  onTop = null;
  if (location.href === shownAt) event.stopImmediatePropagation();
});

/**
 * Gives a dialog over the review a history entry, so that Back closes the dialog alone.
 * @param {HTMLDialogElement} dialog
 */
export function closeOnBack(dialog) {
  history.pushState(history.state, "");
  onTop = dialog;
  dialog.addEventListener("close", () => {
    if (onTop !== dialog) return;
    onTop = null;
    if (location.href === shownAt) history.back();
  });
}

/** The file that this tab was reviewing before a reload. */
function keptFile() {
  const kept = tab.get("review-file");
  if (!kept?.bytes) return undefined;
  return new File([Uint8Array.from(kept.bytes, (byte) => String(byte).charCodeAt(0))], kept.name);
}

/** @param {File} file */
async function keepFile(file) {
  tab.remove("review-file");
  const buffer = file.size <= LARGEST_KEPT && (await file.arrayBuffer().catch(() => null));
  if (!buffer) return;
  const bytes = Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join("");
  tab.set("review-file", { name: file.name, bytes });
}

/** @param {ReviewSource} source */
function backFrom(source) {
  if ("daily" in source) return `/daily/${source.daily}`;
  return "game" in source ? `/g/${source.game}` : "/";
}

/**
 * @param {ReviewSource} source
 * @param {AbortSignal} signal Closes the review.
 */
export async function showReviewScreen(source, signal) {
  shownAt = location.href;
  signal.addEventListener("abort", () => {
    shownAt = "";
  });
  const container = h("div");
  const href = backFrom(source);
  const words = href === "/" ? t("review.home") : t("review.back");
  const back = h("a.button.quiet", { href }, icon("back"), words);
  const head = h("div.row", back, h("h1", t("review.title")));
  setTitle(t("review.title"));
  showScreen(h("div.review-screen", head, container));
  const review = await import("./review/review.js").catch(() => null);
  if (signal.aborted) return;
  if (review) return review.showReview(container, source, signal);
  const problem = errorLine(t("review.not_loaded"));
  const reload = button(t("action.try_again"), () => location.reload());
  fill(container, h("div.row", problem, reload));
}

/** @param {(file: File) => void} [open] */
export function savedGamePicker(open = () => navigate("/review")) {
  /** @type {HTMLInputElement} */
  const input = h("input", {
    type: "file",
    class: "visually-hidden",
    accept: ".json,application/json",
    onchange: () => {
      chosen = input.files?.[0];
      if (!chosen) return;
      keepFile(chosen);
      open(chosen);
    },
  });
  const face = h("span.button", icon("file"), t("review.open"));
  return h("label.file-button", input, face);
}

/** @param {AbortSignal} signal */
export function showSavedGame(signal) {
  const open = (/** @type {File} */ file) => showReviewScreen({ file }, signal);
  chosen ??= keptFile();
  if (chosen) open(chosen);
  else showCard(t("review.title"), h("p", t("review.open_note")), savedGamePicker(open));
}

// Ways to hand a link to someone: copy it, share it, or show it as a QR code.

import { api } from "./api.js";
import { button, fill, h, selectOnEntry, svg } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { t } from "./language.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/**
 * A link in a field, with a button that copies it.
 * @param {string} label
 * @param {string} link
 */
export function linkField(label, link) {
  const input = h("input.field", { readonly: true, value: link, "aria-label": label });
  return withButtons(input, t("link.copy"), { url: link });
}

/**
 * The same for a few lines of text.
 * @param {string} label
 * @param {string[]} lines
 */
export function linesField(label, lines) {
  const text = lines.join("\n");
  const area = h(
    "textarea.field",
    { readonly: true, rows: lines.length, "aria-label": label },
    text,
  );
  return withButtons(area, t("action.copy"), { text });
}

/** @type {(input: Field, copyLabel: string, shared: ShareData) => HTMLElement} */
function withButtons(input, copyLabel, shared) {
  selectOnEntry(input);
  const words = h("span", { "aria-live": "polite" }, copyLabel);
  const copier = button([icon("copy"), words], async () => {
    const copied = await copy(input);
    if (copied) copier.focus();
    words.textContent = copied ? t("link.copied") : t("link.by_hand");
    setTimeout(() => fill(words, copyLabel), 2500);
  });
  // Dismissing the share sheet rejects the promise.
  const share = () => navigator.share(shared).catch(() => {});
  const sharer = "share" in navigator && iconButton("share", t("action.share"), share);
  return h("div.link-field", input, copier, sharer);
}

/** @param {Field} input */
async function copy(input) {
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    // Plain http has no navigator.clipboard, but may still copy a selection.
    input.focus();
    input.setSelectionRange(0, input.value.length);
    return document.execCommand("copy");
  }
}

/**
 * A QR code that draws itself when the server answers. The link works without it.
 * @param {string} text
 */
export function qrCode(text) {
  const image = svg("svg.qr", { role: "img", "aria-label": t("link.qr") });
  api.qrCode(text).then(
    ({ rows }) => {
      const modules = rows.flatMap((row, y) =>
        [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
      );
      image.setAttribute("viewBox", `-4 -4 ${rows.length + 8} ${rows.length + 8}`);
      image.append(svg("path", { d: modules.join("") }));
    },
    () => image.remove(),
  );
  return image;
}

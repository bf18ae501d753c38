// Ways to hand a link to someone: copy it, share it, or show it as a QR code.

import { api } from "./api.js";
import { button, fill, h, selectOnEntry, svg } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { t } from "./language.js";

/**
 * A link in a field, with a button that copies it.
 * @param {string} label
 * @param {string} link
 */
export function linkField(label, link) {
  const input = h("input.field", { readonly: true, value: link, "aria-label": label });
  selectOnEntry(input);
  const words = h("span", { "aria-live": "polite" }, t("link.copy"));
  const copier = button([icon("copy"), words], async () => {
    const copied = await copy(input);
    if (copied) copier.focus();
    words.textContent = copied ? t("link.copied") : t("link.by_hand");
    setTimeout(() => fill(words, t("link.copy")), 2500);
  });
  // Dismissing the share sheet rejects the promise.
  const share = () => navigator.share({ url: link }).catch(() => {});
  const sharer = "share" in navigator && iconButton("share", t("action.share"), share);
  return h("div.link-field", input, copier, sharer);
}

/** @param {HTMLInputElement} input */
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

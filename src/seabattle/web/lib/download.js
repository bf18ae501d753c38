// Hands the browser a file that the page has made.

import { h } from "./dom.js";

/** @type {(name: string, contents: Blob) => void} */
export function download(name, contents) {
  const href = URL.createObjectURL(contents);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

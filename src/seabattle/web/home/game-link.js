// A row of a list of games.

import { h } from "../lib/dom.js";

/**
 * @param {string} href
 * @param {string} title
 * @param {string} detail
 * @param {HTMLElement} badge
 */
export function gameLink(href, title, detail, badge) {
  const words = h("span", h("strong", title), " ", h("span.soft", detail));
  return h("a", { href }, words, " ", badge);
}

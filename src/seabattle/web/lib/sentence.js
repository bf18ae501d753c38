// Sentences with players' names in them. A long name gives way, so that the rest is always seen.

import { fill, h } from "./dom.js";

const ALWAYS_FITS = 8;

/** @param {string} name */
export const shortName = (name) => h("bdi.name", { title: name }, name);

/**
 * Like `setText`.
 * @type {(element: Element, text: string, players: ({name: string} | null)[]) => void}
 */
export function setSentence(element, text, players) {
  if (element.textContent === text) return;
  const names = players.flatMap((player) => player?.name ?? []);
  names.sort((a, b) => b.length - a.length);
  fill(element, ...split(text, names));
  // Or a name's box would part it from its "'s" in the spoken heading.
  if (element instanceof HTMLHeadingElement) element.setAttribute("aria-label", text);
}

/** @type {(text: string, names: string[]) => Child[]} */
function split(text, [name, ...shorter]) {
  if (!name || name.length <= ALWAYS_FITS) return [text];
  const parts = text.split(name).map((part) => split(part, shorter));
  return parts.flatMap((part, index) => (index ? [shortName(name), ...part] : part));
}

// Builds elements. Strings always become text nodes, so nobody's words are ever read as markup.

/** @typedef {Record<string, string | number | boolean | null | undefined | Listener>} Attributes */
/** @typedef {(event: any) => unknown} Listener */

/**
 * An element, as in `h("p.soft.small", { dir: "auto" }, text)`. Among its attributes, `onclick` and
 * the like add listeners, and those that are false or null are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag | `${Tag}.${string}`} selector
 * @param {(Attributes | Child)[]} contents
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(selector, ...contents) {
  return build("http://www.w3.org/1999/xhtml", selector, contents);
}

/** @type {(selector: string, ...contents: (Attributes | Child)[]) => SVGElement} */
export const svg = (selector, ...contents) =>
  build("http://www.w3.org/2000/svg", selector, contents);

/** @type {(namespace: string, selector: string, contents: (Attributes | Child)[]) => any} */
function build(namespace, selector, contents) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS(namespace, tag);
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const part of contents) {
    if (!part) continue;
    if (typeof part === "string" || part instanceof Node) element.append(part);
    else for (const [name, value] of Object.entries(part)) setAttribute(element, name, value);
  }
  return element;
}

/** @type {(element: Element, name: string, value: Attributes[string]) => void} */
function setAttribute(element, name, value) {
  if (typeof value === "function") element.addEventListener(name.slice(2), value);
  else if (value === true) element.setAttribute(name, "");
  else if (value !== false && value != null) element.setAttribute(name, String(value));
}

/**
 * Replaces an element's children, leaving out those that are false or null.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * Changes the text only when it differs, so that a live region does not repeat itself.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Sets CSS custom properties, named without their dashes.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Record<string, string | number>} values
 */
export function setVars(element, values) {
  for (const [name, value] of Object.entries(values)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  return element;
}

/**
 * @param {Child | Child[]} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {string | Attributes} [look] Its classes, or any attributes.
 */
export function button(label, onclick, look = {}) {
  const attributes = typeof look === "string" ? { class: look } : look;
  return h("button.button", { type: "button", onclick }, attributes, ...[label].flat());
}

/** @type {(full: string, short: string) => Child[]} A phone shows the short one, and says the full. */
export const byWidth = (full, short) => [
  h("span.wide-only", full),
  h("span.narrow-only", { "aria-hidden": "true" }, short),
];

/** A line for an error, which a screen reader reads out at once. */
export const errorLine = (text = "") => h("p.problem", { role: "alert" }, text);

/**
 * Makes a field's whole text the selection whenever it is entered.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 */
export function selectOnEntry(input) {
  for (const type of ["focus", "click"]) input.addEventListener(type, () => input.select());
  // Safari would put a caret in the selection's place as the button is released.
  input.addEventListener("mouseup", (event) => event.preventDefault());
}

/** @type {Record<string, Promise<unknown>>} */
const sheets = {};

/**
 * Adds a style sheet once, and resolves when it has loaded or failed to.
 * @param {URL} address
 */
export function loadStyle({ href }) {
  sheets[href] ??= new Promise((done) => {
    document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  });
  return sheets[href];
}

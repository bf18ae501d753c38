// What surrounds every screen: the top bar, with its switches for sound, theme and language.

import { languageSwitch } from "./language-choice.js";
import { setSound, soundIsOn } from "./lib/audio.js";
import { button, fill, h } from "./lib/dom.js";
import { icon, iconButton } from "./lib/icons.js";
import { t } from "./lib/language.js";
import { device } from "./lib/storage.js";

const tools = h("div.bar-tools");
const main = h("main");

export function showShell() {
  const mute = iconButton("sound", t("bar.mute"), () => {
    setSound(!soundIsOn());
    showSound();
  });
  const theme = iconButton("theme", t("bar.theme"), () => {
    const { dataset } = document.documentElement;
    dataset.theme = dataset.theme === "dark" ? "light" : "dark";
    device.set("theme", dataset.theme);
  });
  const logoAddress = new URL("icon.svg", import.meta.url).href;
  const logo = h("img", { src: logoAddress, alt: "", width: 30, height: 30 });
  const brand = h(
    "a.brand",
    { href: "/", "aria-label": t("bar.home") },
    logo,
    h("span", "Seabattle"),
  );

  function showSound() {
    mute.setAttribute("aria-pressed", String(!soundIsOn()));
    fill(mute, icon(soundIsOn() ? "sound" : "silent"));
  }

  showSound();
  document.body.append(h("header.bar", brand, tools, mute, theme, languageSwitch()), main);
}

/** @param {string} title */
export function setTitle(title) {
  document.title = title ? `${title} · Seabattle` : "Seabattle";
}

/**
 * Puts a screen on the page, and takes a screen reader to its heading.
 * @param {HTMLElement} screen
 * @param {Child} [screenTools] Its own part of the top bar.
 */
export function showScreen(screen, screenTools) {
  const first = !main.hasChildNodes();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  fill(tools, screenTools);
  fill(main, screen);
  if (first) return;
  scrollTo(0, 0);
  const heading = screen.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
}

/**
 * A screen that is one small card.
 * @param {string} title
 * @param {Child[]} children
 */
export function showCard(title, ...children) {
  setTitle(title);
  const card = h("div.card.stack", h("h1", title), ...children);
  showScreen(h("div.lobby", card));
}

/**
 * @param {string} title
 * @param {string} message
 * @param {() => void} [retry]
 */
export function showProblem(title, message, retry) {
  const again = retry && button([icon("again"), t("action.try_again")], retry, "button primary");
  const home = h("a.button", { href: "/" }, icon("back"), t("problem.home"));
  showCard(title, h("p", message), h("div.row", again, home));
}

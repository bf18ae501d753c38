// Which language the page speaks: the one chosen with the switch, or else the browser's.

import { h } from "./lib/dom.js";
import { icon } from "./lib/icons.js";
import { matchLanguage, speak, t } from "./lib/language.js";
import { device } from "./lib/storage.js";

// The server names the files in `languages`, so adding one needs no other change.
const AVAILABLE = (
  document.querySelector("meta[name=languages]")?.getAttribute("content") ?? "en"
).split(" ");

export async function loadLanguage() {
  const [chosen, usual] = [device.get("language"), navigator.languages];
  const language = matchLanguage([String(chosen), ...usual], AVAILABLE) ?? "en";
  const { default: words } = await import(`./languages/${language}.js`);
  // Dates and numbers follow the region, such as en-GB. Some systems give a tag that Intl refuses.
  const regional = usual.find((tag) => new RegExp(`^${language}(-[A-Z]{2}|-\\d{3})?$`).test(tag));
  speak(regional ?? language, words);
  document.documentElement.lang = language;
}

/** @param {string} language */
function ownName(language) {
  const name = new Intl.DisplayNames(language, { type: "language" }).of(language) ?? language;
  return name[0].toLocaleUpperCase(language) + name.slice(1);
}

/** An icon, over which lies the browser's own menu. */
export function languageSwitch() {
  const options = AVAILABLE.map((lang) =>
    h(
      "option",
      { value: lang, lang, selected: lang === document.documentElement.lang },
      ownName(lang),
    ),
  );
  const label = t("bar.language");
  const menu = h("select", { "aria-label": label, title: label, onchange: choose }, ...options);

  function choose() {
    device.set("language", menu.value);
    location.reload(); // which loses nothing
  }

  return h("span.icon-button.language-switch", icon("language"), menu);
}

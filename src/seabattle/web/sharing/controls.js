// The host's switch for sharing, with its progress and the causes of a failure.

import { messageOf } from "../lib/api.js";
import { askToConfirm } from "../lib/dialog.js";
import { button, errorLine, fill, h, setText } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { anyOf, rich, t } from "../lib/language.js";
import { failureItem } from "./failures.js";
import { isStarting, setSharing, watchSharing } from "./status.js";

/** @param {string[]} providers */
function privacyNotice([first, ...others]) {
  return others.length
    ? t("sharing.privacy_with_others", { first, others: anyOf(others) })
    : t("sharing.privacy", { first });
}

/** @param {Sharing} status */
function failureList({ failures }) {
  return failures.length > 0 && h("ul.failures", ...failures.map(failureItem));
}

/** @param {Sharing} status */
function progress(status) {
  const { state, provider, dropped, moved } = status;
  if (state === "off") return [h("p.soft", privacyNotice(status.providers))];
  if (state === "on") {
    const change = t("sharing.moved");
    return [moved && h("p.problem", change), h("p", t("sharing.on", { provider }))];
  }
  if (state === "failed") {
    return [
      h("p.problem", t("sharing.failed")),
      failureList(status),
      h("p", ...rich("sharing.advice", { option: h("code", "--share-via") })),
    ];
  }
  const step =
    state === "checking"
      ? t("sharing.checking", { provider })
      : t("sharing.connecting", { provider });
  return [
    dropped && h("p.problem", t("sharing.dropped")),
    failureList(status),
    h("p.sharing-step", step),
  ];
}

/**
 * @param {AbortSignal} signal
 * @param {string} [label] Of the button that turns sharing on.
 */
export function sharingControls(signal, label = t("sharing.friend_elsewhere")) {
  const problem = errorLine();
  const words = h("div.sharing-news", { "aria-live": "polite", tabindex: -1 });
  const start = button([icon("globe"), label], () => share(true), "button sea-blue");
  const again = button(t("action.try_again"), () => share(true));
  const stop = button("", askToStop, "text-button");
  const actions = h("div.row", again, stop);
  const element = h("div.sharing.small", { hidden: true }, start, words, actions, problem);
  let live = false;

  /** @param {boolean} on */
  function share(on) {
    setText(problem, "");
    setSharing(on).catch((error) => setText(problem, messageOf(error)));
  }

  /** @param {MouseEvent} event */
  async function askToStop({ detail }) {
    if (detail > 1) return; // a double click's second half, meant for the button that was here
    const warning = t("sharing.stop_warning");
    if (!live || (await askToConfirm(t("sharing.stop_question"), warning, t("sharing.stop"))))
      share(false);
  }

  watchSharing((status) => {
    const { state, invite } = status;
    const hadFocus = element.contains(document.activeElement);
    live = state === "on";
    element.hidden = state === "off" && invite.reach === "internet";
    element.dataset.state = state;
    start.hidden = state !== "off";
    again.hidden = state !== "failed";
    actions.hidden = state === "off";
    setText(stop, isStarting(status) ? t("action.cancel") : t("sharing.stop"));
    fill(words, ...progress(status));
    // Not the next button: a second Enter would undo the first.
    if (hadFocus) words.focus({ preventScroll: true });
  }, signal);
  return element;
}

// The host's switch for sharing, with its progress and the causes of a failure.

import { messageOf } from "../lib/api.js";
import { askToConfirm } from "../lib/dialog.js";
import { button, errorLine, fill, h, setText } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { isStarting, setSharing, watchSharing } from "./status.js";

/** @param {string[]} providers */
function privacyNotice([first, ...others]) {
  const fallback = others.length ? ` (or, if that fails, ${others.join(" or ")})` : "";
  return `The game will be carried by ${first}${fallback}, which can read its traffic.`;
}

/** @param {Sharing} status */
function failureList({ failures }) {
  const items = failures.map(({ provider, cause }) => h("li", h("strong", `${provider}: `), cause));
  return items.length > 0 && h("ul.failures", ...items);
}

/** @param {Sharing} status */
function progress(status) {
  const { state, provider, dropped, moved } = status;
  if (state === "off") return [h("p.soft", privacyNotice(status.providers))];
  if (state === "on") {
    const change = "The address has changed, so links that you sent before no longer work.";
    return [
      moved && h("p.problem", change),
      h("p", `Shared through ${provider}, which can read the traffic. Keep Seabattle running.`),
    ];
  }
  if (state === "failed") {
    return [
      h("p.problem", "Sharing failed. Games on this network go on."),
      failureList(status),
      h(
        "p",
        "Seabattle keeps trying. Check the internet connection, or try another network, such as ",
        "a phone's hotspot. Or install cloudflared, or name an SSH server of your own with ",
        h("code", "--share-via"),
        ".",
      ),
    ];
  }
  const step =
    state === "checking"
      ? `${provider} gave an address. Checking that it answers…`
      : `Connecting to ${provider}…`;
  return [
    dropped && h("p.problem", "The tunnel has dropped. Bringing it back."),
    failureList(status),
    h("p.sharing-step", step),
  ];
}

/**
 * @param {AbortSignal} signal
 * @param {string} [label] Of the button that turns sharing on.
 */
export function sharingControls(signal, label = "My friend is somewhere else") {
  const problem = errorLine();
  const words = h("div.sharing-news", { "aria-live": "polite", tabindex: -1 });
  const start = button([icon("globe"), label], () => share(true), "button sea-blue");
  const again = button("Try again", () => share(true));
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
    const warning = "Friends elsewhere can't play until you share again. Their games are kept.";
    if (!live || (await askToConfirm("Stop sharing?", warning, "Stop sharing"))) share(false);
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
    setText(stop, isStarting(status) ? "Cancel" : "Stop sharing");
    fill(words, ...progress(status));
    // Not the next button: a second Enter would undo the first.
    if (hadFocus) words.focus({ preventScroll: true });
  }, signal);
  return element;
}

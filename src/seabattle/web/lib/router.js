// Moves between screens without loading the page again.

const SCREENS = /^\/(g\/.*|t|t\/.*|progress|daily.*)?$/;

/** @param {string} address */
export function navigate(address) {
  history.pushState(null, "", address);
  dispatchEvent(new Event("navigated"));
}

/**
 * Goes to another screen in this one's place, so that Back does not come here.
 * @param {string} address
 */
export function redirect(address) {
  history.replaceState(null, "", address);
  dispatchEvent(new Event("navigated"));
}

/** The word after the address's #, without the full stop of a sentence that the link ended. */
export const fragment = () => /\w+/.exec(location.hash)?.[0];

/** Whether the address is for this very game, and not for the newest of its series. */
export const isPinned = () => fragment() === "result" || fragment() === "review";

/**
 * Calls `listener` after `navigate`, after a link within the site, and after Back or Forward.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onNavigation(listener, signal) {
  addEventListener("navigated", listener, { signal });
  addEventListener("popstate", listener, { signal });
}

/** Makes plain clicks on links to this site's screens use `navigate`. */
export function catchLinks() {
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || modified || event.defaultPrevented || link.hasAttribute("download")) return;
    if (link.target) return;
    if (link.origin !== location.origin || !SCREENS.test(link.pathname)) return;
    event.preventDefault();
    navigate(link.href);
  });
}

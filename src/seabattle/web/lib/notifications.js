// System notifications, for a tab in the background. They need the person's permission, and a
// browser offers them only on https and localhost.

import { button, h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./language.js";
import { device } from "./storage.js";

const ICON = new URL("../images/icon-192.png", import.meta.url).href;
// It has no version in its address, because a browser keeps one worker for each.
const WORKER = "/static/notification-worker.js";

/** @type {Map<string, Notification>} */
const showing = new Map();

document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  for (const notification of showing.values()) notification.close();
  showing.clear();
});

function available() {
  return isSecureContext && "Notification" in window;
}

function notificationsAreOn() {
  const allowed = available() && Notification.permission === "granted";
  return allowed && device.get("notifications") !== false;
}

/** Whether the person has yet to be asked. */
export function mayOfferNotifications() {
  return available() && Notification.permission === "default";
}

/**
 * Tells of something in a game, unless this tab is in view. It replaces the game's last one.
 * @param {string} game
 * @param {string} title
 * @param {string} body
 */
export function notify(game, title, body) {
  if (!document.hidden || !notificationsAreOn()) return;
  const path = `/g/${game}`;
  const options = { body, icon: ICON, tag: game, renotify: true, data: path };
  try {
    const notification = new Notification(title, options);
    notification.onclick = () => {
      focus();
      if (location.pathname !== path) location.assign(path);
    };
    showing.set(game, notification);
  } catch {
    // Android shows them only through a service worker.
    worker()
      .then((registration) => registration.showNotification(title, options))
      .catch(() => {});
  }
}

async function worker() {
  const registration = await navigator.serviceWorker.register(WORKER);
  const starting = registration.installing ?? registration.waiting;
  while (starting && !registration.active && starting.state !== "redundant") {
    await new Promise((changed) => starting.addEventListener("statechange", changed));
  }
  return registration;
}

/** A switch that asks for permission the first time. Null where there are no notifications. */
export function notificationSwitch() {
  if (!available()) return null;
  const words = h("span", { "aria-live": "polite" });
  const element = button([icon("bell"), words], toggle, "text-button");

  async function toggle() {
    device.set("notifications", !notificationsAreOn());
    if (mayOfferNotifications()) await Notification.requestPermission();
    draw();
  }

  function draw() {
    if (Notification.permission === "denied") {
      words.textContent = t("notifications.blocked");
    } else {
      const on = notificationsAreOn();
      words.textContent = on ? t("notifications.on") : t("notifications.off");
    }
  }

  draw();
  return element;
}

// The page's audio, and the switch that mutes it.

import { device } from "./storage.js";

/** @type {AudioContext | undefined} */
let audio;

// Browsers let a page start its audio only during a gesture.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    if (!soundIsOn() || !window.AudioContext) return;
    audio ??= new AudioContext();
    resume();
  });
}
// An iPhone interrupts the audio of a page that is left, as it is to send an invitation.
document.addEventListener("visibilitychange", () => document.hidden || resume());

function resume() {
  if (audio?.state !== "running") audio?.resume().catch(() => {});
}

export function soundIsOn() {
  return device.get("sound") !== false;
}

/** @param {boolean} on */
export function setSound(on) {
  device.set("sound", on);
}

export const runningAudio = () => (audio?.state === "running" && soundIsOn() ? audio : null);

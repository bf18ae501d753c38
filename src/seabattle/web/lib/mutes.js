// The seats whose players have muted the opponent. A token lasts through a series, and so does this.

import { device } from "./storage.js";

const MUTES_KEPT = 20;

/** @type {() => string[]} */
const mutedTokens = () => device.get("muted") ?? [];

/** @param {string} token */
export const isMuted = (token) => mutedTokens().includes(token);

/** @type {(token: string, muted: boolean) => void} */
export function setMuted(token, muted) {
  const others = mutedTokens().filter((other) => other !== token);
  device.set("muted", [...others.slice(-MUTES_KEPT), ...(muted ? [token] : [])]);
}

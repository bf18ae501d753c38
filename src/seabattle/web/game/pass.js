// A link with a pass, which brings a seat to this device.

import { api } from "../lib/api.js";
import { plainCode } from "../lib/codes.js";
import { button, h } from "../lib/dom.js";
import { savedSeats, setTabToken } from "../lib/seats.js";
import { keepFallback } from "../lib/storage.js";
import { showCard } from "../shell.js";
// A pass works once, so nothing may be left to load between using it and saving the seat.
import "./session.js";

/** @type {(typed: string, passAndSeat: string, signal: AbortSignal) => Promise<void>} */
export async function usePass(typed, passAndSeat, signal) {
  const game = plainCode(typed);
  const [pass, seat] = passAndSeat.split("/"); // only the host's return links name a seat
  if (seat) await confirmReturn(await api.view(typed, signal), Number(seat));
  try {
    setTabToken(game, (await api.usePass(typed, pass, signal)).token);
  } catch (error) {
    // Scanning the code a second time should not lock out a device that already has the seat.
    if (signal.aborted || !savedSeats(game).length) throw error;
  }
  history.replaceState(null, "", location.pathname);
  keepFallback();
}

/**
 * Waits for a press, so that neither a messaging app's preview nor a slip uses the link up.
 * @type {(view: View, seat: number) => Promise<unknown>}
 */
function confirmReturn(view, seat) {
  const name = view.players[seat]?.name ?? "its player";
  return new Promise((confirmed) =>
    showCard(
      "Back to your game",
      h("p", `This link is for ${name}. It works once, and both players are told.`),
      button(`Resume as ${name}`, confirmed, "button large primary"),
    ),
  );
}

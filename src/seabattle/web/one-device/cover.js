// The screen between two players' turns, which shows nothing of the game.

import { exchangesAt } from "../game/exchanges.js";
import { emblem } from "../game/ui/emblem.js";
import { isMove, nameOf } from "../game/view.js";
import { button, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { labels, t } from "../lib/language.js";
import { setSentence } from "../lib/sentence.js";
import { setTitle, showScreen } from "../shell.js";

// The cover comes up by itself, perhaps under a finger that is still tapping at the grid.
const STILL_MS = 700;

/** @type {(view: View, seat: number, onReady: () => void, signal: AbortSignal) => void} */
export function showCover(view, seat, onReady, signal) {
  const name = nameOf(view, seat);
  const [heading, warning, label] = [h("h1"), h("span"), h("span")];
  const title = t("cover.title", { name });
  setSentence(heading, title, view.players);
  setSentence(warning, t("cover.look_away", { name: nameOf(view, 1 - seat) }), view.players);
  setSentence(label, t("cover.ready", { name }), view.players);
  const ready = button([icon("eye"), label], () => isStill() && onReady(), "button large primary");
  const isStill = () => ready.getAttribute("aria-disabled") === "false";
  let timer = 0;

  function waitForStillness() {
    ready.setAttribute("aria-disabled", "true");
    clearTimeout(timer);
    timer = setTimeout(() => ready.setAttribute("aria-disabled", "false"), STILL_MS);
  }

  waitForStillness();
  addEventListener("pointerdown", () => isStill() || waitForStillness(), { signal, capture: true });
  setTitle(title);
  showScreen(
    h(
      `div.cover.player-${seat}`,
      emblem(seat),
      heading,
      h("p.visually-hidden", lastAnswers(view)),
      h("p.cover-warning", emblem(1 - seat), icon("eye-shut"), warning),
      ready,
    ),
  );
}

/** @param {View} view For a screen reader, which the cover may have cut short. They are public. */
function lastAnswers(view) {
  const turn = view.log.filter(isMove).at(-1)?.turn;
  const told = view.log.flatMap((entry, index) =>
    isMove(entry) && entry.turn === turn ? exchangesAt(view, index).flat() : [],
  );
  return labels(...told.map(({ text }) => text));
}

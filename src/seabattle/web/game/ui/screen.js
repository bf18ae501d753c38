// A game's screen. Its `render` draws the whole state, and each part only reads that state.

import { askToConfirm } from "../../lib/dialog.js";
import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { weaponsOf } from "../../lib/words.js";
import { setTitle, showScreen } from "../../shell.js";
import { answerDoubt } from "../state/aiming.js";
import { tabTitle } from "../state/headline.js";
import { shownPhase, shownTurn } from "../state/pacing.js";
import { isPlacing } from "../state/placing.js";
import { isZoomed } from "../state/state.js";
import { lowerSeat, nearSeat } from "../view.js";
import { chatBox } from "./chat-box.js";
import { invitationCard, rulesCard } from "./invitation.js";
import { placingPanel } from "./placing-panel.js";
import { seaPanel } from "./sea.js";
import { sharingDialog } from "./sharing-dialog.js";
import { statusLine } from "./status-line.js";
import { summaryCard } from "./summary.js";
import { toolbar } from "./toolbar.js";
import { weaponBar } from "./weapon-bar.js";

/**
 * @param {Readonly<State>} state
 * @param {Inputs} inputs
 * @param {AbortSignal} signal
 */
export function gameScreen(state, inputs, signal) {
  const sharing = sharingDialog(state);
  const status = statusLine(state, inputs, sharing.open);
  const tools = toolbar(state, inputs, sharing.open);
  const chat = chatBox(state, inputs, signal);
  const seas = [0, 1].map((seat) => seaPanel(state, inputs, seat));
  const [nearSea, farSea] = lowerSeat(state.view) ? [seas[1], seas[0]] : seas;
  const target = seas[1 - nearSeat(state.view)];
  const placing = isPlacing(state) ? placingPanel(state, inputs) : null;
  const invitation = state.view.players.includes(null) ? invitationCard(state, signal) : null;
  const weapons = weaponsOf(state.view.rules).length
    ? weaponBar(state, inputs, target.board, signal)
    : null;
  const parts = [status, weapons, tools, chat, ...seas, placing, invitation, sharing];
  const [far, near] = [h("div.game-far"), h("div.game-near")];
  const summary = h("div.game-debrief");
  const side = h("div.game-side", summary, chat.element);
  const element = h("div.game", status.element, weapons?.element, far, near, side);
  element.classList.toggle("one-screen", state.view.together === "one-screen");
  /** @type {State["doubt"]} */
  let asked = null;

  function render() {
    const { view, doubt } = state;
    const turn = shownTurn(state);
    const focused = document.activeElement;
    const hadFocus = focused instanceof HTMLElement && element.contains(focused);
    for (const part of parts) part?.render();
    arrange();
    element.dataset.turn = turn ? (turn.seat === lowerSeat(view) ? "near" : "far") : "";
    (target === farSea ? far : near).classList.toggle("aiming", turn?.seat === view.you);
    element.classList.toggle("with-weapons", weapons?.element.hidden === false);
    element.classList.toggle("zoomed", isZoomed(state) && view.phase !== "placing");
    if (element.isConnected) setTitle(tabTitle(state));
    // The control that had the focus may have gone, as Ready and Fire do once they are pressed.
    if (hadFocus && !focused.offsetParent) (turn ? target.board : status).focus();
    if (doubt && doubt !== asked) askAbout(doubt);
    asked = doubt;
  }

  /** Panels are swapped only when they must be, since that loses the focus and the scroll. */
  function arrange() {
    const lower = placing && isPlacing(state) ? placing : nearSea;
    if (near.firstChild !== lower.element) fill(near, lower.element);
    const stage = state.view.players.includes(null) ? "inviting" : shownPhase(state);
    if (stage === element.dataset.stage) return;
    element.dataset.stage = stage;
    if (stage === "inviting") fill(far, invitation?.element);
    else if (stage === "placing") fill(far, rulesCard(state.view));
    else if (far.firstChild !== farSea.element) fill(far, farSea.element);
    if (stage === "over") fill(summary, summaryCard(state));
    chat.scrollToEnd();
  }

  /** @param {import("../state/aiming.js").Doubt} doubt */
  async function askAbout({ name: cell, why }) {
    const [question, warning] = {
      repeat: [t("doubt.again", { cell }), t("doubt.repeat", { cell })],
      radar: [t("doubt.shoot", { cell }), t("doubt.radar", { cell })],
      reach: [t("doubt.weapon"), t("doubt.reach", { cells: cell })],
      wreck: [
        t("doubt.shoot", { cell }),
        state.view.rules.touching === "corners"
          ? t("doubt.corners", { cell })
          : t("doubt.apart", { cell }),
      ],
    }[why];
    inputs.update(answerDoubt, await askToConfirm(question, warning, t("doubt.waste")));
  }

  function show() {
    render(); // first, so that a screen reader is taken to a heading that has its words
    showScreen(element, tools.element);
    setTitle(tabTitle(state));
    chat.scrollToEnd();
  }

  return { render, show, boards: seas.map((sea) => sea.board) };
}

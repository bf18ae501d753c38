// The communication box: the conversation, and the field in which shots and chat are typed.

import { cellName } from "../../lib/cells.js";
import { button, h, setText } from "../../lib/dom.js";
import { icon, iconButton } from "../../lib/icons.js";
import { t } from "../../lib/language.js";
import { REACTIONS, react, setDraft, submitDraft, toggleMute } from "../state/chat.js";
import { pendingCommands } from "../state/outbox.js";
import { isPlacing } from "../state/placing.js";
import { opponentOf } from "../view.js";
import { transcript } from "./transcript.js";

/** @param {(text: string) => void} onPress */
function reactionBar(onPress) {
  const names = /** @type {(keyof typeof REACTIONS)[]} */ (Object.keys(REACTIONS));
  const buttons = names.map((name) => {
    const label = t(`reaction.${name}`);
    const look = { class: "icon-button", "aria-label": label, title: label };
    return button(REACTIONS[name], () => onPress(REACTIONS[name]), look);
  });
  return h("div.reactions", { role: "group", "aria-label": t("talk.reactions") }, ...buttons);
}

/**
 * @param {Readonly<State>} state
 * @param {Inputs} inputs
 * @param {AbortSignal} signal
 */
export function chatBox(state, { update }, signal) {
  const { rules, you, chat = true } = state.view;
  const log = transcript(state, signal);
  const unsent = h("p.unsent.soft.small", { dir: "auto" });
  const mute = iconButton("mute", "", () => update(toggleMute));
  const example = cellName(rules, [Math.min(6, rules.rows - 1), Math.min(1, rules.columns - 1)]);
  const input = h("input.field", {
    "aria-label": t("talk.message"),
    placeholder: chat ? t("talk.placeholder", { example }) : t("talk.shots_only", { example }),
    autocomplete: "off",
    enterkeyhint: "send",
    dir: "auto",
    oninput: (event) => update(setDraft, event.target.value),
  });
  const send = h("button.icon-button.send", { "aria-label": t("talk.send") }, icon("send"));
  const reactions =
    you !== null &&
    chat &&
    !state.view.together &&
    reactionBar((text) => {
      update(react, text);
      log.scrollToEnd();
    });
  const head = h("div.talk-head", h("h2.eyebrow", t("talk.title")), reactions, mute);
  const element = h(
    "div.talk",
    h("div.talk-box", head, log.element, unsent),
    you === null
      ? h("p.talk-form.soft.small", t("talk.private"))
      : h("form.talk-form", { onsubmit }, input, send),
  );

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    update(submitDraft);
    log.scrollToEnd();
  }

  /**
   * A letter or digit starts a message, so `B7` and Enter is a shot wherever the focus is.
   * @param {KeyboardEvent} event
   */
  function typeAnywhere({ key, target, ctrlKey, metaKey, altKey }) {
    const idle = target instanceof Element && !target.closest("input, dialog");
    const plain = /^[\p{L}\p{N}]$/u.test(key) && !ctrlKey && !metaKey && !altKey;
    if (idle && plain && !isPlacing(state)) input.focus();
  }

  function render() {
    const { view, muted, online, draft } = state;
    if (input.value !== draft) input.value = draft;
    const opponent = opponentOf(view);
    mute.hidden = !opponent || !chat || Boolean(opponent.level || view.together);
    mute.title = muted ? t("talk.unmute") : t("talk.mute");
    mute.setAttribute("aria-label", mute.title);
    element.classList.toggle("muted", muted);
    const waiting = online ? [] : pendingCommands(state).filter((sent) => sent.type === "say");
    const texts = waiting.map(({ text }) => text).join(" · ");
    unsent.hidden = !texts;
    setText(unsent, texts && t("talk.unsent", { texts }));
    log.render();
  }

  addEventListener("keydown", typeAnywhere, { signal });
  return { element, render, scrollToEnd: log.scrollToEnd };
}

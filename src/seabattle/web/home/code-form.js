// The field for a game's code, or a tournament's.

import { api, messageOf, Refusal } from "../lib/api.js";
import { plainCode } from "../lib/codes.js";
import { button, h, setText } from "../lib/dom.js";
import { sentences, t } from "../lib/language.js";
import { PROFILE_CODE } from "../lib/profile.js";
import { navigate } from "../lib/router.js";
import { usePass } from "../lib/seating.js";
import { TOURNAMENT_CODE_LENGTH } from "../lib/tournaments.js";

const CODE_LENGTH = 8;

/** @param {number} length */
function wrongLength(length) {
  return sentences(
    t("code.length"),
    length > 1.5 * CODE_LENGTH && t("code.with_pass"),
    length && t("code.this_has", { length }),
  );
}

/** @param {AbortSignal} signal */
export function codeForm(signal) {
  const problem = h("p.problem.small", { role: "alert" });
  const input = h("input.field", {
    "aria-label": t("code.label"),
    placeholder: t("code.placeholder"),
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    oninput: () => setText(problem, ""),
  });

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const carried = new RegExp(`${PROFILE_CODE}(?:PASS)?(.{${CODE_LENGTH}})$`).exec(
      plainCode(input.value),
    );
    if (carried) return navigate(`/progress#pass=${carried[1]}`);
    const link = /\/[gt]\/([\w-]+)\/?(?:\?[^#\s]*)?(#[\w=/-]+)?/.exec(input.value);
    const typed = plainCode(link?.[1] ?? input.value);
    const { length } = [...typed];
    if ([0, CODE_LENGTH].includes(length - TOURNAMENT_CODE_LENGTH))
      return openTournament(typed, link?.[2]);
    if (length !== CODE_LENGTH && length !== 2 * CODE_LENGTH)
      return setText(problem, wrongLength(length));
    const [game, pass] = [typed.slice(0, CODE_LENGTH), typed.slice(CODE_LENGTH)];
    try {
      // Asking first leaves a mistyped code in its field, where it can be corrected.
      await (pass ? usePass(game, pass, signal) : api.view(game, signal));
      navigate(`/g/${game}${link?.[2] ?? ""}`);
    } catch (error) {
      setText(problem, messageOf(error));
    }
  }

  /** @type {(typed: string, fragment?: string) => Promise<void>} */
  async function openTournament(typed, fragment = "") {
    const [code, pass] = [
      typed.slice(0, TOURNAMENT_CODE_LENGTH),
      typed.slice(TOURNAMENT_CODE_LENGTH),
    ];
    try {
      await api.tournament(code, null, signal);
      navigate(`/t/${code}${pass ? `#pass=${pass}` : fragment}`);
    } catch (error) {
      // It may as well be a game's code with two characters missing.
      const unknown = error instanceof Refusal && !error.retry;
      setText(problem, sentences(messageOf(error), unknown && wrongLength(typed.length)));
    }
  }

  /** For a small screen, where the form is out of sight. */
  function bringUp() {
    shortcut.replaceWith(element);
    input.focus();
  }

  const element = h(
    "form.code-form",
    { onsubmit },
    input,
    h("button.button", t("code.go")),
    problem,
  );
  const shortcut = button(t("code.shortcut"), bringUp, "text-button code-shortcut");
  // On a laptop the form is just below the fold.
  const barShortcut = button(t("code.shortcut"), () => input.focus(), "text-button code-in-bar");
  return { element, shortcut, barShortcut };
}

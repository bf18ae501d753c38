// The field for a game's code.

import { api, messageOf } from "../lib/api.js";
import { plainCode } from "../lib/codes.js";
import { button, h, setText } from "../lib/dom.js";
import { sentences, t } from "../lib/language.js";
import { PROFILE_CODE } from "../lib/profile.js";
import { navigate } from "../lib/router.js";
import { usePass } from "../lib/seating.js";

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
    const link = /\/g\/([\w-]+)\/?(?:\?[^#\s]*)?(#[\w=/-]+)?/.exec(input.value);
    const typed = plainCode(link?.[1] ?? input.value);
    const { length } = [...typed];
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
  return { element, shortcut };
}

// The field for a game's code.

import { api, messageOf } from "../lib/api.js";
import { plainCode } from "../lib/codes.js";
import { h, setText } from "../lib/dom.js";
import { navigate } from "../lib/router.js";

const CODE_LENGTH = 8;

export function codeForm() {
  const problem = h("p.problem.small", { role: "alert" });
  const input = h("input.field", {
    "aria-label": "Game code",
    placeholder: "Have a game code?",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    oninput: () => setText(problem, ""),
  });

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const typed = parseGameCode(input.value);
    if (!typed) return setText(problem, "A game code has eight letters and digits.");
    try {
      // Asking first leaves a mistyped code in its field, where it can be corrected.
      await api.view(typed.game);
      navigate(`/g/${typed.game}${typed.fragment}`);
    } catch (error) {
      setText(problem, messageOf(error));
    }
  }

  return h("form.code-form", { onsubmit }, input, h("button.button", "Go"), problem);
}

/**
 * The game and the address's fragment in a typed code, a code and a pass, or a pasted link.
 * @param {string} text
 */
function parseGameCode(text) {
  const link = /\/g\/([\w-]+)\/?(?:\?[^#\s]*)?(#[\w=/-]+)?/.exec(text);
  if (link) return { game: plainCode(link[1]), fragment: link[2] ?? "" };
  const typed = plainCode(text);
  if (!/^[A-Z0-9]+$/.test(typed) || typed.length < CODE_LENGTH) return null;
  const pass = typed.slice(CODE_LENGTH);
  return { game: typed.slice(0, CODE_LENGTH), fragment: pass && `#pass=${pass}` };
}

// The dialog that starts a game for two players on one device.

import { emblem } from "../game/ui/emblem.js";
import { radios } from "../home/radios.js";
import { api, messageOf } from "../lib/api.js";
import { randomHex } from "../lib/codes.js";
import { openDialog } from "../lib/dialog.js";
import { errorLine, h, selectOnEntry, setText } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { suggestedName } from "../lib/name.js";
import { savePair } from "../lib/pairs.js";
import { navigate } from "../lib/router.js";
import { setTabToken } from "../lib/seats.js";
import { device } from "../lib/storage.js";

/** @type {(rules: string | Rules, firstName: string, nameLimit: number) => void} */
export function openSetup(rules, firstName, nameLimit) {
  if (document.querySelector(".together")) return; // a second press, while this was loading
  const open = new AbortController();
  const usual = [firstName, device.get("second-name") || suggestedName(firstName)];
  const fields = usual.map((value, seat) => {
    const input = h("input.field", {
      value,
      maxlength: nameLimit,
      "aria-label": seat ? t("together.second") : t("together.first"),
      autocomplete: "off",
      spellcheck: "false",
      dir: "auto",
      oninput: (event) => device.set(seat ? "second-name" : "name", event.target.value),
    });
    selectOnEntry(input);
    return input;
  });
  let mode = /** @type {Together} */ ("hand-over");
  const modes = radios(
    "together",
    [
      ["hand-over", ...modeFace("swap", t("together.hand_over"), t("together.hand_over_means"))],
      ["one-screen", ...modeFace("two", t("together.one_screen"), t("together.one_screen_means"))],
    ],
    mode,
    (value) => (mode = /** @type {Together} */ (value)),
  );
  const problem = errorLine();
  let starting = false;

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (starting) return;
    starting = true;
    const names = fields.map(({ value }, seat) => value.trim() || usual[seat]);
    device.set("second-name", names[1]);
    try {
      navigate(`/g/${await createGame(rules, names, mode, open.signal)}`);
    } catch (error) {
      starting = false;
      setText(problem, messageOf(error));
    }
  }

  const form = h(
    "form.stack.together",
    { onsubmit },
    ...fields.map((field, seat) => h("label.name-field", emblem(seat), field)),
    h("div.together-modes", { role: "radiogroup", "aria-label": t("together.how") }, ...modes),
    h("button.button.large.primary", { autofocus: true }, icon("play"), t("together.start")),
    problem,
  );
  openDialog(t("home.one_device"), form).addEventListener("close", () => open.abort());
}

/** @type {(picture: "swap" | "two", title: string, detail: string) => Child[]} */
const modeFace = (picture, title, detail) => [
  icon(picture),
  h("span", h("strong", title), " ", h("small", detail)),
];

/**
 * An ordinary game between friends, with no hurry, in which this browser takes both seats.
 * @type {(rules: string | Rules, names: string[], mode: Together, signal: AbortSignal) => Promise<string>}
 */
async function createGame(rules, [first, second], mode, signal) {
  const options = { clock: null, hurry: false, listed: false };
  const made = await api.createGame({ rules, opponent: "friend", name: first, ...options }, signal);
  const joined = await api.join(made.game, { name: second, key: randomHex(16) }, signal);
  savePair([made.token, joined.token], mode);
  setTabToken(made.game, made.token);
  return made.game;
}

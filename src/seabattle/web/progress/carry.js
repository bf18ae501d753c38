// Carries the profile to another device. The link holds a pass that works once, never the secret.

import { openPassDialog } from "../game/ui/pass-dialog.js";
import { api, messageOf, Refusal } from "../lib/api.js";
import { plainCode } from "../lib/codes.js";
import { askToConfirm, openDialog } from "../lib/dialog.js";
import { button, errorLine } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { PROFILE_CODE } from "../lib/profile.js";
import { device } from "../lib/storage.js";

/** @param {() => void} closed By then, the other device may have added its games. */
export function openCarry(closed) {
  const dialog = openPassDialog({
    path: "/progress",
    code: PROFILE_CODE,
    words: {
      title: t("profile.carry"),
      link: t("profile.link"),
      secret: t("profile.secret"),
      used: t("profile.carried"),
    },
    currentPass,
    stateOf: api.profilePassState,
  });
  dialog.addEventListener("close", closed);
}

/** The last pass if it will still do, since a new one would cancel it. */
async function currentPass() {
  const last = device.get("profile-pass");
  const works = last !== null && (await api.profilePassState(last)).state === "unused";
  const pass = works ? last : (await api.makeProfilePass()).pass;
  device.set("profile-pass", pass);
  return { pass, replaces: false };
}

/**
 * Uses the address's pass, if it has one. It asks first, since the link may be a stranger's.
 * @param {() => void} joined
 */
export async function offerToJoin(joined) {
  const pass = plainCode(new URLSearchParams(location.hash.slice(1)).get("pass") ?? "");
  if (!pass) return;
  const question = t("profile.join_question");
  const sure = await askToConfirm(question, t("profile.join_means"), t("profile.join"));
  history.replaceState(history.state, "", location.pathname);

  async function join() {
    try {
      await api.useProfilePass(pass);
      joined();
    } catch (error) {
      const retry = () => {
        dialog.close();
        join();
      };
      const again = error instanceof Refusal && error.retry && button(t("action.try_again"), retry);
      const dialog = openDialog(t("profile.title"), errorLine(messageOf(error)), again);
    }
  }

  if (sure) join();
}

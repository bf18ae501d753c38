// Carries the profile to another device. The link holds a pass that works once, never the secret.

import { waysToCarry } from "../game/ui/other-device.js";
import { api, messageOf, Refusal } from "../lib/api.js";
import { plainCode } from "../lib/codes.js";
import { askToConfirm, openDialog } from "../lib/dialog.js";
import { button, errorLine, fill, h } from "../lib/dom.js";
import { sentences, t } from "../lib/language.js";
import { PROFILE_CODE } from "../lib/profile.js";

/** When the last pass that was shown runs out. A new one cancels it. */
let lastExpiry = 0;

export function openCarry() {
  const body = h("div.stack.carry");
  openDialog(t("profile.carry"), body);

  async function show() {
    try {
      const [{ invite }, { pass, seconds }] = await Promise.all([
        api.serverInfo(),
        api.makeProfilePass(),
      ]);
      const lifetime = t("device.lifetime", { minutes: Math.ceil(seconds / 60) });
      const advice = sentences(lifetime, t("profile.secret"));
      const path = `/progress#pass=${pass}`;
      fill(
        body,
        Date.now() < lastExpiry && h("p.small", t("device.new_pass")),
        ...waysToCarry(invite, t("profile.link"), path, PROFILE_CODE + pass, advice),
      );
      lastExpiry = Date.now() + 1000 * seconds;
      const expired = h("p", { role: "status" }, t("pass.expired"));
      setTimeout(() => fill(body, expired, button(t("device.another"), show)), 1000 * seconds);
    } catch (error) {
      fill(body, errorLine(messageOf(error)));
    }
  }

  show();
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

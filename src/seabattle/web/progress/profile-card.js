// What a player can do with the profile: make Admiral forget, carry it, export it and delete it.

import { api, messageOf } from "../lib/api.js";
import { askToConfirm } from "../lib/dialog.js";
import { button, errorLine, h, setText } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { deleteProfile } from "../lib/profile.js";
import { openCarry } from "./carry.js";

/** @param {() => Promise<void>} reload */
export function profileCard(reload) {
  const memory = h("p", { role: "status" });
  const done = h("p.progress-done", { role: "status" });
  const problem = errorLine();

  /** @param {() => Promise<void>} action */
  const reporting = (action) => () => {
    for (const line of [done, problem]) setText(line, "");
    action().catch((error) => setText(problem, messageOf(error)));
  };

  async function forget() {
    if (!(await askToConfirm(t("memory.question"), t("memory.means"), t("memory.forget")))) return;
    await api.forgetHabits();
    reload();
  }

  async function save() {
    const text = JSON.stringify(await api.exportProfile(), null, 2);
    download("seabattle-profile.json", new Blob([text], { type: "application/json" }));
  }

  async function remove() {
    const [question, means] = [t("profile.delete_question"), t("profile.delete_means")];
    if (!(await askToConfirm(question, means, t("home.delete")))) return;
    await deleteProfile();
    await reload();
    setText(done, t("profile.deleted"));
  }

  const forgetter = button([icon("eye-shut"), t("memory.forget")], reporting(forget));
  const element = h(
    "section.card.stack",
    h("h2.eyebrow", t("profile.title")),
    h("div.row.progress-memory", memory, forgetter),
    h("p.soft.small", t("profile.about")),
    h(
      "div.row",
      button([icon("phone"), t("profile.carry")], () => openCarry(() => reload())),
      button([icon("download"), t("profile.export")], reporting(save)),
      button([icon("close"), t("home.delete")], reporting(remove)),
    ),
    done,
    problem,
  );

  /** @param {number} count The games that Admiral remembers. */
  function show(count) {
    setText(memory, t("memory.games", { count }));
    forgetter.hidden = !count;
  }

  return { element, show };
}

// What is seldom needed, under the rest: the spreadsheet, other devices, leaving and ending.

import { api, messageOf } from "../lib/api.js";
import { askToConfirm, openDialog } from "../lib/dialog.js";
import { button, errorLine, h, setText } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { number, t } from "../lib/language.js";
import { entryForm } from "./entering.js";
import { openEnding } from "./organiser.js";
import { openPass } from "./passes.js";

const QUIET = "button quiet";

/** @type {(code: string, look: string) => HTMLElement} */
export function downloadLink(code, look) {
  const href = api.resultsAddress(code, number(0.5).includes(","));
  const file = { href, download: `seabattle-${code}.csv`, class: look };
  return h("a", file, icon("download"), t("tournament.spreadsheet"));
}

/**
 * @param {Readonly<Visit>} visit
 * @param {HTMLElement} problem It shows why the latest command was refused.
 * @returns {(command: TournamentCommand, as: string | null) => void}
 */
export function sender(visit, problem) {
  return (command, as) => {
    setText(problem, "");
    visit.send(command, as).catch((error) => setText(problem, messageOf(error)));
  };
}

/**
 * @param {Readonly<Visit>} visit
 * @param {boolean} projector
 * @param {AbortSignal} signal
 */
export function tools(visit, projector, signal) {
  const { token, organiser, info } = visit;
  const code = visit.view.tournament;
  const problem = errorLine();
  const send = sender(visit, problem);

  async function leave() {
    const label = t("tournament.sit_out");
    if (await askToConfirm(label, t("tournament.sit_out_means"), label))
      send({ type: "leave" }, token);
  }

  const join = () =>
    openDialog(
      t("tournament.add_player"),
      entryForm(code, info, signal, () => location.reload()),
    );
  const newTab = { href: `/t/${code}/projector`, target: "_blank" };
  const lock = (/** @type {boolean} */ on) => () => send({ type: "lock", on }, organiser);
  const actions = {
    projector: h("a.button.quiet", newTab, icon("enlarge"), t("tournament.projector")),
    lock: button([icon("seal"), t("tournament.lock")], lock(true), QUIET),
    unlock: button([icon("seal"), t("tournament.unlock")], lock(false), QUIET),
    join: button([icon("friend"), t("tournament.add_player")], join, QUIET),
    carry: button(
      [icon("phone"), t("tournament.other_device")],
      () => openPass(code, organiser ?? token),
      QUIET,
    ),
    download: downloadLink(code, QUIET),
    leave: button([icon("hourglass"), t("tournament.sit_out")], leave, QUIET),
    end: button([icon("flag"), t("tournament.end")], () => openEnding(visit), QUIET),
  };
  const closed = h("p.soft.small", t("tournament.closed"));
  const element = h("div.t-tools", closed, h("div.row", ...Object.values(actions)), problem);
  element.hidden = projector;

  function render() {
    const { view, status } = visit;
    const running = view.phase !== "over";
    closed.hidden = Boolean(token || organiser) || !running;
    actions.projector.hidden = !organiser;
    actions.lock.hidden = !organiser || Boolean(view.closed);
    actions.unlock.hidden = !organiser || !running || !view.locked;
    actions.join.hidden = Boolean(view.closed || (token && !organiser && !visit.inherited));
    actions.carry.hidden = !organiser && !(token && running);
    actions.download.hidden = !view.rounds.length || Boolean(organiser && !running);
    actions.leave.hidden = !token || !running || status.out || status.knocked_out;
    actions.end.hidden = !organiser || !running;
  }

  return { element, render };
}

// The organiser's dialogs: about one player, about one game, and for ending early.

import { messageOf } from "../lib/api.js";
import { askToConfirm, openDialog } from "../lib/dialog.js";
import { button, errorLine, h, setText } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { openPass } from "./passes.js";
import { nameOf, standingOf } from "./words.js";

/**
 * A dialog that closes once a command from it has been carried out.
 * @param {Readonly<Visit>} visit
 * @param {string} title
 * @param {(send: (command: TournamentCommand) => void, close: () => void) => Child[]} contents
 */
function openCommands(visit, title, contents) {
  const problem = errorLine();
  const close = () => dialog.close();
  const send = (/** @type {TournamentCommand} */ command) =>
    visit.send(command, visit.organiser).then(close, (error) => setText(problem, messageOf(error)));
  const dialog = openDialog(title, h("div.stack", ...contents(send, close)), problem);
  dialog.classList.add("t-dialog");
}

/** @type {(visit: Readonly<Visit>, player: number) => void} */
export function openPlayer(visit, player) {
  const { view, info, organiser } = visit;
  const name = nameOf(view, player);
  const running = view.phase !== "over";
  openCommands(visit, name, (send, close) => {
    const field = h("input.field", {
      value: name,
      maxlength: info.limits.name,
      "aria-label": t("tournament.player"),
      spellcheck: "false",
      dir: "auto",
      autofocus: true,
      onfocus: (event) => event.target.select(),
    });

    /** @param {SubmitEvent} event */
    function onsubmit(event) {
      event.preventDefault();
      send({ type: "rename", player, name: field.value });
    }

    function carry() {
      close();
      openPass(view.tournament, organiser, { player, name });
    }

    async function remove() {
      const question = t("tournament.remove_question", { name });
      if (await askToConfirm(question, t("tournament.remove_means"), t("tournament.remove")))
        send({ type: "remove", player });
    }

    async function sitOut() {
      const label = t("tournament.sit_out");
      if (await askToConfirm(name, t("tournament.sit_out_means"), label))
        send({ type: "leave", player });
    }

    const comeBack = () => send({ type: "return", player });
    return [
      h("form.link-field", { onsubmit }, field, h("button.button", t("tournament.rename"))),
      running && button([icon("phone"), t("tournament.new_device")], carry),
      running &&
        (standingOf(view, player)?.out
          ? button([icon("play"), t("tournament.pair_again")], comeBack)
          : button([icon("hourglass"), t("tournament.sit_out")], sitOut)),
      button([icon("close"), t("tournament.remove")], remove, "button danger"),
    ];
  });
}

/** @type {(visit: Readonly<Visit>, pairing: Pairing) => void} */
export function openDecision(visit, { players, game }) {
  const { view } = visit;
  openCommands(visit, t("tournament.decide_title"), (send) => {
    /** @type {(label: string, winner: number | string) => HTMLElement} */
    const choice = (label, winner) =>
      button(label, () => send({ type: "decide", game: String(game), winner }));
    return [
      h("p.soft", t("tournament.decide_means")),
      ...players.map((player) =>
        choice(t("tournament.wins", { name: nameOf(view, player) }), Number(player)),
      ),
      view.system === "swiss" && choice(t("tournament.draw"), "draw"),
      choice(t("tournament.nobody"), "nobody"),
    ];
  });
}

/** @param {Readonly<Visit>} visit */
export function openEnding(visit) {
  openCommands(visit, t("tournament.end_question"), (send, close) => {
    /** @type {(label: string, drop: boolean) => HTMLElement} */
    const end = (label, drop) => button(label, () => send({ type: "end", drop }), "button danger");
    const ways =
      visit.view.phase === "round"
        ? [end(t("tournament.end_by_hits"), false), end(t("tournament.end_without"), true)]
        : [end(t("tournament.end"), true)]; // a round may begin while she reads this
    return [...ways, button(t("action.cancel"), close, { autofocus: true })];
  });
}

// One player's sea during and after the battle: whose it is, its grid and its fleet.

import { Board } from "../board/board.js";
import { seaPicture } from "../board/picture.js";
import { button, h, setText } from "../lib/dom.js";
import { fleetList } from "./fleet-list.js";
import { nameOf, shotsBy } from "./view.js";

/** @import { Cell, View } from "../lib/protocol.js" */

export class Sea {
  #title = h("h2");
  #away = h("span", { class: "badge bad" }, "away");
  #enlarge;
  #seat;
  #fleet;
  #drawn = "";

  /**
   * @param {View} view
   * @param {number} seat The sea's owner.
   * @param {() => void} onEnlarge
   * @param {ConstructorParameters<typeof Board>[2]} [onPick]
   */
  constructor(view, seat, onEnlarge, onPick) {
    const whose =
      view.you === null ? `${nameOf(view, seat)}'s` : seat === view.you ? "Your" : "Opponent's";
    this.#seat = seat;
    this.#enlarge = button("Enlarge", onEnlarge, { class: "text-button zoom" });
    this.#fleet = fleetList(view.rules, `${whose} fleet`);
    this.board = new Board(view.rules, `${whose} sea`, onPick);
    this.element = h(
      "section",
      { class: "sea" },
      h("div", { class: "sea-head" }, this.#title, this.#away, this.#enlarge),
      this.board.element,
      this.#fleet.element,
    );
  }

  /**
   * An upright screen has room for one large sea and one compact.
   * @param {boolean} large
   */
  set large(large) {
    this.element.className = `sea ${large ? "large" : "compact"}`;
    this.#enlarge.hidden = large;
  }

  /**
   * @param {View} view
   * @param {Cell[]} aimed
   */
  show(view, aimed) {
    const seat = this.#seat;
    const own = seat === view.you;
    setText(this.#title, own ? "Your sea" : `${nameOf(view, seat)}'s sea`);
    const missed = view.hurry && view.players[seat]?.present === false;
    this.#away.hidden = own || !missed || view.phase === "over";

    const shots = shotsBy(view, 1 - seat);
    const fleet = view.outcome?.fleets[seat] ?? (own ? view.fleet : null);
    const state = `${shots.length} ${fleet !== null} ${aimed.join(" ")}`;
    if (state === this.#drawn) return;
    this.#drawn = state;
    this.board.show({ ...seaPicture(view.rules, shots, fleet), aimed });
    this.#fleet.show(shots);
  }
}

// Placing a fleet by dragging, by tapping or with the keyboard. A ship may be left in a bad
// place for a while, as on a crowded grid it must be; only Ready insists.

import { ARROWS, Board } from "../board/board.js";
import { api, messageOf } from "../lib/api.js";
import { cellName, cellsOf, sameCell } from "../lib/cells.js";
import { button, h, setText } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { shipsOf } from "../lib/ships.js";
import { tab } from "../lib/storage.js";
import { faults, keptOnGrid, turned } from "./berths.js";

/** @import { Cell, Fleet, Placement } from "../lib/protocol.js" */
/** @import { Session } from "./session.js" */

const HOW_TO = "Drag a ship, or tap it and then its new place.";
const HOW_TO_KEYS = "Enter lifts a ship, arrows move it, R rotates it.";

export class Placing {
  /** @type {Fleet} */
  #fleet;
  #selected = 0;
  /** Whether the player chose the selected ship, so that a tap on it means "rotate". */
  #chosen = false;
  /** @type {Placement | null} Where the ship that the keyboard holds came from. */
  #liftedFrom = null;
  #dragged = false;
  /** @type {Promise<void> | null} */
  #shuffling = null;
  #news = HOW_TO;
  #line = h("p", { class: "placing-line", role: "status" });
  #ready = button([icon("check"), "Ready"], () => this.#finish(), { class: "button primary" });
  #session;
  #rules;
  #board;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#rules = session.view.rules;
    this.#fleet = tab.get(`fleet.${session.key}`) ?? [];
    this.#board = new Board(this.#rules, "Your sea", (cell, how) =>
      how === "keyboard" ? this.#liftOrDrop(cell) : this.#tap(cell),
    );
    const board = this.#board.element;
    board.addEventListener("pointerdown", (event) => this.#drag(event));
    board.addEventListener("keydown", (event) => this.#press(event), { capture: true });
    board.addEventListener("focusin", ({ target }) => {
      const byKeyboard = /** @type {Element} */ (target).matches(":focus-visible");
      if (byKeyboard && this.#news === HOW_TO) this.#tell(HOW_TO_KEYS);
    });
    this.element = h(
      "section",
      { class: "sea placing" },
      h("div", { class: "sea-head" }, h("h2", {}, "Your sea")),
      board,
      this.#line,
      h(
        "div",
        { class: "placing-buttons" },
        button([icon("shuffle"), "Shuffle"], () => this.#shuffle()),
        button([icon("rotate"), "Rotate"], () => this.#rotate()),
        this.#ready,
      ),
    );
    this.#draw();
  }

  /** Fetches the first fleet, or tries again if the server was away. */
  show() {
    if (!this.#fleet.length && this.#session.online) this.#shuffle();
  }

  /** Once Ready is pressed, the fleet that was sent is the one that shows. */
  get #sent() {
    return this.#session.pending.some((command) => command.type === "place");
  }

  #draw() {
    const problems = faults(this.#rules, this.#fleet);
    const problem = problems[this.#selected] ?? problems.find(Boolean);
    const held = this.#liftedFrom ? "lifted" : "selected";
    this.#board.show({
      ships: shipsOf(this.#rules, this.#fleet).map((ship, index) => {
        const selected = index === this.#selected;
        // Of two ships that clash, the one being moved is the one in the wrong.
        const wrong = problems[index] && (selected || !problems[this.#selected]);
        return {
          ...ship,
          look: wrong ? "illegal" : selected ? held : undefined,
        };
      }),
    });
    setText(this.#line, problem ?? this.#news);
    this.#line.classList.toggle("problem", Boolean(problem));
    this.#ready.setAttribute("aria-disabled", String(Boolean(problem)));
  }

  /** @param {string} news */
  #tell(news) {
    this.#news = news;
    this.#draw();
  }

  /**
   * @param {Fleet} fleet
   * @param {string} news
   */
  #change(fleet, news) {
    if (this.#sent) return;
    this.#fleet = fleet;
    tab.set(`fleet.${this.#session.key}`, fleet);
    this.#tell(news);
  }

  /** @param {Placement} wanted For the selected ship. */
  #move(wanted) {
    const { name, length } = this.#rules.ships[this.#selected];
    const at = keptOnGrid(this.#rules, length, wanted);
    const fleet = this.#fleet.map((other, index) => (index === this.#selected ? at : other));
    this.#change(
      fleet,
      `${name} at ${cellName(this.#rules, at.cell)}, ${at.down ? "down" : "across"}.`,
    );
    if (this.#liftedFrom) this.#board.focus(at.cell);
  }

  /**
   * The ship on a cell, and how far along it the cell is. The selected ship lies on top.
   * @param {Cell} cell
   */
  #shipAt(cell) {
    const found = this.#fleet
      .map((at, index) => {
        const cells = cellsOf({ ...at, length: this.#rules.ships[index].length });
        return { index, along: cells.findIndex((part) => sameCell(part, cell)) };
      })
      .filter(({ along }) => along >= 0);
    return found.find(({ index }) => index === this.#selected) ?? found.at(-1);
  }

  #shuffle() {
    const { view, signal } = this.#session;
    this.#shuffling ??= api
      .randomFleet(view.game, signal)
      .then(({ ships }) => {
        this.#liftedFrom = null;
        this.#change(ships, this.#fleet.length ? "The fleet is shuffled." : this.#news);
      })
      .catch((error) => this.#tell(messageOf(error)))
      .finally(() => {
        this.#shuffling = null;
      });
    return this.#shuffling;
  }

  /** @param {number} [pivot] */
  #rotate(pivot) {
    if (!this.#fleet.length) return;
    const { name, length } = this.#rules.ships[this.#selected];
    const at = turned(
      this.#rules,
      this.#fleet,
      this.#selected,
      pivot ?? Math.floor((length - 1) / 2),
    );
    if (at) this.#move(at);
    else this.#tell(`The ${name} is too long to lie the other way.`);
  }

  /** @param {Cell} cell */
  #tap(cell) {
    if (this.#dragged || !this.#fleet.length) return;
    this.#liftedFrom = null;
    const ship = this.#shipAt(cell);
    if (!ship) {
      this.#move({ cell, down: this.#fleet[this.#selected].down });
    } else if (ship.index === this.#selected && this.#chosen) {
      this.#rotate(ship.along);
    } else {
      this.#selected = ship.index;
      this.#tell(
        `${this.#rules.ships[ship.index].name}: tap its new place, or tap again to rotate.`,
      );
    }
    this.#chosen = true;
  }

  /** @param {PointerEvent} start */
  #drag(start) {
    this.#dragged = false;
    const grip = this.#board.cellAt(start);
    const ship = start.button === 0 && start.isPrimary && this.#shipAt(grip);
    if (!ship) return;
    const { cell, down } = this.#fleet[ship.index];
    const listening = new AbortController();
    const { signal } = listening;
    let over = grip;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const now = this.#board.cellAt(event);
      // A tap that trembles across a grid line is still a tap.
      const still = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < 6;
      if (event.pointerId !== start.pointerId || sameCell(now, over) || (still && !this.#dragged))
        return;
      over = now;
      this.#dragged = this.#chosen = true;
      this.#selected = ship.index;
      this.#liftedFrom = null;
      this.#move({ cell: [cell[0] + now[0] - grip[0], cell[1] + now[1] - grip[1]], down });
    };
    addEventListener("pointermove", follow, { signal });
    addEventListener("pointerup", () => listening.abort(), { signal });
    addEventListener("pointercancel", () => listening.abort(), { signal });
  }

  /** @param {Cell} cell */
  #liftOrDrop(cell) {
    const ship = this.#shipAt(cell);
    if (this.#liftedFrom) {
      this.#liftedFrom = null;
      this.#tell(`${this.#rules.ships[this.#selected].name} put down.`);
    } else if (ship) {
      this.#selected = ship.index;
      this.#liftedFrom = this.#fleet[ship.index];
      this.#tell(
        `${this.#rules.ships[ship.index].name} lifted. Arrows move it, Enter puts it down.`,
      );
    } else if (this.#fleet.length) {
      this.#move({ cell, down: this.#fleet[this.#selected].down });
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [step, origin] = [ARROWS[event.key], this.#liftedFrom];
    if (event.key.toLowerCase() === "r") {
      const ship = origin ? undefined : this.#shipAt(this.#board.cursor);
      this.#selected = ship?.index ?? this.#selected;
      this.#rotate(ship?.along);
    } else if (origin && step) {
      const { cell, down } = this.#fleet[this.#selected];
      this.#move({ cell: [cell[0] + step[0], cell[1] + step[1]], down });
    } else if (origin && event.key === "Escape") {
      this.#move(origin);
      this.#liftOrDrop(origin.cell);
    } else {
      return;
    }
    event.preventDefault();
  }

  async #finish() {
    if (!this.#fleet.length) await this.#shuffle();
    if (!this.#fleet.length || this.#sent || faults(this.#rules, this.#fleet).some(Boolean)) return;
    this.#session.send({ type: "place", ships: this.#fleet });
  }
}

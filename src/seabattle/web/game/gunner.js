// Turns clicks and typed cells into shots. A bad one is explained, and costs nothing.

import { cellName, gridSpan, onGrid, parseCell, sameCell } from "../lib/cells.js";
import { ask } from "../lib/dialog.js";
import { counted } from "../lib/words.js";
import { isYourTurn, nearSeat, opponentOf, shotsBy } from "./facts.js";

/** @import { Cell, Rules } from "../lib/protocol.js" */
/** @import { Session } from "./session.js" */

/**
 * `call` fires once the turn's shots are all called. `aim` leaves that to the Fire button.
 * @typedef {{cell: Cell, how: "call" | "aim"}} Order
 */

const DOUBLE_CLICK_MS = 400;

/**
 * The cells that a message calls, or null if it is chat. A salvo may be typed on one line.
 * @param {Rules} rules
 * @param {string} text
 */
export function calledCells(rules, text) {
  const single = parseCell(rules, text);
  if (single) return [single];
  if (rules.shots !== "salvo") return null;
  const cells = (text.match(/[^\s,;]+/g) ?? []).map((word) => parseCell(rules, word));
  return cells.length && cells.every((cell) => cell !== null) ? cells : null;
}

export class Gunner {
  /** @type {Cell[]} */
  #aimed = [];
  /** @type {Order[]} Given while the last shot or the computer's reply was still on its way. */
  #orders = [];
  #asking = false;
  #turn = 0;
  #clicked = { name: "", at: 0 };
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** The cells that the Fire button would shoot at. */
  get aimed() {
    return this.#aimed;
  }

  /** Every cell that should show a gunsight. */
  get sighted() {
    return [...this.#aimed, ...this.#flying, ...this.#orders.map((order) => order.cell)];
  }

  get #flying() {
    return this.#session.pending.flatMap((sent) => (sent.type === "fire" ? sent.cells : []));
  }

  /**
   * A click, a tap or a key on a cell.
   * @param {Cell} cell
   * @param {boolean} careful Whether the cells are too small to fire without confirming.
   */
  pick(cell, careful) {
    const { rules } = this.#session.view;
    const again = this.#aimed.some((aimed) => sameCell(aimed, cell));
    if (rules.shots === "salvo" && again) {
      this.#aimed = this.#aimed.filter((aimed) => !sameCell(aimed, cell));
      this.#session.redraw();
    } else if (rules.shots === "salvo" || (careful && !again)) {
      this.#give([{ cell, how: "aim" }]);
    } else {
      const before = this.#clicked;
      this.#clicked = { name: cellName(rules, cell), at: performance.now() };
      const doubled =
        before.name === this.#clicked.name && this.#clicked.at - before.at < DOUBLE_CLICK_MS;
      if (!doubled) this.#give([{ cell, how: "call" }]);
    }
  }

  /** @param {Cell[]} cells As typed. */
  call(cells) {
    const { view, notify } = this.#session;
    const due = isYourTurn(view) ? (view.turn?.shots ?? 0) : Infinity;
    if (cells.length > due) notify(`This turn takes ${counted(due, "shot")}, not ${cells.length}.`);
    else this.#give(cells.map((cell) => ({ cell, how: "call" })));
  }

  /** @param {Cell[]} cells */
  suggest(cells) {
    this.#aimed = cells;
    this.#session.redraw();
  }

  fire() {
    const { view, notify } = this.#session;
    if (!view.turn || !isYourTurn(view) || this.#flying.length) return;
    const missing = view.turn.shots - this.#aimed.length;
    if (missing) return notify(`Pick ${counted(missing, "more target")} first.`);
    const cells = this.#aimed;
    this.#aimed = [];
    this.#session.send({ type: "fire", turn: view.turn.number, cells });
  }

  /** Carries out the orders that can be, now that the view or the link has changed. */
  proceed() {
    const { view, online, notify } = this.#session;
    if (view.turn?.number !== this.#turn) this.#aimed = [];
    this.#turn = view.turn?.number ?? 0;
    if (view.outcome) this.#orders = [];
    while (this.#orders.length && !this.#asking) {
      const thinking = view.turn && !isYourTurn(view) && opponentOf(view)?.level;
      if (this.#flying.length || thinking) {
        if (online) break;
        // Impatient clicks on a dead link must not turn into a volley when it returns.
        this.#orders = [];
        notify("Not fired: the page is waiting for the server.");
      } else {
        this.#carryOut(/** @type {Order} */ (this.#orders.shift()));
      }
    }
  }

  /** @param {Order[]} orders */
  #give(orders) {
    this.#orders.push(...orders);
    this.#session.hurry();
    this.proceed();
    this.#session.redraw();
  }

  /** @param {Order} order */
  #carryOut(order) {
    const { view, notify } = this.#session;
    const { rules } = view;
    const name = cellName(rules, order.cell);
    const repeat = shotsBy(view, nearSeat(view)).some((shot) => sameCell(shot.cell, order.cell));
    if (!onGrid(rules, order.cell)) {
      notify(`${name} is off the grid, which runs from ${gridSpan(rules)}.`);
    } else if (!isYourTurn(view)) {
      this.#orders = [];
      notify(view.turn ? "It is not your turn." : "The battle begins when both fleets are placed.");
    } else if (!repeat) {
      this.#aim(order);
    } else if (rules.repeats === "refused") {
      notify(`You have already shot at ${name}.`);
    } else {
      this.#confirmRepeat(order, name);
    }
  }

  /**
   * @param {Order} order
   * @param {string} name
   */
  async #confirmRepeat(order, name) {
    const turn = this.#turn;
    const warning = `You have already shot at ${name}. Under these rules, a second shot is wasted.`;
    this.#asking = true;
    const sure = await ask(`Shoot at ${name} again?`, warning, "Waste the shot");
    this.#asking = false;
    if (sure && turn === this.#turn) this.#aim(order);
    this.#give([]);
  }

  /** @param {Order} order */
  #aim({ cell, how }) {
    const due = this.#session.view.turn?.shots ?? 1;
    const others = this.#aimed.filter((aimed) => !sameCell(aimed, cell));
    // One pick too many moves the last gunsight.
    this.#aimed = [...others.slice(0, due - 1), cell];
    if (how === "call" && this.#aimed.length === due) this.fire();
  }
}

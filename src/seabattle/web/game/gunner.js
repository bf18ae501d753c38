// Turns clicks and typed cells into shots. A bad one is explained, and costs nothing.

import { cellKey, cellName, gridSpan, onGrid, sameCell } from "../lib/cells.js";
import { askToConfirm } from "../lib/dialog.js";
import { parseCell, parseCells } from "../lib/notation.js";
import { counted } from "../lib/words.js";
import { isYourTurn, nearSeat, opponentOf, shotsBy } from "./view.js";

/** @import { Cell, Rules, Turn } from "../lib/protocol.js" */
/** @import { Session } from "./session.js" */

/**
 * `call` fires once the turn's shots are all called. `aim` leaves that to the Fire button.
 * @typedef {{cells: Cell[], how: "call" | "aim"}} Order
 */

const DOUBLE_CLICK_MS = 400;

/**
 * The cells that a message calls, or null if it is chat. A salvo may be typed on one line.
 * @param {Rules} rules
 * @param {string} text
 */
export function calledCells(rules, text) {
  if (rules.shots === "salvo") return parseCells(rules, text);
  const cell = parseCell(rules, text);
  return cell && [cell];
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
    return [...this.#aimed, ...this.#flying, ...this.#orders.flatMap((order) => order.cells)];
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
      this.#give({ cells: [cell], how: "aim" });
    } else {
      const before = this.#clicked;
      this.#clicked = { name: cellName(rules, cell), at: performance.now() };
      const doubled =
        before.name === this.#clicked.name && this.#clicked.at - before.at < DOUBLE_CLICK_MS;
      if (!doubled) this.#give({ cells: [cell], how: "call" });
    }
  }

  /** @param {Cell[]} cells As typed. */
  call(cells) {
    this.#give({ cells, how: "call" });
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

  /** @param {Order} order */
  #give(order) {
    this.#orders.push(order);
    this.#session.hurry();
    this.proceed();
    this.#session.redraw();
  }

  /** @param {Order} order */
  #carryOut(order) {
    const { view, notify } = this.#session;
    const { rules, turn } = view;
    const { cells } = order;
    const tried = shotsBy(view, nearSeat(view));
    const stray = cells.find((cell) => !onGrid(rules, cell));
    const repeat = cells.find((cell) => tried.some((shot) => sameCell(shot.cell, cell)));
    if (stray) {
      notify(`${cellName(rules, stray)} is off the grid, which runs from ${gridSpan(rules)}.`);
    } else if (!turn || !isYourTurn(view)) {
      this.#orders = [];
      notify(turn ? "It is not your turn." : "The battle begins when both fleets are placed.");
    } else if (cells.length > turn.shots) {
      notify(`This turn takes ${counted(turn.shots, "shot")}, not ${cells.length}.`);
    } else if (!repeat) {
      this.#aim(order, turn.shots);
    } else if (rules.repeats === "refused") {
      notify(`You have already shot at ${cellName(rules, repeat)}.`);
    } else {
      this.#confirmRepeat(order, cellName(rules, repeat), turn);
    }
  }

  /**
   * @param {Order} order
   * @param {string} name
   * @param {Turn} turn
   */
  async #confirmRepeat(order, name, turn) {
    const warning = `You have already shot at ${name}. Under these rules, a second shot is wasted.`;
    this.#asking = true;
    const sure = await askToConfirm(`Shoot at ${name} again?`, warning, "Waste the shot");
    this.#asking = false;
    if (sure && turn.number === this.#turn) this.#aim(order, turn.shots);
    this.proceed();
    this.#session.redraw();
  }

  /**
   * @param {Order} order
   * @param {number} due
   */
  #aim({ cells, how }, due) {
    const together = distinct([...this.#aimed, ...cells]);
    if (together.length <= due) this.#aimed = together;
    // One pick too many moves the last gunsight. Too many typed cells start afresh.
    else if (how === "aim") this.#aimed = [...this.#aimed.slice(0, -1), ...cells];
    else this.#aimed = distinct(cells);
    if (how === "call" && this.#aimed.length === due) this.fire();
  }
}

/** @param {Cell[]} cells */
function distinct(cells) {
  return [...new Map(cells.map((cell) => [cellKey(cell), cell])).values()];
}

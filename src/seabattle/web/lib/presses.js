// A second press never does a different thing from the first. The first often changes what lies
// under the finger or has the focus, so a press that follows it at once goes nowhere.

export const DOUBLE_MS = 500;
const HAMMERING_MS = 350; // presses this close all count as one, however many there are
const DOUBLE_PX = { mouse: 5, touch: 30 };
const CONTROLS = "a, button, input, label, select, summary, textarea, [role=gridcell]";
// Pressing these again is meant. A board judges its own double clicks.
const REPEATABLE =
  "[data-repeats], [data-repeats] *, [role=gridcell], input:not([type=checkbox]), select, textarea";

/** @type {{control: Element, at: number, x?: number, y?: number} | null} */
let first = null;
let touched = false;
let ignoredAt = -Infinity;

export function ignoreSecondPresses() {
  const early = { capture: true };
  addEventListener("pointerdown", (event) => (touched = event.pointerType !== "mouse"), early);
  addEventListener("mousedown", onMouseDown, early); // which a tap sends too
  addEventListener("keydown", onKeyDown, early);
  addEventListener("click", onClick, early);
  addEventListener("scroll", onScroll, early);
}

/** @param {Event} event */
const controlOf = ({ target }) => (target instanceof Element ? target.closest(CONTROLS) : null);

/** @param {MouseEvent} event */
function onMouseDown(event) {
  const { clientX: x, clientY: y, detail } = event;
  const reach = DOUBLE_PX[touched ? "touch" : "mouse"];
  const near = first?.x !== undefined && Math.hypot(x - first.x, y - Number(first.y)) <= reach;
  const under = near && document.elementFromPoint(Number(first?.x), Number(first?.y));
  const replaced = Boolean(under) && !first?.control.contains(under || null);
  press(event, replaced, near && (touched || detail > 1), { x, y });
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (event.key !== "Enter" && event.key !== " ") return forget();
  const control = first?.control;
  const covered = document.querySelector("dialog[open]")?.contains(control ?? null) === false;
  const replaced = covered || !control?.getClientRects().length;
  const byKey = first?.x === undefined;
  press(event, byKey && replaced, byKey);
}

/**
 * @param {Event} event
 * @param {boolean} replaced Whether the first press's control has given way to something else.
 * @param {boolean} doubled Whether this is a double press, if it is on the same control.
 * @param {{x: number, y: number}} [point]
 */
function press(event, replaced, doubled, point) {
  const control = controlOf(event);
  const soon = first !== null && event.timeStamp - first.at < DOUBLE_MS;
  const held = event instanceof KeyboardEvent && event.repeat;
  const again = control === first?.control ? doubled && !control.matches(REPEATABLE) : replaced;
  const ignored = first !== null && (soon || held) && again;
  ignoredAt = ignored ? event.timeStamp : -Infinity;
  if (first && ignored) {
    if (held || event.timeStamp - first.at < HAMMERING_MS) first.at = event.timeStamp;
    cancel(event);
  } else first = control && { control, at: event.timeStamp, ...point };
}

/** @param {MouseEvent} event */
function onClick(event) {
  // A screen reader clicks with no press before it.
  if (event.timeStamp - ignoredAt < DOUBLE_MS) cancel(event);
  else if (first && event.isTrusted) first.at = event.timeStamp;
  ignoredAt = -Infinity;
}

/** @param {Event} event A control that was scrolled away has not been replaced. */
function onScroll({ target }) {
  const control = first?.control;
  if (control?.getClientRects().length && /** @type {Node} */ (target).contains(control)) forget();
}

function forget() {
  first = null;
  ignoredAt = -Infinity;
}

/** @param {Event} event */
function cancel(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

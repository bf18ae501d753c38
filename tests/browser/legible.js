// Finds words and controls that are cut off, spill out of their boxes or lie on each other.

const SLACK_PX = 1.5;
const SHORTEST_NAME_EM = 3.5;
const SMALLEST_FIGURE_PX = 9;
const CONTROLS = "a, button, input, select, summary";

function ancestors(element) {
  return element ? [element, ...ancestors(element.parentElement)] : [];
}

function isForTheEye(element) {
  const spokenOnly = (part) => getComputedStyle(part).clipPath === "inset(50%)";
  // Effects pass, a field scrolls, and the top bar drops its own name when it is full.
  const exempt = element.closest(".board-effects, option, .brand > span");
  const shown = element.checkVisibility({ visibilityProperty: true });
  return shown && !exempt && !ancestors(element).some(spokenOnly);
}

/** Each line of text, a little less tall than its font's box, and each control. */
function* pieces(root) {
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: element } = texts.currentNode;
    if (!data.trim() || !isForTheEye(element)) continue;
    const range = document.createRange();
    range.setStart(texts.currentNode, data.search(/\S/));
    range.setEnd(texts.currentNode, data.trimEnd().length);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      const box = { left, right, top: top + height / 5, bottom: bottom - height / 5 };
      if (height) yield { element, words: data.trim(), box };
    }
  }
  for (const element of [...root.querySelectorAll(CONTROLS)].filter(isForTheEye)) {
    const words = element.ariaLabel ?? element.textContent;
    yield { element, words, box: element.getBoundingClientRect().toJSON(), control: true };
  }
}

/** Trims the piece's box to what shows, and says whether a part is out of reach. */
function isCutOff({ element, box, control }) {
  const scrolls = { x: false, y: false };
  for (const part of ancestors(control ? element.parentElement : element).slice(0, -2)) {
    const [style, frame] = [getComputedStyle(part), part.getBoundingClientRect()];
    const shortens = part.matches(".name") && frame.width >= SHORTEST_NAME_EM * fontSize(part);
    for (const [axis, start, end, overflow] of [
      ["x", "left", "right", style.overflowX],
      ["y", "top", "bottom", style.overflowY],
    ]) {
      if (overflow === "visible" && !part.matches("button, .card, .status, .talk-box")) continue;
      scrolls[axis] ||= overflow === "auto" || shortens;
      const out = box[start] < frame[start] - SLACK_PX || box[end] > frame[end] + SLACK_PX;
      if (out && !scrolls[axis]) return true;
      [box[start], box[end]] = [Math.max(box[start], frame[start]), Math.min(box[end], frame[end])];
    }
  }
  return box.left < box.right && (box.left < -SLACK_PX || box.right > document.documentElement.clientWidth + SLACK_PX);
}

function fontSize(element) {
  return Number.parseFloat(getComputedStyle(element).fontSize);
}

function collide(a, b) {
  const wide = Math.min(a.box.right, b.box.right) - Math.max(a.box.left, b.box.left);
  const tall = Math.min(a.box.bottom, b.box.bottom) - Math.max(a.box.top, b.box.top);
  if (wide <= SLACK_PX || tall <= SLACK_PX) return false;
  const holds = (outer, inner) =>
    outer.control && (outer.element.closest("label") ?? outer.element).contains(inner.element);
  // The page can be scrolled from under a sticky bar.
  const bar = ({ element }) =>
    ancestors(element).find((part) => getComputedStyle(part).position === "sticky");
  const oneText = a.element === b.element; // whose ellipsis has a box of its own
  return !oneText && !holds(a, b) && !holds(b, a) && bar(a) === bar(b);
}

globalThis.illegible = () => {
  const found = [...pieces([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body)];
  const faults = found.filter(isCutOff).map(({ words }) => `cut off: ${words}`);
  for (const [index, piece] of found.entries()) {
    const other = found.slice(0, index).find((earlier) => collide(piece, earlier));
    if (other) faults.push(`overlapping: ${other.words} / ${piece.words}`);
    if (piece.element.matches(".cell") && fontSize(piece.element) < SMALLEST_FIGURE_PX)
      faults.push("too small: a cell's figure");
  }
  return [...new Set(faults)];
};

// Try again: a lesson's positions as the shooter saw them, with an answer to each choice.

import { Board } from "../board/board.js";
import { seaPicture } from "../board/picture.js";
import { fleetList } from "../game/ui/fleet-list.js";
import { cellKey, cellName, isIsland } from "../lib/cells.js";
import { openDialog } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { anyOf, sentences, t } from "../lib/language.js";
import { closeOnBack } from "../review-screen.js";
import { asMove } from "./moves.js";
import { GRADES, gradeClass, gradeInWords, gradeSign, isSound } from "./report.js";
import { causeInWords, lessonInWords, lossInWords } from "./sentences.js";

const MOST_NAMED = 3;

/** @type {(review: Review, index: number) => Move[]} The shooter's, before that shot's turn. */
function movesBefore({ shots }, index) {
  const { seat, turn } = shots[index];
  return shots.filter((shot) => shot.seat === seat && shot.turn < turn).map(asMove);
}

/**
 * With no ship but the wrecks. The other shots of a salvo are under gunsights.
 * @param {Review} review
 * @param {number} index
 */
export function pictureBefore(review, index) {
  const own = review.shots[index];
  const salvo = review.shots.filter(
    (shot) => shot.turn === own.turn && shot !== own && !shot.backfire && !shot.weapon,
  );
  const aimed = salvo.map(({ cell }) => cell);
  return { ...seaPicture(review.rules, movesBefore(review, index)), last: [], aimed };
}

/** @type {(review: Review, lesson: Lesson) => void} */
export function openExercises(review, lesson) {
  // The first example comes last, since the lesson has just shown its answer.
  const [shown, ...others] = review.exercises.filter(({ shot }) => lesson.shots.includes(shot));
  const exercises = [...others, shown];
  const body = h("div.exercise");
  const dialog = openDialog(lessonInWords(lesson).title, body);
  dialog.classList.add("review-colours", "exercise-dialog");
  closeOnBack(dialog);

  /** @param {number} index */
  function show(index) {
    const more = index + 1 < exercises.length;
    const onward = more
      ? button([t("exercise.next"), icon("forward")], () => show(index + 1))
      : button([icon("check"), t("action.done")], () => dialog.close());
    const task = t("exercise.task", { number: index + 1, total: exercises.length });
    const { parts, board } = position(review, exercises[index], task, onward);
    fill(body, ...parts);
    board.focus();
  }

  show(0);
}

/**
 * @param {Review} review
 * @param {Exercise} exercise
 * @param {string} task
 * @param {HTMLElement} onward
 */
function position(review, { shot, lost, answer, answers }, task, onward) {
  const { rules } = review;
  const picture = pictureBefore(review, shot);
  const numberOf = (/** @type {Cell} */ [row, column]) => row * rules.columns + column;
  const answerAt = (/** @type {Cell} */ cell) => answers[answer[numberOf(cell)]];
  const board = new Board(rules, t("exercise.sea"), pick);
  const afloat = fleetList(rules, t("exercise.fleet"));
  const said = h(
    "div.exercise-answer",
    { role: "status" },
    h("p", sentences(task, picture.aimed.length && t("exercise.salvo"))),
  );
  const reveal = button([icon("hint"), t("exercise.show")], showBest);
  const tried = new Set();
  /** @type {{last: Cell[], ringed: Cell[]}} */
  const marks = { last: [], ringed: [] };

  /** @param {Cell} cell */
  function pick(cell) {
    if (isIsland(rules, cell)) return;
    const found = answerAt(cell);
    const { grade } = found;
    const cost = !isSound(grade) && lossInWords(lost[numberOf(cell)]);
    const title = t("review.step_grade", {
      deed: "shot",
      at: cellName(rules, cell),
      grade: gradeInWords(found),
    });
    fill(
      said,
      h(`p.verdict-grade.${gradeClass(grade)}`, gradeSign(grade), title),
      h("p", sentences(causeInWords(rules, found), cost)),
    );
    onward.classList.toggle("primary", isSound(grade));
    tried.add(cellKey(cell));
    marks.last = [cell];
    draw();
  }

  function showBest() {
    /** @type {Cell[]} */
    const cells = lost.map((_, index) => [
      Math.floor(index / rules.columns),
      index % rules.columns,
    ]);
    marks.ringed = cells.filter((cell) => answerAt(cell).grade === "best");
    const names = marks.ringed.slice(0, MOST_NAMED).map((cell) => cellName(rules, cell));
    fill(said, h("p", t("exercise.shown", { cells: anyOf(names) })));
    draw();
  }

  function draw() {
    /** @param {Cell} cell */
    const note = (cell) => {
      const found = answerAt(cell);
      if (!tried.has(cellKey(cell)) || !found.grade || found.reason_code === "repeat") return null;
      return { text: GRADES[found.grade], label: gradeInWords(found) };
    };
    board.show({ ...picture, ...marks, note });
  }

  afloat.show(movesBefore(review, shot).filter((move) => move.type === "shot"));
  draw();
  const sea = h("div.review-sea", board.element);
  const aside = h("div.stack", afloat.element, said, h("div.dialog-actions", reveal, onward));
  return { parts: [sea, aside], board };
}

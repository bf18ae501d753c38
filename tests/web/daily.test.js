import "./english.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import * as attempts from "../../src/seabattle/web/daily/attempt.js";
import { shareLines } from "../../src/seabattle/web/daily/share-lines.js";

const [A1, B1, C1] = [0, 1, 2].map((column) => [0, column]);

function after(cells, outcome = null) {
  const log = cells.map((cell) => ({ type: "shot", seat: 0, cell, result: "miss" }));
  return { day: "2026-12-30", view: { rules: { first_row: 1 }, log, outcome } };
}

function picking(cells, small = false) {
  const attempt = attempts.createAttempt(after([]));
  for (const cell of cells) attempts.pickCell(attempt, cell, small);
  return attempt;
}

test("quick picks wait in order, and each cell only once", () => {
  const attempt = picking([A1, B1, A1, C1]);
  attempts.receiveAnswer(attempt, after([A1]));
  assert.deepEqual(attempt.queued, [B1, C1]);
});

test("a double click is one shot, and a later click on that cell is explained", () => {
  const attempt = picking([A1]);
  attempts.receiveAnswer(attempt, after([A1]));
  attempts.pickCell(attempt, A1, false);
  assert.deepEqual([attempt.queued, attempt.notice], [[], ""]);
  attempt.now += 1000;
  attempts.pickCell(attempt, A1, false);
  assert.deepEqual([attempt.queued, attempt.notice], [[], "You have already shot at A1."]);
});

test("a small cell is aimed at first", () => {
  assert.deepEqual(picking([A1, B1], true).queued, []);
  assert.deepEqual(picking([A1, B1, B1], true).queued, [B1]);
});

test("with no connection, only the shot that was sent is kept", () => {
  const attempt = picking([A1, B1]);
  attempts.loseConnection(attempt);
  attempts.pickCell(attempt, C1, false);
  assert.deepEqual(attempt.queued, [A1]);
});

test("news does not renumber a shot that is on its way", () => {
  const attempt = picking([A1]);
  attempts.receiveNews(attempt, after([B1]));
  assert.deepEqual(attempts.shotsOf(attempt.daily), []);
});

test("nothing is fired after the last ship has sunk", () => {
  const attempt = picking([A1, B1]);
  attempts.receiveAnswer(attempt, after([A1], { winner: 0 }));
  attempts.pickCell(attempt, C1, false);
  assert.deepEqual(attempt.queued, []);
});

test("the lines to share have the totals", () => {
  assert.deepEqual(shareLines({ date: "May 1", shots: 38, par: 45, streak: 3, link: "LINK" }), [
    "⚓ Daily fleet, May 1",
    "🟩🟩🟩🟩💥 Shots 38",
    "🟦🟦🟦🟦🟦⛳ Par 45",
    "🔥 3 days",
    "LINK",
  ]);
});

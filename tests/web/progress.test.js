import assert from "node:assert/strict";
import { test } from "node:test";
import { runningAverage, spreadOut } from "../../src/seabattle/web/progress/figures.js";

test("the running average weighs the last five games by their shots", () => {
  const games = [{ shots: 10, lost: 10 }, ...Array(5).fill({ shots: 40, lost: 0 })];
  const averages = runningAverage(games);
  assert.deepEqual([averages[0], averages[1], averages[5]], [100, 20, 0]);
});

test("labels move apart only as far as they must, and stay on the plot", () => {
  assert.deepEqual(spreadOut([0, 0, 0.5, 1, 1], 0.125), [0, 0.125, 0.5, 0.875, 1]);
});

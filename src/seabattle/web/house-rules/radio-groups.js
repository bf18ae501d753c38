// The rule keys that are a choice among a few values, each in plain words and most with a picture.

import { Board } from "../board/board.js";
import { h } from "../lib/dom.js";
import { number, t } from "../lib/language.js";
import { levelName } from "../lib/names.js";
import { placedShip } from "../lib/ships.js";

/** @import { Mark, Picture, ShipPicture } from "../board/board.js" */
/** @import { Draft } from "./draft.js" */
/** @typedef {[value: unknown, title: string, detail?: string, picture?: Picture]} Option */
/**
 * @typedef {{key: keyof Draft, question: string, options: Option[]}} Choice The first option
 *   stands for a key that is absent.
 */

const SMALL_GRID = { rows: 3, columns: 3, first_row: 1 };

/** @type {(row: number, column: number, length: number, down?: boolean) => ShipPicture} */
const ship = (row, column, length, down = false) =>
  placedShip("", length, { cell: [row, column], down });

/** @type {(kind: Mark["kind"], ...cells: Cell[]) => Mark[]} */
const marks = (kind, ...cells) => cells.map((cell) => ({ kind, cell }));

/** @type {(...cells: Cell[]) => Picture} */
const aimedAt = (...aimed) => ({ aimed });

/** @type {() => Choice[]} */
export const placingChoices = () => [
  {
    key: "touching",
    question: t("editor.touching"),
    options: [
      [
        true,
        t("editor.touching.true"),
        t("rule.touching.true"),
        { ships: [ship(0, 0, 3), ship(1, 1, 2)] },
      ],
      [
        "corners",
        t("editor.touching.corners"),
        t("editor.touching.corners.detail"),
        { ships: [ship(0, 0, 2), ship(1, 2, 2, true)] },
      ],
      [
        false,
        t("editor.touching.false"),
        t("editor.touching.false.detail"),
        { ships: [ship(0, 0, 3), ship(2, 1, 2)], marks: marks("clear", [1, 0], [1, 1], [1, 2]) },
      ],
    ],
  },
  {
    key: "placement",
    question: t("editor.placement"),
    options: [
      [
        "chosen",
        t("editor.placement.chosen"),
        t("editor.placement.chosen.detail"),
        { ships: [{ ...ship(1, 0, 3), look: "selected" }] },
      ],
      [
        "random",
        t("editor.placement.random"),
        t("editor.placement.random.detail"),
        { ships: [ship(1, 0, 2, true), ship(0, 1, 2), ship(2, 2, 1)] },
      ],
    ],
  },
];

/** @type {(fixed: number) => Choice} */
export const shotsChoice = (fixed) => ({
  key: "shots",
  question: t("editor.shots"),
  options: [
    ["one", t("editor.shots.one"), t("editor.shots.one.detail"), aimedAt([1, 1])],
    [
      "until-miss",
      t("editor.shots.until_miss"),
      t("rule.shots.until-miss"),
      { ...aimedAt([1, 2]), marks: marks("hit", [1, 0], [1, 1]) },
    ],
    [
      "salvo",
      t("editor.shots.salvo"),
      t("editor.shots.salvo.detail"),
      aimedAt([0, 0], [1, 2], [2, 1]),
    ],
    [
      fixed,
      t("editor.shots.fixed"),
      t("editor.shots.fixed.detail"),
      aimedAt([1, 0], [1, 1], [1, 2]),
    ],
  ],
});

/** @type {() => Choice[]} */
export const answerChoices = () => [
  {
    key: "announce",
    question: t("editor.announce"),
    options: [
      [
        "sunk",
        t("editor.announce.sunk"),
        t("editor.announce.sunk.detail"),
        {
          ships: [{ ...ship(1, 0, 3), look: "sunk" }],
          marks: marks("hit", [1, 0], [1, 1], [1, 2]),
        },
      ],
      [
        "hit",
        t("editor.announce.hit"),
        t("editor.announce.hit.detail"),
        { ships: [ship(1, 0, 3)], marks: marks("hit", [1, 1]) },
      ],
      [
        "never",
        t("editor.announce.never"),
        t("editor.announce.never.detail"),
        { marks: marks("hit", [1, 0], [1, 1], [1, 2]) },
      ],
    ],
  },
  {
    key: "clues",
    question: t("editor.clues"),
    options: [
      [
        false,
        t("editor.clues.false"),
        t("editor.clues.false.detail"),
        { marks: marks("miss", [1, 1]) },
      ],
      [
        true,
        t("editor.clues.true"),
        t("editor.clues.true.detail"),
        { ships: [ship(0, 0, 1), ship(2, 2, 1)], marks: [{ kind: "miss", cell: [2, 0], clue: 2 }] },
      ],
    ],
  },
  {
    key: "repeats",
    question: t("editor.repeats"),
    options: [
      [
        "refused",
        t("editor.repeats.refused"),
        t("editor.repeats.refused.detail"),
        { ...aimedAt([1, 2]), marks: marks("miss", [1, 1]) },
      ],
      [
        "wasted",
        t("editor.repeats.wasted"),
        t("editor.repeats.wasted.detail"),
        { marks: marks("miss", [1, 1]), last: [[1, 1]] },
      ],
    ],
  },
];

/** @type {() => Choice[]} */
export const labelChoices = () => [
  {
    key: "lettered",
    question: t("editor.lettered"),
    options: [
      ["columns", t("editor.columns")],
      ["rows", t("editor.rows")],
    ],
  },
  {
    key: "first_row",
    question: t("editor.first_row"),
    options: [
      [1, number(1)],
      [0, number(0)],
    ],
  },
];

/**
 * @param {ServerInfo["levels"]} levels
 * @returns {Choice}
 */
export function levelChoice(levels) {
  return {
    key: "level",
    question: t("editor.level"),
    options: levels.map(({ name }) => [name, levelName(name)]),
  };
}

/**
 * A group of radio buttons that edits `draft` in place.
 * @param {Choice} choice
 * @param {Draft} draft
 * @param {() => void} onChange
 */
export function radioGroup({ key, question, options }, draft, onChange) {
  const labels = options.map(([value, title, detail, picture]) =>
    h(
      "label.choice",
      h("input", {
        type: "radio",
        name: `hr-${key}`,
        checked: (draft[key] ?? options[0][0]) === value,
        onchange: () => {
          Object.assign(draft, { [key]: value });
          onChange();
        },
      }),
      h(
        "span.choice-face",
        picture && illustration(picture),
        h("span", h("strong", title), " ", detail && h("small", detail)),
      ),
    ),
  );
  const look = options[0][3] ? "hr-cards" : "hr-segments";
  return h(
    `fieldset.hr-choice.hr-${key}`,
    h("legend", question),
    h("div", { class: look }, ...labels),
  );
}

/** @param {Picture} picture */
function illustration(picture) {
  const board = new Board(SMALL_GRID, "");
  board.show(picture);
  return h("span.hr-pond", { inert: true, "aria-hidden": "true" }, board.element);
}

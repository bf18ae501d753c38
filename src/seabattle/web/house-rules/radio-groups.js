// The rule keys that are a choice among a few values, each in plain words and most with a picture.

import { Board } from "../board/board.js";
import { h } from "../lib/dom.js";
import { placedShip } from "../lib/ships.js";
import { capitalised } from "../lib/words.js";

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

/** @type {Choice[]} */
export const PLACING = [
  {
    key: "touching",
    question: "May ships touch?",
    options: [
      [true, "Side by side", "Ships may touch.", { ships: [ship(0, 0, 3), ship(1, 1, 2)] }],
      [
        "corners",
        "At corners",
        "But never along a side.",
        { ships: [ship(0, 0, 2), ship(1, 2, 2, true)] },
      ],
      [
        false,
        "Keep apart",
        "Not even at a corner.",
        { ships: [ship(0, 0, 3), ship(2, 1, 2)], marks: marks("clear", [1, 0], [1, 1], [1, 2]) },
      ],
    ],
  },
  {
    key: "placement",
    question: "Who places the ships?",
    options: [
      [
        "chosen",
        "The players",
        "Each hides their own fleet.",
        { ships: [{ ...ship(1, 0, 3), look: "selected" }] },
      ],
      [
        "random",
        "Chance",
        "Both fleets are dealt at random.",
        { ships: [ship(1, 0, 2, true), ship(0, 1, 2), ship(2, 2, 1)] },
      ],
    ],
  },
];

/** @type {(fixed: number) => Choice} */
export const shotsChoice = (fixed) => ({
  key: "shots",
  question: "How long is a turn?",
  options: [
    ["one", "One shot", "Hit or miss, the turn passes.", aimedAt([1, 1])],
    [
      "until-miss",
      "Until a miss",
      "A hit earns another shot.",
      { ...aimedAt([1, 2]), marks: marks("hit", [1, 0], [1, 1]) },
    ],
    ["salvo", "A salvo", "A shot for each of your ships afloat.", aimedAt([0, 0], [1, 2], [2, 1])],
    [fixed, "A fixed number", "As many shots in every turn.", aimedAt([1, 0], [1, 1], [1, 2])],
  ],
});

/** @type {Choice[]} */
export const ANSWERS = [
  {
    key: "announce",
    question: "When is a ship named?",
    options: [
      [
        "sunk",
        "When it sinks",
        "Until then, a hit is only a hit.",
        {
          ships: [{ ...ship(1, 0, 3), look: "sunk" }],
          marks: marks("hit", [1, 0], [1, 1], [1, 2]),
        },
      ],
      [
        "hit",
        "At every hit",
        "“Hit: Cruiser”, as in the boxed game.",
        { ships: [ship(1, 0, 3)], marks: marks("hit", [1, 1]) },
      ],
      [
        "never",
        "Never",
        "Even a sinking is only a hit.",
        { marks: marks("hit", [1, 0], [1, 1], [1, 2]) },
      ],
    ],
  },
  {
    key: "clues",
    question: "What does a miss tell?",
    options: [
      [false, "Only a splash", "No ship lies in that cell.", { marks: marks("miss", [1, 1]) }],
      [
        true,
        "A clue",
        "How many ships lie in its row or column.",
        { ships: [ship(0, 0, 1), ship(2, 2, 1)], marks: [{ kind: "miss", cell: [2, 0], clue: 2 }] },
      ],
    ],
  },
  {
    key: "repeats",
    question: "And a second shot at one cell?",
    options: [
      [
        "refused",
        "Aim again",
        "The shot doesn't count.",
        { ...aimedAt([1, 2]), marks: marks("miss", [1, 1]) },
      ],
      [
        "wasted",
        "Wasted",
        "The shot is spent for nothing.",
        { marks: marks("miss", [1, 1]), last: [[1, 1]] },
      ],
    ],
  },
];

/** @type {Choice[]} */
export const LABELS = [
  {
    key: "lettered",
    question: "What has letters?",
    options: [
      ["columns", "Columns"],
      ["rows", "Rows"],
    ],
  },
  {
    key: "first_row",
    question: "The first number",
    options: [
      [1, "1"],
      [0, "0"],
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
    question: "The computer's level in a terminal",
    options: levels.map(({ name }) => [name, capitalised(name)]),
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

// A ship's shape, and the ways in which it can lie. An outline is a list of cells in reading order,
// counted from the top left corner of the box round them.

/** @typedef {{turns: number, mirrored: boolean}} Pose Mirrored top to bottom, then turned right. */

/** @type {Pose[]} */
const POSES = [false, true].flatMap((mirrored) =>
  [0, 1, 2, 3].map((turns) => ({ turns, mirrored })),
);

/** @type {(cells: Cell[]) => Cell[]} */
export const inReadingOrder = (cells) => [...cells].sort((a, b) => a[0] - b[0] || a[1] - b[1]);

/** @type {(cells: Cell[]) => {top: number, left: number, rows: number, columns: number}} */
export function boxOf(cells) {
  const [rows, columns] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
  const [top, left] = [Math.min(...rows), Math.min(...columns)];
  return { top, left, rows: Math.max(...rows) - top + 1, columns: Math.max(...columns) - left + 1 };
}

/** @type {(cells: Cell[]) => Cell[]} */
export function outlineOf(cells) {
  const { top, left } = boxOf(cells);
  return inReadingOrder(cells.map(([row, column]) => [row - top, column - left]));
}

/** @type {(ship: {length: number, shape?: string[]}) => Cell[]} As the rules draw it. */
export const drawnOutline = ({ length, shape = ["X".repeat(length)] }) =>
  outlineOf(
    shape.flatMap((marks, row) =>
      [...marks].flatMap((mark, column) => (mark === "X" ? [[row, column]] : [])),
    ),
  );

/** @type {(cells: Cell[]) => boolean} */
export function isStraight(cells) {
  const { rows, columns } = boxOf(cells);
  return rows === 1 || columns === 1;
}

/** @type {(cells: Cell[], pose: Pose) => Cell[]} About the cell [0, 0], and in the same order. */
export const posed = (cells, { turns, mirrored }) =>
  cells.map(([row, column]) => {
    if (mirrored) row = 0 - row;
    for (let turn = 0; turn < turns; turn++) [row, column] = [column, 0 - row];
    return [row, column];
  });

/** @type {(a: Cell[], b: Cell[]) => boolean} Whether one is the other, moved but not turned. */
export const sameOutline = (a, b) => String(outlineOf(a)) === String(outlineOf(b));

/** @type {(outline: Cell[], cells: Cell[]) => Pose | undefined} The first that gives `cells`. */
export const poseOf = (outline, cells) =>
  POSES.find((pose) => sameOutline(posed(outline, pose), cells));

/** @type {(ship: Ship, cells: Cell[]) => boolean} Whether `ship` can cover just these cells. */
export const hasShape = (ship, cells) => Boolean(poseOf(drawnOutline(ship), cells));

/** @type {(cells: Cell[]) => boolean} Whether it has a mirror image that no turn gives. */
export const hasMirrorImage = (cells) =>
  Boolean(poseOf(cells, posed(cells, { turns: 0, mirrored: true }))?.mirrored);

/**
 * One outline that stands for a shape however it lies, and the pose that takes it to `cells`.
 * It is never taller than it is wide.
 * @type {(cells: Cell[]) => {outline: Cell[], pose: Pose}}
 */
export function standardForm(cells) {
  const outline = POSES.map((pose) => outlineOf(posed(cells, pose)))
    .filter((one) => boxOf(one).rows <= boxOf(one).columns)
    .reduce((best, one) => (String(one) > String(best) ? one : best));
  return { outline, pose: /** @type {Pose} */ (poseOf(outline, cells)) };
}

// A Seabattle bot: it fires beside its hits, and otherwise at random.
// Try it:  seabattle arena examples/bot.js random

// Math.random can't be seeded, and then --seed would not repeat a match.
let seed = Number(process.env.SEABATTLE_SEED ?? Date.now()) >>> 0;

function randomBelow(limit) {
  seed = (seed * 1664525 + 1013904223) % 2 ** 32;
  return Math.floor((seed / 2 ** 32) * limit);
}

function shuffled(items) {
  const result = [];
  for (const item of items) result.splice(randomBelow(result.length + 1), 0, item);
  return result;
}

// A cell is [row, column]. Two arrays are never ===, so compare them with these.
const has = (cells, [row, column]) => cells.some(([r, c]) => r === row && c === column);
const beside = ([r, c], [row, column]) => Math.abs(r - row) + Math.abs(c - column) <= 1;
const near = ([r, c], [row, column]) => Math.abs(r - row) <= 1 && Math.abs(c - column) <= 1;

function water(rules) {
  const cells = [];
  for (let row = 0; row < rules.rows; row++) {
    for (let column = 0; column < rules.columns; column++) cells.push([row, column]);
  }
  return cells.filter((cell) => !has(rules.islands ?? [], cell));
}

// The ship's cells, turned and mirrored at random, with the first of them at [row, column].
function shipAt(ship, [row, column]) {
  const shape = ship.shape ?? ["X".repeat(ship.length)];
  let cells = shape.flatMap((line, r) => [...line].flatMap((x, c) => (x === "X" ? [[r, c]] : [])));
  if (randomBelow(2)) cells = cells.map(([r, c]) => [c, r]);
  if (randomBelow(2)) cells = cells.map(([r, c]) => [-r, c]);
  if (randomBelow(2)) cells = cells.map(([r, c]) => [r, -c]);
  const [top, left] = cells[0];
  return cells.map(([r, c]) => [row + r - top, column + c - left]);
}

function place(rules) {
  const tooClose = { true: () => false, corners: beside, false: near }[rules.touching];
  let fleet = [];
  let free = water(rules);
  while (fleet.length < rules.ships.length) {
    const cells = shipAt(rules.ships[fleet.length], free[randomBelow(free.length)] ?? [0, 0]);
    if (cells.every((cell) => has(free, cell))) {
      fleet.push(cells);
      free = free.filter((cell) => !has(cells, cell) && !cells.some((own) => tooClose(own, cell)));
    } else if (randomBelow(1000) === 0) {
      [fleet, free] = [[], water(rules)]; // perhaps no room is left, so start again
    }
  }
  const empty = water(rules).filter((cell) => !has(fleet.flat(), cell));
  const mines = shuffled(empty).slice(0, rules.mines ?? 0);
  return { type: "place", ships: fleet.map((cells) => ({ cells })), mines };
}

function fire(view) {
  const mine = view.log.filter((entry) => entry.type === "shot" && entry.seat === view.you);
  const tried = mine.map((shot) => shot.cell);
  const hits = mine.filter((shot) => shot.result === "hit").map((shot) => shot.cell);
  const score = (cell) => (hits.some((hit) => beside(hit, cell)) ? 1 : 0);
  const cells = shuffled(water(view.rules).filter((cell) => !has(tried, cell)));
  cells.sort((a, b) => score(b) - score(a));
  return { type: "fire", turn: view.turn.number, cells: cells.slice(0, view.turn.shots) };
}

// Input comes in pieces, which may end in the middle of a line.
let unfinished = "";
process.stdin.setEncoding("utf8").on("data", (piece) => {
  const lines = (unfinished + piece).split("\n");
  unfinished = lines.pop();
  for (const line of lines) {
    const view = JSON.parse(line);
    if (view.type === "view" && view.phase !== "over") {
      console.log(JSON.stringify(view.turn ? fire(view) : place(view.rules)));
    }
  }
});

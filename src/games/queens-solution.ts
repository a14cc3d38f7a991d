import { abridge, type Exact, type Move, move, nameOf, opponent, type Player, type Verdict } from "whowins";

/** The largest coordinate that the rules allow. */
const EDGE = 2000;

type Square = readonly [x: number, y: number];
type Queens = readonly Square[];

function* movesFrom([x, y]: Square): Generator<Square> {
  for (let k = 1; k <= x; k++) yield [x - k, y];
  for (let k = 1; k <= y; k++) yield [x, y - k];
  for (let k = 1; k <= Math.min(x, y); k++) yield [x - k, y - k];
}

const isCorner = ([x, y]: Square): boolean => x === 0 && y === 0;
const seesCorner = ([x, y]: Square): boolean => x === 0 || y === 0 || x === y;
const same = (a: Square, b: Square): boolean => a[0] === b[0] && a[1] === b[1];
const show = ([x, y]: Square): string => `(${x},${y})`;

/** Grundy values of the squares with `near` as the most for their smaller coordinate, and `far` for the larger. */
let table = { near: 0, far: 0, values: new Uint16Array(0) };

/**
 * The Grundy values of one queen that may not enter a square that sees the corner. The board is symmetric, so row c
 * and column c share one bitset of the values met on them, and only x > y is worked out.
 */
function buildTable(near: number, far: number): typeof table {
  const words = ((far + 2 * near) >> 5) + 1;
  const lines = new Int32Array((far + 1) * words);
  const diagonals = new Int32Array((far + 1) * words);
  const values = new Uint16Array((near + 1) * (far + 1));
  for (let y = 1; y <= near; y++) {
    let firstOpenWord = 0;
    for (let x = y + 1; x <= far; x++) {
      const row = y * words;
      const column = x * words;
      const diagonal = (x - y) * words;
      while (lines[row + firstOpenWord] === -1) firstOpenWord++;
      let word = firstOpenWord - 1;
      let free = 0;
      while (free === 0) free = ~(lines[row + ++word] | lines[column + word] | diagonals[diagonal + word]);
      const mex = free & -free;
      lines[row + word] |= mex;
      lines[column + word] |= mex;
      diagonals[diagonal + word] |= mex;
      values[y * (far + 1) + x] = 32 * word + 31 - Math.clz32(mex);
    }
  }
  return { near, far, values };
}

function growTable(queens: Queens): void {
  let { near, far } = table;
  for (const [x, y] of queens) {
    near = Math.max(near, Math.min(x, y));
    far = Math.max(far, x, y);
  }
  // Doubling keeps a run of ever larger cases from building the table many times.
  const grown = (need: number, had: number): number => (need > had ? Math.max(need, Math.min(2 * had, EDGE)) : had);
  if (near > table.near || far > table.far) table = buildTable(grown(near, table.near), grown(far, table.far));
}

function grundy([x, y]: Square): number {
  return table.values[Math.min(x, y) * (table.far + 1) + Math.max(x, y)];
}

/** The XOR of the queens that do not see the corner. The values of all their options are then in the table too. */
function nimSum(queens: Queens): number {
  growTable(queens);
  return queens.reduce((sum, square) => (seesCorner(square) ? sum : sum ^ grundy(square)), 0);
}

function moveQueen(queens: Queens, index: number, to: Square): Move<Queens> {
  return move<Queens>(queens.with(index, to), { label: `queen ${show(queens[index])} to ${show(to)}` });
}

function* winningMoves(queens: Queens): Generator<Move<Queens>> {
  const distinct = [...queens.keys()].filter((index) => index === 0 || !same(queens[index], queens[index - 1]));
  const ready = distinct.filter((index) => seesCorner(queens[index]));
  for (const index of ready) yield moveQueen(queens, index, [0, 0]);
  // Any slower win must leave no queen that sees the corner, so there can be only one, and it must be the one to move.
  if (queens.filter(seesCorner).length > 1) return;
  const sum = nimSum(queens);
  for (const index of ready.length > 0 ? ready : distinct) {
    const wanted = ready.length > 0 ? sum : sum ^ grundy(queens[index]);
    for (const to of movesFrom(queens[index])) {
      if (!seesCorner(to) && grundy(to) === wanted) yield moveQueen(queens, index, to);
    }
  }
}

/** A step that does not lose at once. Queens on (1,2) and (2,1) have none. */
function resist(queens: Queens): Move<Queens> | undefined {
  for (const [index, square] of queens.entries()) {
    for (const to of movesFrom(square)) if (!seesCorner(to)) return moveQueen(queens, index, to);
  }
  return queens.length > 0 ? moveQueen(queens, 0, [queens[0][0] - 1, queens[0][1]]) : undefined;
}

/** A queen only moves towards the start of the sorted order, so the first square that differs is where it lands. */
function reach(queens: Queens, next: Queens): Move<Queens> | undefined {
  if (next.length !== queens.length) return undefined;
  const first = queens.findIndex((square, index) => !same(square, next[index]));
  const last = queens.findLastIndex((square, index) => !same(square, next[index]));
  if (first < 0 || !queens.slice(first, last).every((square, at) => same(square, next[first + at + 1])))
    return undefined;
  return [...movesFrom(queens[last])].some((to) => same(to, next[first]))
    ? moveQueen(queens, last, next[first])
    : undefined;
}

function explain(queens: Queens, sum: number, player: Player): string {
  const values =
    queens.length === 1
      ? `the queen on ${show(queens[0])} has Grundy value ${sum}`
      : `the Grundy values are ${abridge(queens, ", ", (square) => `${show(square)} = ${grundy(square)}`, 8)}.\n` +
        `Their XOR is ${abridge(queens, " ^ ", (square) => String(grundy(square)))} = ${sum}`;
  const result =
    sum === 0
      ? `so every move of ${nameOf(player)}'s can be answered`
      : `not 0, so ${nameOf(player)} can move to make it 0`;
  return (
    "Whoever puts a queen on x = 0, y = 0 or x = y loses on the next move.\n" +
    `With those squares barred, ${values}, ${result}.`
  );
}

/** A queen that sees the corner wins at once. Without one, the Sprague-Grundy theorem holds for the barred game. */
export function solution(position: Exact<Queens>, player: Player): Verdict<Queens> {
  // The coordinates are bounded, so none is a bigint.
  const queens = position as Queens;
  if (queens.some(isCorner)) return { winner: opponent(player), reason: "A queen is on (0,0).", moves: () => [] };
  const play = {
    moves: () => winningMoves(queens),
    reach: (next: Exact<Queens>) => reach(queens, next as Queens),
  };
  const ready = queens.find(seesCorner);
  if (ready) {
    const line = ready[0] === ready[1] ? "x = y" : ready[0] === 0 ? "x = 0" : "y = 0";
    const reason = `The queen on ${show(ready)} has ${line}, so ${nameOf(player)} moves it to (0,0) at once.`;
    return { winner: player, reason, ...play };
  }
  const sum = nimSum(queens);
  return {
    winner: sum === 0 ? opponent(player) : player,
    grundy: sum,
    reason: () => explain(queens, sum, player),
    resist: () => resist(queens),
    ...play,
  };
}

import { describe, expect, test } from "vitest";
import { grid, impartial, int, list, multiset, text, tuple } from "whowins";
import { extentOf } from "../../src/explore/extent.js";
import { Mender } from "../../src/explore/mender.js";
import { Sampler } from "../../src/explore/sampler.js";
import { drawPosition } from "../../src/rules/draw.js";
import { firstCycle, neighbours } from "../../src/rules/graphs.js";
import { inBounds, normalize } from "../../src/rules/positions.js";
import { Random } from "../../src/rules/random.js";

const count = int({ min: 1, max: 1000 });
const numbers = list(count);
const edges = list(tuple({ u: count, v: count }));
const isDistinct = (items) => new Set(items.map(String)).size === items.length;
const sum = (items) => items.reduce((total, item) => total + item, 0);
const times = (cells, letter) => [...cells].filter((cell) => cell === letter).length;
const isTree = (n, pairs, first = 1) =>
  pairs.length === n - 1 && pairs.every(([u, v]) => Math.max(u, v) < first + n) && firstCycle(pairs, false) < 0;

const PROMISES = {
  "a tree with its size and a vertex": [
    tuple({ n: count, root: count, edges }),
    ([n, root, pairs]) => root <= n && isTree(n, pairs),
  ],
  "a weighted tree from 0, with a value for each vertex": [
    tuple({ a: numbers, edges: list(tuple({ u: int(), v: int(), weight: count })) }),
    ([a, pairs]) => isTree(a.length, pairs, 0),
  ],
  parents: [numbers, (a) => a.every((parent, at) => parent < at + 2)],
  "parents, with -1 for the root": [
    list(int({ min: -1 })),
    (a) => a.every((parent, at) => (at === 0 ? parent === -1 : parent >= 0 && parent < at)),
  ],
  "parents in tuples, beside two lists": [
    tuple({ k: count, a: numbers, b: numbers, up: list(tuple({ parent: count, length: int() }), { minLength: 0 }) }),
    ([, a, b, up]) => a.length === b.length && up.length === a.length - 1 && up.every(([p], at) => p < at + 2),
  ],
  "an acyclic graph with two tokens": [
    tuple({ n: count, a: count, b: count, edges }),
    ([n, a, b, pairs]) => Math.max(a, b, ...pairs.flat()) <= n && isDistinct(pairs) && firstCycle(pairs, true) < 0,
  ],
  "a simple graph, lower ends first": [
    tuple({ n: count, edges }),
    ([n, pairs]) => pairs.every(([u, v]) => u < v && v <= n) && isDistinct(pairs),
  ],
  "a cell of a board, and two equally long texts": [
    tuple({ h: count, w: count, r: count, c: count, s: text("LR"), t: text("LR") }),
    ([h, w, r, c, s, t]) => r <= h && c <= w && s.length === t.length,
  ],
  "a rectangle with a stamp": [
    tuple({ h: count, w: count, a: list(numbers) }),
    ([h, w, a]) => a.every((row) => row.length === a[0].length) && h <= a.length && w <= a[0].length,
  ],
  "a square": [list(numbers), (a) => a.every((row) => row.length === a.length)],
  "an even count of items below a field": [
    tuple({ m: count, a: multiset(int()) }),
    ([m, a]) => a.length % 2 === 0 && a.every((item) => item < m),
  ],
  "an even length and an odd sum": [numbers, (a) => a.length % 2 === 0 && sum(a) % 2 === 1],
  "an increasing list with its length": [
    tuple({ n: count, a: numbers }),
    ([n, a]) => n === a.length && a.every((item, at) => at === 0 || a[at - 1] < item),
  ],
  "a permutation": [numbers, (a) => isDistinct(a) && Math.max(...a) === a.length],
  "one start and one target": [grid(".#ST"), (rows) => [..."ST"].every((cell) => times(rows.join(""), cell) === 1)],
  "equal counts": [text("abc"), (s) => times(s, "a") === times(s, "c")],
  "balanced brackets": [
    text("()"),
    (s) => 2 * times(s, "(") === s.length && [...s].every((_, at) => 2 * times(s.slice(0, at), "(") >= at),
  ],
  "a fixed first cell": [grid("0123456789"), (rows) => rows[0][0] === "0"],
  "no zero digit": [list(count), (a) => !a.join().includes("0")],
};

function mended(shape, valid, seed, draws = 100) {
  const random = new Random(seed);
  const mender = new Mender(shape, valid, random);
  return Array.from({ length: draws }, () => mender.mend(drawPosition(shape, { random, to: 1000, length: 30 })));
}

describe.each(Object.entries(PROMISES))("%s", (_, [shape, valid]) => {
  test.each([1, 2, 3])("most drawn positions are mended, and stay long and different (seed %i)", (seed) => {
    const positions = mended(shape, valid, seed).filter((position) => position !== undefined);
    for (const position of positions) {
      expect(inBounds(shape, position) && valid(position)).toBe(true);
      expect(position).toEqual(normalize(shape, position));
    }
    const long = positions.filter((position) => extentOf(shape, position).length >= 10);
    expect(positions.length).toBeGreaterThan(80);
    expect(new Set(long.map(String)).size).toBeGreaterThan(45);
  });
});

test("an admitted position is only normalised", () => {
  expect(new Mender(multiset(int()), () => true, new Random(1)).mend([3, 1, 2])).toEqual([1, 2, 3]);
});

test("a seed fixes the positions", () => {
  const [shape, valid] = PROMISES["an acyclic graph with two tokens"];
  expect(mended(shape, valid, 7)).toEqual(mended(shape, valid, 7));
});

test("no more is promised than `valid` asks", () => {
  const lists = mended(list(int({ min: 1, max: 60 }), { minLength: 20 }), isDistinct, 1);
  expect(lists.filter((a) => Math.max(...a) > a.length && a[0] > a[1]).length).toBeGreaterThan(30);
});

test.each([
  ["a recipe works", (a) => a.every((parent, at) => parent < at + 2)],
  ["nothing works", () => false],
])("`valid` is asked about twice a position where %s", (_, valid) => {
  let calls = 0;
  mended(numbers, (a) => ++calls > 0 && valid(a), 1, 5000);
  expect(calls).toBeLessThan(2.5 * 5000);
});

test("the sampler meets large paths, stars and other trees", () => {
  const position = tuple({ n: count, edges });
  const game = impartial({ position, valid: ([n, pairs]) => isTree(n, pairs), moves: () => [] });
  const sampler = new Sampler(game, new Random(1));
  const trees = Array.from({ length: 400 }, () => sampler.position({ to: 4, length: 20 })).filter(([n]) => n >= 10);
  const kinds = trees.map(([n, pairs]) => {
    const degree = Math.max(...neighbours(n, pairs).map((next) => next.length));
    return degree === 2 ? "path" : degree === n - 1 ? "star" : "other";
  });
  expect(trees.length).toBeGreaterThan(150);
  expect(new Set(kinds)).toEqual(new Set(["path", "star", "other"]));
});

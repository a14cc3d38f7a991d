import { describe, expect, test } from "vitest";
import { grid, impartial, int, list, multiset, text, tuple } from "whowins";
import { restricted } from "../../src/explore/extent.js";
import { mapNumbers, numbersIn } from "../../src/explore/numbers.js";
import { Sampler } from "../../src/explore/sampler.js";
import { extreme, large, largest, scaled } from "../../src/explore/styles.js";
import { drawPosition, uniform } from "../../src/rules/draw.js";
import { inBounds, normalize } from "../../src/rules/positions.js";
import { Random } from "../../src/rules/random.js";

const SHAPES = {
  int: int({ min: -20, max: 70 }),
  far: int({ min: 2 ** 53 - 5 }),
  tuple: tuple({ x: int({ min: 1 }), a: list(int({ max: 2 }), { minLength: 0 }), s: text("ab") }),
  list: list(int({ min: 1 }), { minLength: 2, maxLength: 4 }),
  pairs: multiset(tuple({ x: int(), y: int({ max: 1 }) })),
  lists: list(multiset(int())),
  text: text("abc"),
  grid: grid(".#"),
};

const samplerOf = (position, valid) => new Sampler(impartial({ position, valid, moves: () => [] }), new Random(1));
const drawn = (sampler, extent) => Array.from({ length: 600 }, () => sampler.position(extent));

describe.each(Object.entries(SHAPES))("%s", (_, shape) => {
  test("drawn and nearby positions are in bounds, normalised, and below 2^53", () => {
    const sampler = samplerOf(shape);
    const first = drawn(sampler, { to: 50, length: 5 });
    const near = first.map((position) => sampler.near(position));
    for (const position of [...first, ...near]) {
      expect(inBounds(shape, position) && numbersIn(position).every(Number.isSafeInteger)).toBe(true);
      expect(position).toEqual(normalize(shape, position));
    }
    expect(near.filter((position, at) => `${position}` !== `${first[at]}`).length).toBeGreaterThan(400);
  });

  test("the styles of tests keep to their space, past 2^53 too", () => {
    const space = { random: new Random(2), to: 10n ** 18n, length: 5 };
    for (const style of [uniform, scaled, large, largest, extreme]) {
      for (let count = 0; count < 50; count++) {
        const position = drawPosition(restricted(shape, space), space, style);
        expect(
          inBounds(restricted(shape, space), position) && numbersIn(position).every((number) => number <= space.to),
        ).toBe(true);
      }
    }
  });
});

test.each([
  ["all equal", (a) => a.every((v) => v === a[0])],
  ["increasing", (a) => a.every((v, at) => at === 0 || a[at - 1] < v)],
  ["descending", (a) => a[0] > a[1] && a.every((v, at) => at === 0 || a[at - 1] >= v)],
  ["a palindrome", (a) => a[0] !== a[1] && `${a}` === `${a.toReversed()}`],
  ["a permutation", (a) => a.toSorted((x, y) => x - y).every((v, at) => v === at + 1)],
])("a long list of large numbers is often %s", (_, holds) => {
  const lists = drawn(samplerOf(list(int({ min: 1 }), { minLength: 12 })), { to: 1e9, length: 20 });
  expect(lists.filter(holds).length).toBeGreaterThan(15);
});

test("a position that `valid` refuses is put in order, and one out of bounds is not admitted", () => {
  const sampler = samplerOf(list(int({ max: 9 })), (a) => a.every((v, at) => at === 0 || a[at - 1] > v));
  expect(sampler.admit([1, 5, 5, 3])).toEqual([6, 5, 3, 1]);
  expect(sampler.admit([10])).toBeUndefined();
});

test("numbers are counted from left to right, past text", () => {
  const position = [7, "ab", [[8], [10n ** 18n]]];
  expect(numbersIn(position)).toEqual([7, 8, 10n ** 18n]);
  expect(mapNumbers(position, (_, place) => place)).toEqual([0, "ab", [[1], [2]]]);
});

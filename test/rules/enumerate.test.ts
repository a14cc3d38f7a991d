import { describe, expect, test } from "vitest";
import { grid, int, list, multiset, text, tuple } from "whowins";
import { smallerThan } from "../../src/explore/shrink.js";
import { countPositions, positionsBySize, positionsUpTo } from "../../src/rules/enumerate.js";
import { inBounds, normalize } from "../../src/rules/positions.js";
import { Random } from "../../src/rules/random.js";
import { sizeOf } from "../../src/rules/size.js";
import { randomPosition } from "../explore/random-position.js";

const shapes = {
  int: int({ min: -2 }),
  tuple: tuple({ x: int({ min: 1 }), a: list(int({ max: 2 }), { minLength: 0 }) }),
  list: list(int({ min: 1 }), { minLength: 2 }),
  multiset: multiset(int({ min: -1 })),
  pairs: multiset(tuple({ x: int(), y: int({ max: 1 }) }), { maxLength: 3 }),
  text: text("ab"),
  grid: grid(".#"),
};
const keys = (positions) => positions.map((position) => JSON.stringify(position)).sort();

describe.each(Object.entries(shapes))("%s", (_, shape) => {
  const box = [...positionsUpTo(shape, { to: 3, length: 3 })];

  test("a box holds each normalised position once, and is counted right", () => {
    expect(new Set(keys(box)).size).toBe(box.length);
    expect(countPositions(shape, { to: 3, length: 3 })).toBe(box.length);
    expect(box.filter((position) => inBounds(shape, position)).map((position) => normalize(shape, position))).toEqual(
      box,
    );
  });

  test("the order by size misses nothing and repeats nothing", () => {
    const small = [];
    for (const position of positionsBySize(shape)) {
      if (sizeOf(shape, position) > 4) break;
      small.push(position);
    }
    const sizes = small.map((position) => sizeOf(shape, position));
    expect(sizes).toEqual(sizes.toSorted((a, b) => a - b));
    const all = [...positionsUpTo(shape, { to: 5, length: 4 })];
    expect(keys(small)).toEqual(keys(all.filter((position) => sizeOf(shape, position) <= 4)));
  });

  test("random positions lie in the box, and shrink to smaller ones", () => {
    const random = new Random(1);
    const known = new Set(keys(box));
    for (let count = 0; count < 50; count++) {
      const position = randomPosition(shape, random, { to: 3, length: 3 });
      expect(known.has(JSON.stringify(position))).toBe(true);
      for (const smaller of smallerThan(shape, position))
        expect(sizeOf(shape, smaller)).toBeLessThan(sizeOf(shape, position));
    }
  });
});

test("a finite shape ends", () => {
  expect([...positionsBySize(list(int({ max: 1 }), { maxLength: 2 }))]).toHaveLength(6);
});

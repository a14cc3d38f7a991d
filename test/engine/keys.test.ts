import fc from "fast-check";
import { expect, test } from "vitest";
import { grid, int, list, multiset, text, tuple } from "whowins";
import { Interner, MALFORMED } from "../../src/engine/keys/interner.js";
import { Memory } from "../../src/engine/keys/memory.js";
import { copyData, shareLargeData } from "../../src/rules/data.js";
import { Budget } from "../../src/rules/limits.js";
import { normalize } from "../../src/rules/positions.js";

const number = fc.oneof(
  fc.nat(3),
  fc.integer({ min: -300, max: 70_000 }),
  fc.maxSafeInteger(),
  fc.constantFrom(2 ** 30, 2 ** 31, -(2 ** 31), 2 ** 32),
);
const word = (length) => fc.string({ unit: fc.constantFrom(..."xo."), minLength: length, maxLength: length });
const shapes = {
  int: [int(), number],
  tuple: [tuple({ x: int(), y: int() }), fc.tuple(number, number)],
  list: [list(int()), fc.oneof(fc.array(number), fc.array(fc.nat(1), { maxLength: 90 }))],
  multiset: [multiset(int()), fc.array(number, { maxLength: 4 })],
  nested: [
    multiset(tuple({ k: int(), a: multiset(int()) })),
    fc.array(fc.tuple(fc.nat(1), fc.array(fc.nat(2), { maxLength: 3 })), { maxLength: 3 }),
  ],
  flat: [
    list(int()),
    fc.oneof(
      ...[1, 7, 600, 2 ** 27].map((most) => fc.array(fc.nat(most), { maxLength: 33, size: "max" })),
      fc.array(fc.constantFrom(0, 2 ** 27 - 1, 2 ** 13), { maxLength: 4 }),
    ),
  ],
  text: [text("xo."), fc.nat(40).chain(word)],
  grid: [grid("xo."), fc.nat(6).chain((columns) => fc.array(word(columns), { maxLength: 6 }))],
};

function expectExact(interner, states, canonical) {
  const ids = states.map((state) => interner.id(state));
  const expected = states.map(canonical);
  expect(ids.map((id) => interner.state(id))).toEqual(expected);
  expect(new Set(ids).size).toBe(
    new Set(
      expected.map((state) =>
        JSON.stringify(state, (_, v) =>
          typeof v === "number" || v === undefined ? [String(v)].concat("n").join() : v,
        ),
      ),
    ).size,
  );
}

test.each(Object.entries(shapes))("%s: positions share an id exactly when they are equal", (_, [shape, position]) => {
  fc.assert(
    fc.property(fc.array(position, { minLength: 60, maxLength: 400 }), (positions) => {
      const interner = new Interner(new Memory(new Budget()), shape);
      expectExact(interner, [...positions, ...positions], (state) => normalize(shape, state));
    }),
    { seed: 11, numRuns: 15 },
  );
});

test("start states share an id exactly when they are equal, whether or not their large pieces are shared", () => {
  const { data } = fc.letrec((tie) => ({
    data: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(
        number,
        fc.constantFrom(true, false, null, 0.5, Infinity, "1", ""),
        fc.string({ maxLength: 50, size: "max" }),
      ),
      fc.array(tie("data"), { maxLength: 4 }),
      fc.array(fc.nat(2), { minLength: 28, maxLength: 34 }),
      fc.dictionary(fc.constantFrom("a", "b", "parts"), tie("data"), { noNullPrototype: true }),
    ),
  }));
  fc.assert(
    fc.property(fc.array(data, { minLength: 30, maxLength: 60 }), (states) => {
      const memory = new Memory(new Budget());
      const shared = states.map((state) => copyData(state));
      shared.forEach(shareLargeData);
      expectExact(new Interner(memory, undefined), [...shared, ...states], (state) => state);
    }),
    { seed: 13, numRuns: 60 },
  );
});

test("keys with equal hashes stay apart", () => {
  // Long keys keep 31 bits of hash, so 200,000 of them hold about nine collisions.
  const interner = new Interner(new Memory(new Budget()), list(int()));
  for (let n = 0; n < 200_000; n++) interner.id([n, 2 ** 29, n * 7, n % 13, 1]);
  expect(interner.size).toBe(200_000);
});

test.each([[[1, Number.NaN]], [[1, "2"]], [[1]], [[1, 2, 3]], [[1, 0.5]], [[1, 2n]], [[1, 2 ** 53]], [7]])(
  "%s is no pair",
  (state) => {
    expect(new Interner(new Memory(new Budget()), shapes.tuple[0]).id(state)).toBe(MALFORMED);
  },
);

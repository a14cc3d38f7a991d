// Promises about numbers: their digits and parity, and that one is at most another or a length.
import { add, type Integer, narrow } from "../../rules/integer.js";
import type { IntShape, ListShape, Shape, TupleShape } from "../../rules/shapes.js";
import { hasRows, isSized, lengthOf } from "./lengths.js";
import { everyAt, type Items, mapAt, placesIn, type Repair } from "./repair.js";

const isOdd = (n: unknown): boolean => (typeof n === "bigint" ? n % 2n !== 0n : (n as number) % 2 !== 0);
const beside = (shape: IntShape, n: Integer): Integer => add(n, n > shape.min ? -1 : 1);

export function* numberRepairs(shape: IntShape): Generator<Repair<Integer>> {
  for (const odd of [false, true])
    yield { stage: "items", holds: (n) => isOdd(n) === odd, mend: (n) => beside(shape, n) };
  yield {
    stage: "items",
    holds: (n) => !String(n).includes("0"),
    mend(n, random) {
      const filled = (from: Integer): Integer =>
        narrow(BigInt(String(from).replace(/0/g, () => String(random.between(1, 9)))));
      const above = filled(n);
      return above <= (shape.max ?? Infinity) ? above : filled(add(n, -1));
    },
  };
}

export function* sumRepairs(item: IntShape): Generator<Repair<readonly Integer[]>> {
  for (const odd of [false, true]) {
    yield {
      stage: "totals",
      holds: (items) => isOdd(items.filter(isOdd).length) === odd,
      mend(items, random) {
        const chosen = random.below(items.length);
        return items.map((n, at) => (at === chosen ? beside(item, n) : n));
      },
    };
  }
}

type Cap = (whole: Items) => Integer;

/** The numbers at `path` are at most `cap`, or below it. */
function* capped(number: IntShape, path: readonly number[], cap: Cap): Generator<Repair<Items>> {
  for (const plus of [0, -1]) {
    yield {
      stage: "caps",
      holds(whole) {
        const most = add(cap(whole), plus);
        return everyAt(whole, path, (n) => (n as Integer) <= most);
      },
      mend(whole, random) {
        const most = add(cap(whole), plus);
        const lowered = (): Integer => (random.below(8) === 0 ? most : random.integer(number.min, most));
        return mapAt(whole, path, (n) => ((n as Integer) <= most ? n : lowered())) as Items;
      },
    };
  }
}

/** What a value of `shape` may cap others by: a number itself, a length, or a width. */
function capsOf(shape: Shape): ((value: unknown) => Integer)[] {
  if (!isSized(shape)) return shape.kind === "int" ? [(value) => value as Integer] : [];
  return hasRows(shape) ? [lengthOf, (rows) => lengthOf((rows as Items)[0] ?? [])] : [lengthOf];
}

export function* capRepairs(shape: TupleShape | ListShape): Generator<Repair> {
  for (const [number, path] of placesIn(shape)) {
    if (number.kind !== "int") continue;
    if (shape.kind !== "tuple") yield* capped(number, path, lengthOf);
    else {
      for (const [at, field] of shape.fields.entries()) {
        for (const cap of at === path[0] ? [] : capsOf(field)) yield* capped(number, path, (whole) => cap(whole[at]));
      }
    }
  }
}

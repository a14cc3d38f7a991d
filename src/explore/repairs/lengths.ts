// Promises about lengths: their parity, rows of one length, and fields that go with a length.
import { drawPosition } from "../../rules/draw.js";
import type { Random } from "../../rules/random.js";
import { type GridShape, isList, type ListShape, type Shape, type TupleShape } from "../../rules/shapes.js";
import type { Items, Repair } from "./repair.js";

type Sized = Exclude<Shape, { kind: "int" | "tuple" }>;

export function isSized(shape: Shape): shape is Sized {
  return shape.kind !== "int" && shape.kind !== "tuple";
}

export function lengthOf(value: unknown): number {
  return (value as Items).length;
}

/** `value` cut to `length`, or filled up with items like those that it has. */
export function resized(shape: Sized, value: unknown, length: number, random: Random): unknown {
  const items = value as Items;
  if (length <= items.length) return items.slice(0, Math.max(length, 0));
  const another = (): unknown => {
    if (items.length > 0) return random.pick(items);
    return isList(shape) ? drawPosition(shape.item, { random, to: 3, length: 3 }) : random.pick(shape.alphabet);
  };
  const longer = [...items, ...Array.from({ length: length - items.length }, another)];
  return shape.kind === "text" ? longer.join("") : longer;
}

function lengthParity(shape: Sized, parity: number): Repair {
  return {
    stage: "lengths",
    holds: (value) => lengthOf(value) % 2 === parity,
    mend: (value, random) =>
      resized(shape, value, lengthOf(value) + (lengthOf(value) > shape.minLength ? -1 : 1), random),
  };
}

function rectangular(row: Sized): Repair<Items> {
  return {
    stage: "lengths",
    holds: (rows) => rows.every((own) => lengthOf(own) === lengthOf(rows[0])),
    mend: (rows, random) => rows.map((own) => resized(row, own, lengthOf(rows[0]), random)),
  };
}

function square(row: Sized): Repair<Items> {
  return {
    stage: "lengths",
    holds: (rows) => rows.every((own) => lengthOf(own) === rows.length),
    mend: (rows, random) => rows.slice(0, row.maxLength).map((own, _, kept) => resized(row, own, kept.length, random)),
  };
}

function rowOf(shape: ListShape | GridShape): Shape {
  return shape.kind === "grid" ? { kind: "text", alphabet: shape.alphabet, ...shape.columns } : shape.item;
}

/** Whether the items of `shape` are rows, which have a length themselves. */
export function hasRows(shape: Sized): boolean {
  return shape.kind !== "text" && isSized(rowOf(shape));
}

export function* lengthRepairs(shape: Sized): Generator<Repair> {
  yield* [lengthParity(shape, 0), lengthParity(shape, 1)];
  const row = shape.kind === "text" ? undefined : rowOf(shape);
  if (row && isSized(row)) yield* [rectangular(row), square(row)];
}

/** The field at `other` is a length or a number, and is `plus` more than the length of the field at `at`. */
function goesWithLength({ fields }: TupleShape, at: number, other: number, plus: number): Repair<Items> {
  const [leader, follower] = [fields[at] as Sized, fields[other] as Exclude<Shape, TupleShape>];
  const isCount = follower.kind === "int";
  const [least, most = Infinity] = isCount ? [follower.min, follower.max] : [follower.minLength, follower.maxLength];
  return {
    stage: isCount ? "counts" : "lengths",
    holds: (items) => (isCount ? items[other] : lengthOf(items[other])) === lengthOf(items[at]) + plus,
    mend(items, random) {
      const size = Math.min(Math.max(lengthOf(items[at]) + plus, Number(least)), Number(most));
      // A number's least value may be far more than any list should have.
      if (size - plus > 2 * lengthOf(items[at]) + 8 && isCount) return items;
      return items
        .with(at, resized(leader, items[at], size - plus, random))
        .with(other, isCount ? size : resized(follower, items[other], size, random));
    },
  };
}

export function* tiedLengthRepairs(shape: TupleShape): Generator<Repair> {
  for (const [at, field] of shape.fields.entries()) {
    if (!isSized(field)) continue;
    for (const [other, follower] of shape.fields.entries()) {
      if (follower.kind !== "int" && !(other > at && isSized(follower))) continue;
      for (const plus of [0, 1, -1]) yield goesWithLength(shape, at, other, plus);
    }
  }
}

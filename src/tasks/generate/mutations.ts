// Changes that tend to turn a won position into a lost one, or to keep a lost one lost. They know shapes, not games.
// A result may be out of bounds or not `valid`: the caller checks.
import { type Integer, narrow } from "../../rules/integer.js";
import { compare } from "../../rules/positions.js";
import { type Random, shuffled } from "../../rules/random.js";
import { isList, type Shape } from "../../rules/shapes.js";
import type { Space } from "./space.js";

type Items = readonly unknown[];
/** Undefined where it does not apply. */
export type Mutation = (shape: Shape, position: unknown, space: Space) => unknown;

/** Follows a random path down to the first place where `change` gives something. */
function somewhere(
  shape: Shape,
  value: unknown,
  random: Random,
  change: (shape: Shape, value: unknown, others: () => Items) => unknown,
  others = (): Items => [],
): unknown {
  const changed = change(shape, value, others);
  const items = value as Items;
  if (changed !== undefined || !(shape.kind === "tuple" || isList(shape)) || items.length === 0) return changed;
  const at = random.below(items.length);
  const inner = shape.kind === "tuple" ? shape.fields[at] : shape.item;
  const item = somewhere(inner, items[at], random, change, () => items.toSpliced(at, 1));
  return item === undefined ? undefined : items.with(at, item);
}

export function numbersIn(position: unknown): Integer[] {
  return [position].flat(Infinity as 1).filter((value) => typeof value !== "string") as Integer[];
}

/** `position` with each number changed. */
export function mapNumbers(position: unknown, change: (value: bigint) => bigint): unknown {
  if (Array.isArray(position)) return position.map((item) => mapNumbers(item, change));
  return typeof position === "string" ? position : narrow(change(BigInt(position as Integer)));
}

/** Changes one number. `others` are the numbers beside it, or elsewhere if it has no neighbour. */
function oneNumber(change: (value: bigint, others: () => bigint[], random: Random) => bigint): Mutation {
  return (shape, position, { random }) =>
    somewhere(shape, position, random, ({ kind }, value, beside) => {
      const others = (): bigint[] => {
        const near = numbersIn(beside());
        return (near.length > 0 ? near : numbersIn(position)).map(BigInt);
      };
      return kind === "int" ? narrow(change(BigInt(value as Integer), others, random)) : undefined;
    });
}

/** Changes one list, or the letters of one text. */
function oneList(change: (items: Items, fresh: () => unknown, random: Random) => Items | undefined): Mutation {
  return (shape, position, space) =>
    somewhere(shape, position, space.random, (inner, value) => {
      const { random } = space;
      if (inner.kind === "text")
        return change([...(value as string)], () => random.pick(inner.alphabet), random)?.join("");
      if (!isList(inner)) return undefined;
      const fresh = (): unknown => space.draw(inner.item, random.below(2) === 0 ? space.extreme() : space.uniform());
      return change(inner.kind === "multiset" ? shuffled(value as Items, random) : (value as Items), fresh, random);
    });
}

/** Changes two numbers of one list. `part` is a random part of the first, and leaves the second within `to`. */
function twoNumbers(change: (a: bigint, b: bigint, part: bigint) => bigint[]): Mutation {
  return (shape, position, space) =>
    oneList((items, _, random) => {
      const at = random.below(items.length - 1);
      if (items.length < 2 || typeof items[at] === "string" || Array.isArray(items[at])) return undefined;
      const [a, b] = (items.slice(at, at + 2) as Integer[]).map(BigInt);
      const room = BigInt(space.to) - b;
      const part = BigInt(space.between(1, narrow(a < room ? a : room)));
      return items.toSpliced(at, 2, ...change(a, b, part).map(narrow));
    })(shape, position, space);
}

/** Changes every number, by one amount from `low` to `high`. */
function allNumbers(low: number, high: number, change: (value: bigint, by: bigint) => bigint): Mutation {
  return (_, position, { random }) => {
    const by = BigInt(random.between(low, high));
    return mapNumbers(position, (value) => change(value, by));
  };
}

const offBy = (random: Random, most: number): bigint => BigInt(random.between(-most, most));

/** The Fibonacci number at or below `n`, and the one before it. */
function fibonacci(n: bigint): [smaller: bigint, larger: bigint] {
  let [a, b] = [1n, 1n];
  while (a + b <= n) [a, b] = [b, a + b];
  return [a, b];
}

/** The least change: one number by a little. */
export const nudge = oneNumber((value, _, random) => value + BigInt(random.pick([1, 1, 1, -1, -1, 2, -2, 3])));

const redraw: Mutation = (shape, position, space) =>
  somewhere(shape, position, space.random, (inner, value) => {
    const { random } = space;
    const respell = (word: string, alphabet: string): string =>
      word && [...word].with(random.below(word.length), random.pick(alphabet)).join("");
    if (inner.kind === "int") return space.draw(inner, space.uniform());
    if (inner.kind === "text") return respell(value as string, inner.alphabet);
    if (inner.kind !== "grid") return undefined;
    const rows = value as readonly string[];
    const row = random.below(rows.length);
    return rows.with(row, respell(rows[row], inner.alphabet));
  });

const copyField: Mutation = (shape, position, { random }) =>
  somewhere(shape, position, random, (inner, value) => {
    if (inner.kind !== "tuple") return undefined;
    const [from, to] = shuffled([...inner.fields.keys()], random);
    return to === undefined ? undefined : (value as Items).with(to, (value as Items)[from]);
  });

const turnBoard: Mutation = (shape, position, { random }) =>
  somewhere(shape, position, random, ({ kind }, value) => {
    if (kind !== "grid") return undefined;
    const rows = value as readonly string[];
    const cells = [...rows.join("")];
    const symmetric = cells.map((_, at) => cells[Math.min(at, cells.length - 1 - at)]).join("");
    return rows.map(({ length }, row) => symmetric.slice(row * length, (row + 1) * length));
  });

/** Changes of two numbers of a list that keep its sum, or its XOR. */
export const BALANCED_CHANGES: readonly Mutation[] = [
  twoNumbers((a, b, part) => [a - part, b + part]),
  twoNumbers((a, b, part) => [a ^ part, b ^ part]),
  twoNumbers((a, b) => [a + b]),
];

/** Changes of one or two places, after which a position still looks much the same. */
export const SMALL_CHANGES: readonly Mutation[] = [
  ...BALANCED_CHANGES,
  nudge,
  redraw,
  twoNumbers((a, b) => [b, a]),
  oneList((items, fresh, random) => items.toSpliced(random.below(items.length + 1), 0, fresh())),
  oneList((items, _, random) => items.toSpliced(random.below(items.length), 1)),
];

/** Lost positions are mostly symmetric, balanced or on a lattice. These make a position so. */
export const MUTATIONS: readonly Mutation[] = [
  ...SMALL_CHANGES,
  copyField,
  turnBoard,
  oneList((items) => [...items.slice(0, items.length >> 1), ...items.slice(0, items.length >> 1).toReversed()]),
  oneList((items) => items.map((_, at) => items[at & ~1])),
  oneList((items) => items.map(() => items[0])),
  oneNumber((value, _, random) => value + offBy(random, 64)),
  oneNumber((_, others, random) => random.pick(others()) + offBy(random, 1)),
  oneNumber((_, others) => others().reduce((xor, other) => xor ^ other)),
  oneNumber((_, others, random) => others().reduce((sum, other) => sum + other) + offBy(random, 1)),
  oneNumber((_, others, random) => random.pick(others()) / BigInt(random.between(2, 4)) + offBy(random, 1)),
  oneNumber((value, others, random) => value - (value % (random.pick(others()) + offBy(random, 1) || 1n))),
  oneNumber((value, _, random) => (1n << BigInt(value.toString(2).length - 1)) + offBy(random, 2)),
  oneNumber((value) => fibonacci(value)[1]),
  oneNumber((_, others, random) => {
    const other = random.pick(others());
    const [smaller, larger] = fibonacci(other * other);
    return (other * smaller) / larger + offBy(random, 1);
  }),
  allNumbers(-12, 12, (value, by) => value + by),
  allNumbers(2, 9, (value, by) => value * by),
];

/** The usual promises of a statement, made true: lists that ascend, descend or have no repeats, and fields in order. */
export function tidy(shape: Shape, position: unknown, way: number): unknown {
  if (shape.kind !== "tuple" && !isList(shape)) return position;
  const items = (position as Items).map((item, at) =>
    tidy(shape.kind === "tuple" ? shape.fields[at] : shape.item, item, way),
  );
  if (shape.kind === "tuple" && !shape.fields.every(({ kind }) => kind === "int")) return items;
  const ordered = items.toSorted(compare);
  if (way % 2 === 1) ordered.reverse();
  if (way < 2 || shape.kind === "tuple") return ordered;
  return way === 4
    ? [...new Set(items)]
    : ordered.filter((item, at) => at === 0 || compare(item, ordered[at - 1]) !== 0);
}

/** How many ways `tidy` has. */
export const TIDY_WAYS = 5;

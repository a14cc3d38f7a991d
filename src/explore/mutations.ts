// Ways to change a position, most of them apt to change who wins it. They know shapes, not games.
// A result may be out of bounds or not `valid`: the caller checks.

import { drawPosition, type Space, uniform } from "../rules/draw.js";
import { labelIn } from "../rules/graphs.js";
import { type Integer, narrow } from "../rules/integer.js";
import { type Random, shuffled } from "../rules/random.js";
import { isList, type Shape, structureOf } from "../rules/shapes.js";
import { allEqual, inAnyOrder, mirrored, paired } from "./arrangements.js";
import { mapNumbers, numbersIn } from "./numbers.js";
import { rearranged } from "./structure-changes.js";
import { extreme } from "./styles.js";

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
  const structure = structureOf(shape);
  // Only a label can be changed by itself.
  if (structure && (!labelIn(shape) || random.below(2) === 0)) return rearranged(structure, value, random);
  if (shape.kind === "int" && shape.role === "length") return undefined;
  const changed = structure?.is === "tree" ? undefined : change(shape, value, others);
  const items = value as Items;
  if (changed !== undefined || !(shape.kind === "tuple" || isList(shape)) || items.length === 0) return changed;
  const at = random.below(items.length);
  const inner = shape.kind === "tuple" ? shape.fields[at] : shape.item;
  const item = somewhere(inner, items[at], random, change, () => items.toSpliced(at, 1));
  return item === undefined ? undefined : items.with(at, item);
}

/** Changes one number. `others` are the numbers beside it, or elsewhere if it has no neighbour. */
function oneNumber(change: (value: bigint, others: () => bigint[], random: Random) => bigint): Mutation {
  return (shape, position, { random }) =>
    somewhere(shape, position, random, ({ kind }, value, beside) => {
      const others = (): bigint[] => {
        const near = numbersIn<Integer>(beside());
        return (near.length > 0 ? near : numbersIn<Integer>(position)).map(BigInt);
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
      const fresh = (): unknown => drawPosition(inner.item, space, random.below(2) === 0 ? extreme : uniform);
      return change(inner.kind === "multiset" ? inAnyOrder(value as Items, random) : (value as Items), fresh, random);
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
      const part = BigInt(random.integer(1, narrow(a < room ? a : room)));
      return items.toSpliced(at, 2, ...change(a, b, part).map(narrow));
    })(shape, position, space);
}

/** Changes every number, by one amount from `low` to `high`. */
function allNumbers(low: number, high: number, change: (value: bigint, by: bigint) => bigint): Mutation {
  return (_, position, { random }) => {
    const by = BigInt(random.between(low, high));
    return mapNumbers<Integer>(position, (value) => narrow(change(BigInt(value), by)));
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

const nearAnother = oneNumber((_, others, random) => random.pick(others()) + offBy(random, 1));
const insertItem = oneList((items, fresh, random) => items.toSpliced(random.below(items.length + 1), 0, fresh()));
const removeItem = oneList((items, _, random) => items.toSpliced(random.below(items.length), 1));

/** A text or a grid with one letter drawn again. With `different`, it is never the letter that was there. */
function respelled(shape: Shape, value: unknown, random: Random, different = false): unknown {
  if (shape.kind !== "text" && shape.kind !== "grid") return undefined;
  const respell = (word: string): string => {
    if (word === "") return word;
    const at = random.below(word.length);
    const letters = (different && shape.alphabet.replace(word[at], "")) || shape.alphabet;
    return word.slice(0, at) + random.pick(letters) + word.slice(at + 1);
  };
  if (shape.kind === "text") return respell(value as string);
  const rows = value as readonly string[];
  const row = random.below(rows.length);
  return rows.with(row, respell(rows[row]));
}

const redraw: Mutation = (shape, position, space) =>
  somewhere(shape, position, space.random, (inner, value) =>
    inner.kind === "int" ? drawPosition(inner, space) : respelled(inner, value, space.random),
  );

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
    const symmetric = mirrored([...rows.join("")]).join("");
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
  insertItem,
  removeItem,
];

/** Lost positions are mostly symmetric, balanced or on a lattice. These make a position so. */
export const MUTATIONS: readonly Mutation[] = [
  ...SMALL_CHANGES,
  copyField,
  turnBoard,
  oneList((items) => [...items.slice(0, items.length >> 1), ...items.slice(0, items.length >> 1).toReversed()]),
  oneList(paired),
  oneList(allEqual),
  oneNumber((value, _, random) => value + offBy(random, 64)),
  nearAnother,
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

const changeLetter: Mutation = (shape, position, { random }) =>
  somewhere(shape, position, random, (inner, value) => respelled(inner, value, random, true));

const STEPS: readonly Mutation[] = [
  nudge,
  nudge,
  nudge,
  nearAnother,
  oneNumber((value, _, random) => 2n * value + BigInt(random.below(2))),
  oneNumber((value, _, random) => value + offBy(random, 12)),
  changeLetter,
  changeLetter,
  insertItem,
  removeItem,
  oneList((items, fresh, random) => {
    const at = random.below(items.length);
    const item = at < items.length && random.below(2) === 0 ? items[at] : fresh();
    return items.toSpliced(at, 0, item, item);
  }),
];

/** A position one small step from `position`, and about as easy to search. */
export function nearby(shape: Shape, position: unknown, random: Random): unknown {
  for (const step of shuffled(STEPS, random)) {
    const changed = step(shape, position, { random, to: 6, length: 2 });
    if (changed !== undefined) return changed;
  }
  return position;
}

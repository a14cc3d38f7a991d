// Orders of a list that statements promise, or that laws turn on, and that chance alone would not give.
import { compare } from "../rules/positions.js";
import { type Random, shuffled } from "../rules/random.js";
import { isList, type Shape } from "../rules/shapes.js";

type Items = readonly unknown[];

export function mirrored<T>(items: readonly T[]): T[] {
  return items.map((_, at) => items[Math.min(at, items.length - 1 - at)]);
}

export function paired<T>(items: readonly T[]): T[] {
  return items.map((_, at) => items[at & ~1]);
}

export function allEqual<T>(items: readonly T[]): T[] {
  return items.map(() => items[0]);
}

const ascending = (items: Items): unknown[] => items.toSorted(compare);
const descending = (items: Items): unknown[] => ascending(items).reverse();
const distinct = (items: Items): unknown[] => [...new Set(items)];
const withoutRuns = (items: Items): unknown[] => items.filter((item, at) => !at || compare(item, items[at - 1]) !== 0);
/** Unlike `withoutRuns`, it keeps the length, and may pass the bounds for that. */
const increasing = (items: Items): number[] => ascending(items).map((value, at) => (value as number) + at);

/** `least` is where a permutation starts. */
type Arrangement = (items: Items, least: number, random: Random) => unknown[];

const FOR_NUMBERS: readonly Arrangement[] = [
  ascending,
  descending,
  increasing,
  (items, _, random) => shuffled(increasing(items), random),
  (items, least, random) =>
    shuffled(
      Array.from(items.keys(), (at) => least + at),
      random,
    ),
];

/** A random arrangement, which half of the time leaves a list as it is. */
export function randomArrangement(random: Random): Arrangement {
  const chosen = random.below(2) === 0 ? random.pick([mirrored, paired, allEqual, ...FOR_NUMBERS]) : undefined;
  return (items, ...rest) =>
    chosen && (typeof items[0] === "number" || !FOR_NUMBERS.includes(chosen)) ? chosen(items, ...rest) : [...items];
}

/** The usual promises of a statement: how each orders a tuple of numbers, and how it mends a list. */
const PROMISES: readonly { tuple(items: Items): unknown[]; list(items: Items): unknown[] }[] = [
  { tuple: ascending, list: ascending },
  { tuple: descending, list: descending },
  { tuple: ascending, list: (items) => withoutRuns(ascending(items)) },
  { tuple: descending, list: (items) => withoutRuns(descending(items)) },
  { tuple: ascending, list: distinct },
];

/** `position` with each of the usual promises made true in turn. */
export function* tidied(whole: Shape, position: unknown): Generator<unknown> {
  for (const promise of PROMISES) {
    const tidy = (shape: Shape, value: unknown): unknown => {
      if (isList(shape)) return promise.list((value as Items).map((item) => tidy(shape.item, item)));
      if (shape.kind !== "tuple") return value;
      const items = shape.fields.map((field, at) => tidy(field, (value as Items)[at]));
      return shape.fields.every(({ kind }) => kind === "int") ? promise.tuple(items) : items;
    };
    yield tidy(whole, position);
  }
}

/** `position` with each multiset in a random order, as a judge's input may have it. */
export function scrambled(shape: Shape, position: unknown, random: Random): unknown {
  const items = position as Items;
  if (shape.kind === "tuple") return shape.fields.map((field, at) => scrambled(field, items[at], random));
  if (!isList(shape)) return position;
  const inner = items.map((item) => scrambled(shape.item, item, random));
  return shape.kind === "multiset" ? shuffled(inner, random) : inner;
}

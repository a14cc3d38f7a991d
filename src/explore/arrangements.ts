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
/** It may pass the bounds. */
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

const LONG = 1000;

/** `shuffled`, several times as quick on a long list: one draw seeds a xorshift, and only the places are swapped. */
export function inAnyOrder(items: Items, random: Random): unknown[] {
  if (items.length < LONG) return shuffled(items, random);
  const order = new Int32Array(items.length);
  let word = random.between(1, 2 ** 31 - 1) | 0;
  for (let at = 0; at < order.length; at++) {
    word ^= word << 13;
    word ^= word >>> 17;
    word ^= word << 5;
    const other = (word >>> 1) % (at + 1);
    order[at] = order[other];
    order[other] = at;
  }
  const result = new Array<unknown>(items.length);
  for (let at = 0; at < order.length; at++) result[at] = items[order[at]];
  return result;
}

/** `position` with each multiset in a random order, as a judge's input may have it. */
export function scrambled(shape: Shape, position: unknown, random: Random): unknown {
  const items = position as Items;
  if (shape.kind === "tuple") return shape.fields.map((field, at) => scrambled(field, items[at], random));
  if (!isList(shape)) return position;
  const inner = shape.item.kind === "int" ? items : items.map((item) => scrambled(shape.item, item, random));
  return shape.kind === "multiset" ? inAnyOrder(inner, random) : inner;
}

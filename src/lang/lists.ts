import { add, type Integer, subtract } from "../rules/integer.js";
import { compare } from "../rules/positions.js";
import { counted, shorten, toJson } from "../rules/print.js";
import { sortIntegers } from "../rules/sort.js";
import { Fault, tooLarge } from "./errors.js";
import type { Value } from "./types.js";

export type List = readonly Value[];
export type Numbers = readonly Integer[];
export type Test = (item: Value, index: number) => boolean;

/** The most items that a law may build a list or a text of. */
export const MAX_ITEMS = 10_000_000;

export function requireFewItems(count: Integer): void {
  if (count > MAX_ITEMS) throw tooLarge(`this would hold more than ${counted(MAX_ITEMS, "item")}`);
}

export function same(a: Value, b: Value): boolean {
  return a === b || (typeof a === "object" && compare(a, b) === 0);
}

export function itemAt(list: List | string, index: Integer, fromEnd = false): Value {
  const item = list[fromEnd && index < 0 ? list.length + Number(index) : (index as number)];
  if (item !== undefined) return item;
  throw new Fault(`index ${shorten(String(index), 30)} is out of range, as the length is ${list.length}`);
}

export function extreme(list: Numbers, which: "min" | "max"): Integer {
  if (list.length === 0) throw new Fault(`an empty list has no ${which}; give a fallback, as in ${which}(list, 0)`);
  let best = list[0];
  for (const item of list) if (which === "min" ? item < best : item > best) best = item;
  return best;
}

export function fold(list: Numbers, combine: (a: Integer, b: Integer) => Integer, start: Integer): Integer {
  let result = start;
  for (let index = 0; index < list.length; index++) result = combine(result, list[index]);
  return result;
}

export function alternatingSum(list: Numbers): Integer {
  return list.reduceRight((rest, item) => subtract(item, rest), 0);
}

export function mex(list: Numbers): number {
  const seen = new Array<boolean>(list.length + 1).fill(false);
  for (const item of list) if (item >= 0 && item < list.length) seen[item as number] = true;
  return seen.indexOf(false);
}

export function sorted(list: List): List {
  const numeric = typeof list[0] === "number" || typeof list[0] === "bigint";
  return numeric ? sortIntegers(list as Numbers) : list.toSorted(compare);
}

/** The first of each value, in their order. */
export function distinct(list: List): List {
  if (typeof list[0] !== "object") return [...new Set(list)];
  return [...new Map(list.map((item) => [toJson(item), item])).values()];
}

/** What is left once equal neighbours have been erased in pairs until there are none. */
export function cancelled(list: List): List {
  const left: Value[] = [];
  for (const item of list) {
    if (left.length > 0 && same(left[left.length - 1], item)) left.pop();
    else left.push(item);
  }
  return left;
}

export function gaps(list: Numbers): Numbers {
  return list.slice(1).map((item, index) => subtract(item, list[index]));
}

export function prefixSums(list: Numbers): Numbers {
  const sums: Integer[] = [];
  for (const item of list) sums.push(add(sums.at(-1) ?? 0, item));
  return sums;
}

/** The lengths of the runs of equal neighbours. */
export function runs(list: List): number[] {
  const lengths: number[] = [];
  for (let index = 0; index < list.length; index++) {
    if (index > 0 && same(list[index], list[index - 1])) lengths[lengths.length - 1]++;
    else lengths.push(1);
  }
  return lengths;
}

/** The lengths of the runs of one value. */
export function runsOf(list: List, value: Value): number[] {
  const marks = list.map((item) => same(item, value));
  return runs(marks).filter((_, run) => (run % 2 === 0) === marks[0]);
}

/** The pairs of items that are out of order, counted with a Fenwick tree over the places seen so far. */
export function inversions(list: List): number {
  const tree = new Int32Array(list.length + 1);
  let found = 0;
  for (const [smaller, place] of order(list).entries()) {
    found += smaller;
    for (let node = place; node > 0; node -= node & -node) found -= tree[node];
    for (let node = place + 1; node <= list.length; node += node & -node) tree[node]++;
  }
  return found;
}

export function columns(rows: readonly (List | string)[]): List[] {
  if (rows.some((row) => row.length !== rows[0].length)) throw new Fault("these rows differ in length");
  return Array.from({ length: rows[0]?.length ?? 0 }, (_, column) => rows.map((row) => row[column]));
}

export function multiplicities(list: List): number[] {
  return runs(sorted(list));
}

export function sortedBy(list: List, key: (item: Value, index: number) => Integer): List {
  return order(list.map(key)).map((place) => list[place]);
}

export function count(list: List, test: Test): number {
  let found = 0;
  for (let index = 0; index < list.length; index++) if (test(list[index], index)) found++;
  return found;
}

/** How many items at the start pass `test`. */
export function leading(list: List, test: Test): number {
  let index = 0;
  while (index < list.length && test(list[index], index)) index++;
  return index;
}

export function range(from: Integer, to: Integer): Numbers {
  const length = subtract(to, from);
  requireFewItems(length);
  return Array.from({ length: length < 0 ? 0 : Number(length) }, (_, index) => add(from, index));
}

/** How many items of a sorted list are below `value`, or with `orEqual` at most `value`. */
export function rank(list: List, value: Value, orEqual: boolean): number {
  let from = 0;
  for (let to = list.length; from < to; ) {
    const middle = (from + to) >> 1;
    if (compare(list[middle], value) < (orEqual ? 1 : 0)) from = middle + 1;
    else to = middle;
  }
  return from;
}

/** The indices of a list in the order of their items; equal items keep their order. */
export function order(list: List): number[] {
  return Array.from(list.keys()).sort((a, b) => compare(list[a], list[b]));
}

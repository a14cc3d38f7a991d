// The moves from one heap of any size, found without listing them all.
import type { HeapRules } from "../../rules/game.js";
import { add, type Integer, subtract } from "../../rules/integer.js";
import { compare } from "../../rules/positions.js";
import type { HeapValues } from "./values.js";

/** What a heap becomes: one heap, which may be empty, or two, the smaller first. */
export type HeapMove = readonly [Integer] | readonly [Integer, Integer];

/** A search yields undefined after this many options, so that its caller can pause. */
const OPTIONS_PER_PAUSE = 2 ** 14;

/** Each legal take with its octal digit: 1 if it may leave nothing, 2 one heap, 4 two heaps. */
function* takesFrom(heap: HeapRules, size: Integer, largestFirst = false): Generator<[take: number, digit: number]> {
  const list = heap.kind === "subtract" ? heap.takes : heap.kind === "octal" ? heap.digits : [4];
  const count = heap.kind === "subtract" ? countUpTo(list, size) : Math.min(list.length, Number(size) + 1);
  for (let step = 0; step < count; step++) {
    const index = largestFirst ? count - 1 - step : step;
    yield heap.kind === "subtract" ? [list[index], 3] : [index, list[index]];
  }
}

function countUpTo(ascending: readonly number[], most: Integer): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ascending[middle] <= most) low = middle + 1;
    else high = middle;
  }
  return low;
}

function mayLeaveOne(digit: number, rest: Integer): boolean {
  return (digit & (rest === 0 ? 1 : 2)) !== 0;
}

/** The largest that the smaller part of a split of `rest` may be. */
function largestPart(heap: HeapRules, digit: number, rest: Integer): Integer {
  if (!(digit & 4)) return 0;
  const most = heap.kind === "grundy" ? subtract(rest, 1) : rest;
  return typeof most === "number" ? Math.floor(most / 2) : most / 2n;
}

/** Every move from a heap of `size`, the smallest take first. */
export function* heapMoves(heap: HeapRules, size: Integer): Generator<HeapMove> {
  for (const [take, digit] of takesFrom(heap, size)) {
    const rest = subtract(size, take);
    if (mayLeaveOne(digit, rest)) yield [rest];
    for (let part = 1; part <= largestPart(heap, digit, rest); part++) yield [part, subtract(rest, part)];
  }
}

/** The move that turns a heap of `size` into the non-empty heaps `left`, if it is legal. */
export function legalMove(heap: HeapRules, size: Integer, left: readonly Integer[]): HeapMove | undefined {
  if (left.length > 2 || left.some((part) => !(part > 0))) return undefined;
  const rest = left.reduce(add, 0);
  const taken = subtract(size, rest);
  for (const [take, digit] of takesFrom(heap, size)) {
    if (take !== taken) continue;
    if (left.length < 2) return mayLeaveOne(digit, rest) ? [rest] : undefined;
    const [part] = left.toSorted(compare);
    return part <= largestPart(heap, digit, rest) ? [part, subtract(rest, part)] : undefined;
  }
  return undefined;
}

/** The splits of `rest` with the value `wanted`. Past the preperiod, those of one period recur in every later one. */
function* splitsToValue(
  values: HeapValues,
  rest: Integer,
  most: Integer,
  wanted: number,
): Generator<HeapMove | undefined> {
  const period = values.period ?? Infinity;
  const periodic = Math.max(values.preperiod ?? 0, 1);
  const recurring: number[] = [];
  for (let part = 1; part <= most && part < periodic + period; part++) {
    const other = subtract(rest, part);
    if ((values.at(part) ^ values.at(other)) === wanted) {
      if (part >= periodic && part + period <= most) recurring.push(part);
      yield [part, other];
    } else if (part % OPTIONS_PER_PAUSE === 0) yield undefined;
  }
  for (let shift: Integer = period; recurring.length > 0; shift = add(shift, period)) {
    for (const first of recurring) {
      const part = add(first, shift);
      if (part > most) return;
      yield [part, subtract(rest, part)];
    }
  }
}

/** Every move from a heap of `size` to the Grundy value `wanted`, the largest take first, and undefined now and then. */
export function* movesToValue(
  heap: HeapRules,
  values: HeapValues,
  size: Integer,
  wanted: number,
): Generator<HeapMove | undefined> {
  for (const [take, digit] of takesFrom(heap, size, true)) {
    const rest = subtract(size, take);
    if (mayLeaveOne(digit, rest) && values.at(rest) === wanted) yield [rest];
    if (digit & 4) yield* splitsToValue(values, rest, largestPart(heap, digit, rest), wanted);
  }
  yield undefined;
}

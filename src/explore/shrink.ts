import { sameData } from "../rules/data.js";
import { partsOf } from "../rules/graphs.js";
import { narrow } from "../rules/integer.js";
import { inBounds, normalize } from "../rules/positions.js";
import { type Shape, tiesOf } from "../rules/shapes.js";
import { origin, sizeOf } from "../rules/size.js";
import { valueOfTie } from "../rules/ties.js";
import { mapNumbers, numbersIn } from "./numbers.js";
import type { Sampler } from "./sampler.js";
import { withoutRun, withoutVertices } from "./structure-changes.js";

const MAX_PLACES = 8;
/** Every small period divides one of these, so subtracting it keeps a remainder. */
const PERIODS = [720720, 5040, 840, 120, 60, ...Array.from({ length: 34 }, (_, index) => 34 - index)];

/** Where to cut a run out of `length` things, and how long it is: the longest first. */
function* runsIn(length: number): Generator<[at: number, run: number]> {
  for (let run = length; run > 0; run = Math.floor(run / 2))
    for (let at = 0; at + run <= length; at += run) yield [at, run];
}

/** `position` with one number nearer 0, or without a run of items or vertices, a row or a column. */
function* reductions(shape: Shape, position: unknown): Generator<unknown> {
  if (shape.kind === "int") {
    if (shape.role === "length") return;
    for (let step = BigInt(position as number) - BigInt(origin(shape)); step !== 0n; step /= 2n) {
      yield narrow(BigInt(position as number) - step);
    }
    return;
  }
  for (const tie of tiesOf(shape)) {
    for (const run of runsIn(valueOfTie(position, tie) ?? 0)) yield withoutRun(shape, position, tie, ...run);
  }
  const { structure } = shape;
  const items = position as readonly unknown[];
  if (structure) {
    for (const run of runsIn(partsOf(structure, position)[0])) yield withoutVertices(structure, position, ...run);
  } else if (shape.kind !== "tuple") {
    for (const [at, run] of runsIn(items.length)) yield items.slice(0, at).concat(items.slice(at + run));
  }
  if (shape.kind === "grid") {
    const rows = position as readonly string[];
    for (let at = 0; at < rows[0].length; at++) yield rows.map((row) => row.slice(0, at) + row.slice(at + 1));
  } else if (shape.kind !== "text" && structure?.is !== "permutation") {
    for (const [index, item] of items.entries()) {
      const inner = shape.kind === "tuple" ? shape.fields[index] : shape.item;
      for (const smaller of reductions(inner, item)) yield items.with(index, smaller);
    }
  }
}

/** Faults often hang on a remainder or on a tie between numbers, which halving one number at a time would lose. */
function* keepingPatterns(position: unknown): Generator<unknown> {
  const numbers = numbersIn(position);
  const largest = numbers.reduce((most, n) => Math.max(most, n), 0);
  const powers = Array.from({ length: Math.log2(largest + 1) + 1 }, (_, exponent) => 2 ** exponent).reverse();
  if (numbers.length > 1) yield mapNumbers(position, (n) => Math.trunc(n / 2));
  for (const step of new Set([...powers, ...PERIODS].filter((step) => step <= largest).sort((a, b) => b - a))) {
    if (numbers.length > 1) yield mapNumbers(position, (n) => (n >= step ? n - step : n));
    for (let place = 0; place < Math.min(numbers.length, MAX_PLACES); place++) {
      yield mapNumbers(position, (n, at) => (at === place ? n - step : n));
    }
  }
}

/** Strictly smaller positions to try in place of a counterexample, the boldest cuts first. */
export function* smallerThan(shape: Shape, position: unknown): Generator<unknown> {
  for (const other of reductions(shape, position)) {
    // A tree without its last vertex is the same empty list of edges.
    if (inBounds(shape, other) && !sameData(other, position)) yield normalize(shape, other);
  }
  const size = sizeOf(shape, position);
  for (const other of keepingPatterns(position)) {
    if (inBounds(shape, other) && sizeOf(shape, other) < size) yield normalize(shape, other);
  }
}

export interface ShrinkOptions<Found> {
  /** How many positions `firstFailure` should be given at a time. */
  readonly batch: number;
  readonly isOver: () => boolean;
  /** What is found at the first of `positions` that fails too. */
  firstFailure(positions: readonly unknown[]): Promise<Found | undefined>;
}

/** Replaces a counterexample by a smaller one, until no smaller position fails or the time is over. */
export async function shrink<Found extends { readonly position: unknown }>(
  sampler: Sampler,
  found: Found,
  options: ShrinkOptions<Found>,
): Promise<Found> {
  let waiting: unknown[] = [];
  let smaller: Found | undefined;
  for (const position of smallerThan(sampler.shape, found.position)) {
    if (options.isOver()) return found;
    if (!sampler.allows(position) || waiting.push(position) < options.batch) continue;
    smaller = await options.firstFailure(waiting);
    waiting = [];
    if (smaller) break;
  }
  if (waiting.length > 0) smaller = await options.firstFailure(waiting);
  return smaller ? shrink(sampler, smaller, options) : found;
}

import type { Random } from "../../rules/random.js";
import { EACH, isList, type Shape } from "../../rules/shapes.js";

export type Items = readonly unknown[];

/** The order in which repairs are made, so that a later one seldom undoes an earlier one. */
export const STAGES = ["lengths", "trees", "counts", "graphs", "caps", "items", "order", "totals"] as const;

/** A promise that statements often make, and a way to keep it. */
export interface Repair<T = unknown> {
  readonly stage: (typeof STAGES)[number];
  holds(value: T): boolean;
  /** A changed copy of a value that breaks the promise. Where the bounds leave no room, it may break them or the promise. */
  mend(value: T, random: Random): T;
}

export function everyAt(
  value: unknown,
  path: readonly number[],
  test: (inner: unknown) => boolean,
  depth = 0,
): boolean {
  if (depth === path.length) return test(value);
  const passes = (item: unknown): boolean => everyAt(item, path, test, depth + 1);
  return path[depth] === EACH ? (value as Items).every(passes) : passes((value as Items)[path[depth]]);
}

export function mapAt(
  value: unknown,
  path: readonly number[],
  change: (inner: unknown) => unknown,
  depth = 0,
): unknown {
  if (depth === path.length) return change(value);
  const [items, step] = [value as Items, path[depth]];
  const changed = (item: unknown): unknown => mapAt(item, path, change, depth + 1);
  return step === EACH ? items.map(changed) : items.with(step, changed(items[step]));
}

/** `repair` for all that lies at `path`. */
export function within(path: readonly number[], repair: Repair): Repair {
  return {
    stage: repair.stage,
    holds: (value) => everyAt(value, path, repair.holds),
    mend: (value, random) => mapAt(value, path, (inner) => (repair.holds(inner) ? inner : repair.mend(inner, random))),
  };
}

/** `shape` and each shape within it, with the path to it. Outer ones come first. */
export function* placesIn(shape: Shape, path: readonly number[] = []): Generator<[Shape, readonly number[]]> {
  yield [shape, path];
  if (isList(shape)) yield* placesIn(shape.item, [...path, EACH]);
  if (shape.kind === "tuple") for (const [at, field] of shape.fields.entries()) yield* placesIn(field, [...path, at]);
}

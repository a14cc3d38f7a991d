import { sameData } from "../../../src/rules/data.js";
import type { Shape } from "../../../src/rules/shapes.js";

/** What a move changes: from the path of a number or a cell, such as `/1/0`, to its new value, or undefined if it goes. */
export type Changes = ReadonlyMap<string, unknown>;

/** For each item of a multiset, what it became. Equal items stay; the rest are paired only if their counts agree. */
function pairUnordered(from: readonly unknown[], to: readonly unknown[]): unknown[] {
  const fresh = [...to];
  const stays = from.map((item) => {
    const at = fresh.findIndex((other) => sameData(item, other));
    return at >= 0 && fresh.splice(at, 1).length > 0;
  });
  const paired = from.length === to.length;
  return from.map((item, index) => (stays[index] ? item : paired ? fresh.shift() : undefined));
}

/** For each item of a row, what it became. Where the length changes, the ends that agree stay and the middle goes. */
function pairOrdered(from: ArrayLike<unknown>, to: ArrayLike<unknown>): unknown[] {
  if (from.length === to.length) return Array.from(to);
  const common = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < common && sameData(from[head], to[head])) head++;
  while (head + tail < common && sameData(from[from.length - 1 - tail], to[to.length - 1 - tail])) tail++;
  return Array.from(from, (item, index) => (index < head || index >= from.length - tail ? item : undefined));
}

export function pairItems(shape: Shape, from: readonly unknown[], to: readonly unknown[]): unknown[] {
  return shape.kind === "multiset" ? pairUnordered(from, to) : pairOrdered(from, to);
}

const CELL: Shape = { kind: "int", min: 0, max: undefined };

function inner(shape: Shape, index: number): Shape {
  if (shape.kind === "tuple") return shape.fields[index];
  if (shape.kind === "grid") return { kind: "text", alphabet: shape.alphabet, minLength: 0, maxLength: undefined };
  return "item" in shape ? shape.item : CELL;
}

function collect(shape: Shape, from: unknown, to: unknown, path: string, found: Map<string, unknown>): void {
  if (sameData(from, to)) return;
  if (shape.kind === "int") {
    found.set(path, to);
    return;
  }
  const items = Array.from(from as ArrayLike<unknown>);
  const after = to === undefined ? [] : pairItems(shape, items, Array.from(to as ArrayLike<unknown>));
  for (const [index, item] of items.entries())
    collect(inner(shape, index), item, after[index], `${path}/${index}`, found);
}

/** The changes from one position of `shape` to another. There are none to show if `to` is undefined. */
export function changesOf(shape: Shape, from: unknown, to: unknown): Changes {
  const found = new Map<string, unknown>();
  if (to !== undefined) collect(shape, from, to, "", found);
  return found;
}

/** The last of `positions`, with a multiset's items where they stood in the first, so that piles do not jump in play. */
export function inPlaces(shape: Shape, positions: readonly unknown[]): unknown {
  return positions.reduce((from, to) =>
    shape.kind === "multiset" && Array.isArray(from) && Array.isArray(to) && from.length === to.length
      ? pairUnordered(from, to)
      : to,
  );
}

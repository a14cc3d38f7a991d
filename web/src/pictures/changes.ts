import { sameData } from "../../../src/rules/data.js";
import { isList, isTreeOrGraph, type Shape, structureOf } from "../../../src/rules/shapes.js";
import { differences, linkPath, type Network, networkOf, networkShapeIn, vertexPath } from "./network.js";

/**
 * What a move changes: from the path of a number or a cell, such as `/1/0`, to its new value, or undefined if it goes.
 * An edge or a vertex has a path too, and no value.
 */
export type Changes = ReadonlyMap<string, unknown>;

/** For each item of a row, what it became. Where the length changes, the ends that agree stay and the middle goes. */
function pairOrdered(from: ArrayLike<unknown>, to: ArrayLike<unknown>): unknown[] {
  if (from.length === to.length) return Array.from(to, (item) => item ?? undefined);
  const common = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  // Where the row is also what is left without its first items, those have gone: games take from the ends.
  if (!sameData(Array.from(from).slice(-common), Array.from(to)))
    while (head < common && sameData(from[head], to[head])) head++;
  while (head + tail < common && sameData(from[from.length - 1 - tail], to[to.length - 1 - tail])) tail++;
  return Array.from(from, (item, index) => (index < head || index >= from.length - tail ? item : undefined));
}

function pairItems(shape: Shape, from: readonly unknown[], to: readonly unknown[]): unknown[] {
  if (structureOf(shape)?.is === "permutation" && from.length !== to.length) {
    // Its items are distinct, so where a move only adds or removes some, their values tell which.
    const [kept, known] = [new Set(to), new Set(from)];
    const only = (items: readonly unknown[], others: Set<unknown>): unknown[] => items.filter((it) => others.has(it));
    if (sameData(only(from, kept), only(to, known))) return from.map((item) => (kept.has(item) ? item : undefined));
  }
  return pairOrdered(from, to);
}

const NO_NETWORK: Network = { vertices: [], links: new Map(), marks: new Map() };
const CELL: Shape = { kind: "int", min: 0, max: undefined };

function inner(shape: Shape, index: number): Shape {
  if (shape.kind === "tuple") return shape.fields[index];
  if (shape.kind === "grid") return { kind: "text", alphabet: shape.alphabet, minLength: 0, maxLength: undefined };
  // A cell of a matrix changes as a whole, whatever its shape.
  if (isList(shape) && shape.noun === "row" && isList(shape.item)) return { ...shape.item, item: CELL };
  return "item" in shape ? shape.item : CELL;
}

function collectInNetwork(shape: Shape, from: unknown, to: unknown, path: string, found: Map<string, unknown>): void {
  const before = networkOf(shape, from);
  const after = to === undefined ? NO_NETWORK : networkOf(shape, to);
  if (!before || !after) return;
  const { links, vertices } = differences(before, after);
  for (const key of links) found.set(linkPath(path, key), undefined);
  for (const vertex of vertices) found.set(vertexPath(path, vertex), undefined);
}

function collect(shape: Shape, from: unknown, to: unknown, path: string, found: Map<string, unknown>): void {
  if (from === null || sameData(from, to)) return;
  if (shape.kind === "int") {
    found.set(path, to);
    return;
  }
  const network = networkShapeIn(shape);
  if (network) collectInNetwork(shape, from, to, path, found);
  if (isTreeOrGraph(shape)) return;
  const items = Array.from(from as ArrayLike<unknown>);
  const after = to === undefined ? [] : pairItems(shape, items, Array.from(to as ArrayLike<unknown>));
  for (const [index, item] of items.entries()) {
    if (index !== network?.field) collect(inner(shape, index), item, after[index], `${path}/${index}`, found);
  }
}

/** The changes from one layout of `shape` to the next. There are none to show if `to` is undefined. */
export function changesOf(shape: Shape, from: unknown, to: unknown): Changes {
  const found = new Map<string, unknown>();
  if (to !== undefined) collect(shape, from, to, "", found);
  return found;
}

/** One piece of a picture through time. */
export interface Trace {
  /** Its values, oldest first, back to where it cannot be told from other pieces. */
  readonly values: readonly unknown[];
  /** Its value after the move to point out. */
  readonly marked: unknown;
}

/** Follows the piece at `path` in the last of `positions` back through the others, and on to `marked`. */
export function traceOf(whole: Shape, positions: readonly unknown[], marked: unknown, path: string): Trace {
  let shape = whole;
  let trace: Trace = { values: positions.slice(positions.lastIndexOf(undefined) + 1), marked };
  for (const step of path.split("/").slice(1).map(Number)) {
    const lists = trace.values.toReversed() as readonly (readonly unknown[])[];
    const values = [lists[0][step]];
    for (let [age, at] = [1, step]; age < lists.length; age++) {
      const earlier = pairItems(shape, lists[age - 1], lists[age])[at];
      if (earlier === undefined) break;
      values.unshift(earlier);
      if (!sameData(lists[age][at], earlier)) at = lists[age].findIndex((item) => sameData(item, earlier));
    }
    trace = { values, marked: trace.marked && pairItems(shape, lists[0], trace.marked as unknown[])[step] };
    shape = inner(shape, step);
  }
  return trace;
}

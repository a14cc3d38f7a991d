// Positions in order. They are normalised and within the shape's bounds; `valid` is for the caller to ask.

import { labelIn, wholeOf } from "./graphs.js";
import { compare } from "./positions.js";
import { isTreeOrGraph, type ListShape, type Shape, type Structure, someShape, structureOf, tiesOf } from "./shapes.js";
import { type Extent, lengthRange, numberRange, origin, sizeOf, sizeWithoutLabels } from "./size.js";
import { choose, countSkeletons, edgeRange, orderRange, skeletons } from "./skeletons.js";
import { untied } from "./ties.js";

/** Whether enumeration leaves out positions that differ from another only in the order of edges, or in the numbers of vertices. */
export function omitsRelabellings(shape: Shape): boolean {
  return someShape(shape, isTreeOrGraph);
}

/** Each count of vertices, with each count of edges that it may have. */
function* dimensions(shape: Shape, structure: Structure, length: number): Generator<[n: number, edges: number]> {
  const [low, high] = orderRange(shape, structure, length);
  for (let n = low; n <= high; n++) {
    const [fewest, most] = edgeRange(shape, structure, n, Infinity);
    for (let edges = fewest; edges <= most; edges++) yield [n, edges];
  }
}

function labelsOf(label: Shape, count: number): ListShape {
  return { kind: "list", item: label, minLength: count, maxLength: count };
}

/** Each skeleton with each list of labels. Without `labels`, edges have none. */
function* structures(
  structure: Structure,
  n: number,
  edges: number,
  labels?: () => Iterable<unknown>,
): Generator<unknown> {
  if (labels?.()[Symbol.iterator]().next().done) return;
  for (const items of skeletons(structure, n, edges)) {
    if (!labels) yield wholeOf(structure, n, items);
    for (const own of labels?.() ?? [])
      yield wholeOf(
        structure,
        n,
        items.map((edge, at) => [...(edge as number[]), (own as unknown[])[at]]),
      );
  }
}

/** Every way to pick `count` places below `base`, as an odometer that is reused. With `ascending`, each multiset once. */
function* odometer(count: number, base: (place: number) => number, ascending = false): Generator<number[]> {
  const digits = new Array<number>(count).fill(0);
  if (digits.some((_, place) => base(place) === 0)) return;
  for (;;) {
    yield digits;
    let place = count - 1;
    while (place >= 0 && digits[place] === base(place) - 1) place--;
    if (place < 0) return;
    digits[place]++;
    digits.fill(ascending ? digits[place] : 0, place + 1);
  }
}

function* words(alphabet: string, length: number): Generator<string> {
  for (const digits of odometer(length, () => alphabet.length)) yield digits.map((digit) => alphabet[digit]).join("");
}

function* boards(alphabet: string, rows: number, columns: number): Generator<string[]> {
  for (const cells of words(alphabet, rows * columns)) {
    yield Array.from({ length: rows }, (_, row) => cells.slice(row * columns, (row + 1) * columns));
  }
}

/** All positions within `extent`: a tuple's last field changes fastest, and shorter lists come first. */
export function* positionsUpTo(shape: Shape, extent: Extent): Generator<unknown> {
  const structure = structureOf(shape);
  if (tiesOf(shape).length > 0) {
    for (const variant of untied(shape, extent.length)) yield* positionsUpTo(variant, extent);
  } else if (structure) {
    const label = labelIn(shape);
    for (const [n, edges] of dimensions(shape, structure, extent.length))
      yield* structures(structure, n, edges, label && (() => positionsUpTo(labelsOf(label, edges), extent)));
  } else if (shape.kind === "int") {
    const [low, high] = numberRange(shape, extent);
    for (let n = low; n <= high; n++) yield n;
  } else if (shape.kind === "tuple") {
    const fields = shape.fields.map((field) => [...positionsUpTo(field, extent)]);
    for (const digits of odometer(fields.length, (place) => fields[place].length)) {
      yield digits.map((digit, place) => fields[place][digit]);
    }
  } else if (shape.kind === "grid") {
    const [[top, bottom], [left, right]] = [shape, shape.columns].map((side) => lengthRange(side, extent.length));
    for (let rows = top; rows <= bottom; rows++) {
      for (let columns = left; columns <= right; columns++) yield* boards(shape.alphabet, rows, columns);
    }
  } else {
    const [low, high] = lengthRange(shape, extent.length);
    if (shape.kind === "text") {
      for (let length = low; length <= high; length++) yield* words(shape.alphabet, length);
      return;
    }
    const items = high === 0 ? [] : [...positionsUpTo(shape.item, extent)].sort(compare);
    for (let length = low; length <= high && (length === 0 || items.length > 0); length++) {
      for (const digits of odometer(length, () => items.length, shape.kind === "multiset")) {
        yield digits.map((digit) => items[digit]);
      }
    }
  }
}

/** The sum of `count` over `items`. It stops at Infinity. */
function sumOver<T>(items: Iterable<T>, count: (item: T) => number): number {
  let total = 0;
  for (const item of items) {
    total += count(item);
    if (total === Infinity) break;
  }
  return total;
}

/** How many positions `positionsUpTo` gives, or for acyclic graphs a bound: rounded past 2^53, and Infinity past 10^308. */
export function countPositions(shape: Shape, extent: Extent): number {
  if (tiesOf(shape).length > 0) return sumOver(untied(shape, extent.length), (own) => countPositions(own, extent));
  const structure = structureOf(shape);
  if (structure) {
    const label = labelIn(shape);
    const labels = label ? countPositions(label, extent) : 1;
    return sumOver(
      dimensions(shape, structure, extent.length),
      ([n, edges]) => labels ** edges && labels ** edges * countSkeletons(structure, n, edges),
    );
  }
  if (shape.kind === "int") {
    const [low, high] = numberRange(shape, extent);
    return Math.max(0, high - low + 1);
  }
  if (shape.kind === "tuple") {
    const counts = shape.fields.map((field) => countPositions(field, extent));
    return counts.includes(0) ? 0 : counts.reduce((product, count) => product * count);
  }
  let total = 0;
  if (shape.kind === "grid") {
    const [[top, bottom], [left, right]] = [shape, shape.columns].map((side) => lengthRange(side, extent.length));
    if (shape.alphabet.length === 1) return (bottom - top + 1) * (right - left + 1);
    for (let rows = top; rows <= bottom && total < Infinity; rows++) {
      for (let columns = left; columns <= right && total < Infinity; columns++) {
        total += shape.alphabet.length ** (rows * columns);
      }
    }
    return total;
  }
  const [low, high] = lengthRange(shape, extent.length);
  const items = shape.kind === "text" ? shape.alphabet.length : countPositions(shape.item, extent);
  if (items <= 1) return items === 1 ? high - low + 1 : Number(low === 0);
  if (shape.kind === "multiset") {
    const upToHigh = choose(items, high);
    return upToHigh === Infinity || low === 0 ? upToHigh : upToHigh - choose(items, low - 1);
  }
  for (let length = low; length <= high && total < Infinity; length++) total += items ** length;
  return total;
}

function sizeRange(shape: Shape): [least: number, most: number] {
  const structure = structureOf(shape);
  if (structure) {
    const label = labelIn(shape);
    const each = label ? sizeRange(label) : [0, 0];
    const [least, most] = orderRange(shape, structure, Infinity).map((n, side) => {
      const edges = edgeRange(shape, structure, n, Infinity)[side];
      return sizeWithoutLabels(structure, n, edges) + (edges && each[side] && edges * each[side]);
    });
    return [least, most];
  }
  switch (shape.kind) {
    case "int":
      if (shape.role) return [0, 0];
      return [0, Math.max(Number(shape.max ?? Infinity) - origin(shape), origin(shape) - Number(shape.min))];
    case "tuple":
      return shape.fields.map(sizeRange).reduce(([a, b], [c, d]) => [a + c, b + d]);
    case "text":
      return [shape.minLength, shape.maxLength ?? Infinity];
    case "grid":
      return [
        shape.minLength * shape.columns.minLength,
        (shape.maxLength ?? Infinity) * (shape.columns.maxLength ?? Infinity),
      ];
    default: {
      const [least, most] = sizeRange(shape.item);
      return [shape.minLength * (1 + least), shape.maxLength === 0 ? 0 : (shape.maxLength ?? Infinity) * (1 + most)];
    }
  }
}

function* tuplesOfSize(fields: readonly Shape[], size: number): Generator<unknown[]> {
  if (fields.length === 0) {
    yield [];
    return;
  }
  const [least, most] = sizeRange(fields[0]);
  const rest = fields.slice(1);
  const [restLeast, restMost] = rest.map(sizeRange).reduce(([a, b], [c, d]) => [a + c, b + d], [0, 0]);
  for (let own = Math.max(least, size - restMost); own <= Math.min(most, size - restLeast); own++) {
    for (const first of ofSize(fields[0], own)) {
      for (const others of tuplesOfSize(rest, size - own)) yield [first, ...others];
    }
  }
}

/** Lists of `length` items whose own sizes add up to `size`. A multiset's items come in order of size, then value. */
function* listsOfSize(shape: ListShape, length: number, size: number, prefix: unknown[]): Generator<unknown[]> {
  if (length === 0) {
    if (size === 0) yield shape.kind === "multiset" ? prefix.toSorted(compare) : prefix.slice();
    return;
  }
  const [least, most] = sizeRange(shape.item);
  const sorted = shape.kind === "multiset";
  const previous = sorted && prefix.length > 0 ? sizeOf(shape.item, prefix.at(-1)) : -1;
  const low = Math.max(least, previous, length === 1 ? size : size - (length - 1) * most);
  const high = Math.min(most, sorted ? size / length : size - (length - 1) * least);
  for (let own = low; own <= high; own++) {
    for (const item of ofSize(shape.item, own)) {
      if (own === previous && compare(item, prefix.at(-1)) < 0) continue;
      prefix.push(item);
      yield* listsOfSize(shape, length - 1, size - own, prefix);
      prefix.pop();
    }
  }
}

function* structuresOfSize(shape: Shape, structure: Structure, size: number): Generator<unknown> {
  const label = labelIn(shape);
  for (const [n, edges] of dimensions(shape, structure, size + 1)) {
    if (sizeWithoutLabels(structure, n, 0) > size) return;
    const rest = size - sizeWithoutLabels(structure, n, edges);

    if (label ? rest < 0 : rest !== 0) continue;
    yield* structures(structure, n, edges, label && (() => listsOfSize(labelsOf(label, edges), edges, rest, [])));
  }
}

function* ofSize(shape: Shape, size: number): Generator<unknown> {
  const structure = structureOf(shape);
  if (tiesOf(shape).length > 0) {
    // No list is longer than the size, though a number that is tied to it may be.
    const slack = Math.max(
      ...tiesOf(shape)
        .flat()
        .map(({ plus }) => Math.abs(plus)),
    );
    for (const variant of untied(shape, size + 1 + 2 * slack)) {
      const [least, most] = sizeRange(variant);
      if (least <= size && size <= most) yield* ofSize(variant, size);
    }
  } else if (structure) yield* structuresOfSize(shape, structure, size);
  else if (shape.kind === "int" && shape.role) yield* positionsUpTo(shape, { to: 0, length: Infinity });
  else if (shape.kind === "int") {
    if (origin(shape) + size <= (shape.max ?? Infinity)) yield origin(shape) + size;
    if (size > 0 && origin(shape) - size >= shape.min) yield origin(shape) - size;
  } else if (shape.kind === "tuple") yield* tuplesOfSize(shape.fields, size);
  else if (shape.kind === "text") yield* words(shape.alphabet, size);
  else if (shape.kind === "grid") {
    const [[top, bottom], [left, right]] = [shape, shape.columns].map((side) => lengthRange(side, size));
    for (let rows = top; rows <= bottom; rows++) {
      const columns = size / rows;
      if (Number.isInteger(columns) && left <= columns && columns <= right)
        yield* boards(shape.alphabet, rows, columns);
    }
  } else {
    for (let length = shape.minLength; length <= Math.min(size, shape.maxLength ?? size); length++) {
      yield* listsOfSize(shape, length, size - length, []);
    }
  }
}

/** Every position within the shape's bounds, smallest first. It ends only if the shape is finite. */
export function* positionsBySize(shape: Shape): Generator<unknown> {
  const [least, most] = sizeRange(shape);
  for (let size = least; size <= most; size++) yield* ofSize(shape, size);
}

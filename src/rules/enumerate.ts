// Positions in order. They are normalised and within the shape's bounds; `valid` is for the caller to ask.

import { compare } from "./positions.js";
import type { IntShape, Lengths, ListShape, Shape } from "./shapes.js";
import { origin, sizeOf } from "./size.js";

/** Numbers from `-to` to `to`; lists, text and a grid's sides up to `length`, or the shape's least. */
export interface Extent {
  readonly to: number;
  readonly length: number;
}

export function numberRange({ min, max = Infinity }: IntShape, to: number): [low: number, high: number] {
  return [Math.max(Number(min), -Math.abs(to)) || 0, Math.min(Number(max), to)];
}

export function lengthRange({ minLength, maxLength = Infinity }: Lengths, length: number): [low: number, high: number] {
  return [minLength, Math.max(minLength, Math.min(maxLength, length))];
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
  if (shape.kind === "int") {
    const [low, high] = numberRange(shape, extent.to);
    for (let n = low; n <= high; n++) yield n;
  } else if (shape.kind === "tuple") {
    const fields = shape.fields.map((field) => [...positionsUpTo(field, extent)]);
    for (const digits of odometer(fields.length, (place) => fields[place].length)) {
      yield digits.map((digit, place) => fields[place][digit]);
    }
  } else if (shape.kind === "grid") {
    for (let rows = 1; rows <= extent.length; rows++) {
      for (let columns = 1; columns <= extent.length; columns++) yield* boards(shape.alphabet, rows, columns);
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

/** How many positions `positionsUpTo` gives: rounded past 2^53, and Infinity past 10^308. */
export function countPositions(shape: Shape, extent: Extent): number {
  if (shape.kind === "int") {
    const [low, high] = numberRange(shape, extent.to);
    return Math.max(0, high - low + 1);
  }
  if (shape.kind === "tuple") {
    const counts = shape.fields.map((field) => countPositions(field, extent));
    return counts.includes(0) ? 0 : counts.reduce((product, count) => product * count);
  }
  let total = 0;
  if (shape.kind === "grid") {
    if (shape.alphabet.length === 1) return extent.length ** 2;
    for (let rows = 1; rows <= extent.length && total < Infinity; rows++) {
      for (let columns = 1; columns <= extent.length && total < Infinity; columns++) {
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

/** C(a + b, a): the multisets of at most `b` items from `a`. */
function choose(a: number, b: number): number {
  let ways = 1;
  for (let k = 1; k <= Math.min(a, b) && ways < Infinity; k++) ways = Math.round((ways * (Math.max(a, b) + k)) / k);
  return ways;
}

function sizeRange(shape: Shape): [least: number, most: number] {
  switch (shape.kind) {
    case "int":
      return [0, Math.max(Number(shape.max ?? Infinity) - origin(shape), origin(shape) - Number(shape.min))];
    case "tuple":
      return shape.fields.map(sizeRange).reduce(([a, b], [c, d]) => [a + c, b + d]);
    case "text":
      return [shape.minLength, shape.maxLength ?? Infinity];
    case "grid":
      return [1, Infinity];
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

function* ofSize(shape: Shape, size: number): Generator<unknown> {
  if (shape.kind === "int") {
    if (origin(shape) + size <= (shape.max ?? Infinity)) yield origin(shape) + size;
    if (size > 0 && origin(shape) - size >= shape.min) yield origin(shape) - size;
  } else if (shape.kind === "tuple") yield* tuplesOfSize(shape.fields, size);
  else if (shape.kind === "text") yield* words(shape.alphabet, size);
  else if (shape.kind === "grid") {
    for (let rows = 1; rows <= size; rows++) if (size % rows === 0) yield* boards(shape.alphabet, rows, size / rows);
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

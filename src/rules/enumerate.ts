// Positions in order. They are normalised and within the shape's bounds; `valid` is for the caller to ask.
import { compare } from "./positions.js";
import type { IntShape, Lengths, Shape } from "./shapes.js";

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

export function* words(alphabet: string, length: number): Generator<string> {
  for (const digits of odometer(length, () => alphabet.length)) yield digits.map((digit) => alphabet[digit]).join("");
}

export function* boards(alphabet: string, rows: number, columns: number): Generator<string[]> {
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

// What "smallest" means for a counterexample.
import { boards, words } from "./enumerate.js";
import { compare, inBounds, normalize } from "./positions.js";
import type { IntShape, ListShape, Shape } from "./shapes.js";

/** The allowed number that is nearest to 0. */
function origin({ min, max = Infinity }: IntShape): number {
  return Math.max(Number(min), Math.min(Number(max), 0));
}

/** A number counts its distance from the allowed number nearest 0. Each item, letter or cell counts one more. */
export function sizeOf(shape: Shape, position: unknown): number {
  const items = position as readonly unknown[];
  switch (shape.kind) {
    case "int":
      return Math.abs(Number(position) - origin(shape));
    case "tuple":
      return shape.fields.reduce((size, field, index) => size + sizeOf(field, items[index]), 0);
    case "text":
      return items.length;
    case "grid":
      return items.join("").length;
    default:
      return items.reduce<number>((size, item) => size + 1 + sizeOf(shape.item, item), 0);
  }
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

function* reductions(shape: Shape, position: unknown): Generator<unknown> {
  if (shape.kind === "int") {
    for (let step = BigInt(position as number) - BigInt(origin(shape)); step !== 0n; step /= 2n) {
      const smaller = BigInt(position as number) - step;
      yield Number.isSafeInteger(Number(smaller)) ? Number(smaller) : smaller;
    }
    return;
  }
  const items = position as readonly unknown[];
  if (shape.kind !== "tuple") {
    for (let run = items.length; run > 0; run >>= 1) {
      for (let at = 0; at + run <= items.length; at += run) yield items.slice(0, at).concat(items.slice(at + run));
    }
  }
  if (shape.kind === "grid") {
    const rows = position as readonly string[];
    for (let at = 0; at < rows[0].length; at++) yield rows.map((row) => row.slice(0, at) + row.slice(at + 1));
  } else if (shape.kind !== "text") {
    for (const [index, item] of items.entries()) {
      const inner = shape.kind === "tuple" ? shape.fields[index] : shape.item;
      for (const smaller of reductions(inner, item)) yield items.with(index, smaller);
    }
  }
}

/** Strictly smaller positions near `position`, the boldest cuts first. */
export function* shrinks(shape: Shape, position: unknown): Generator<unknown> {
  for (const smaller of reductions(shape, position)) if (inBounds(shape, smaller)) yield normalize(shape, smaller);
}

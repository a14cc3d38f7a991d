import { type Extent, lengthRange, numberRange } from "./enumerate.js";
import { compare } from "./positions.js";
import type { Shape } from "./shapes.js";

/** Seeded random numbers: a Weyl sequence through an integer hash. The same seed gives the same numbers anywhere. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = scramble(scramble(seed | 0) ^ Math.floor(seed / 2 ** 32));
  }

  /** In [0, 1), with 53 random bits. */
  next(): number {
    return ((this.word() >>> 5) * 2 ** 26 + (this.word() >>> 6)) / 2 ** 53;
  }

  /** A whole number from 0 to `count - 1`. */
  below(count: number): number {
    return Math.floor(this.next() * count);
  }

  /** A whole number from `low` to `high`, both included. */
  between(low: number, high: number): number {
    return low + this.below(high - low + 1);
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.below(items.length)];
  }

  private word(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    return scramble(this.state);
  }
}

function scramble(word: number): number {
  const a = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35);
  return b ^ (b >>> 16);
}

/** A normalised position within `extent` and the shape's bounds. Where the two conflict, the bounds win. */
export function randomPosition(shape: Shape, random: Random, extent: Extent): unknown {
  const word = (alphabet: string, length: number): string =>
    Array.from({ length }, () => random.pick(alphabet)).join("");
  switch (shape.kind) {
    case "int": {
      const [low, high] = numberRange(shape, Math.min(extent.to, Number.MAX_SAFE_INTEGER));
      if (low <= high) return random.between(low, high);
      return Math.max(Number(shape.min), high);
    }
    case "tuple":
      return shape.fields.map((field) => randomPosition(field, random, extent));
    case "text":
      return word(shape.alphabet, random.between(...lengthRange(shape, extent.length)));
    case "grid": {
      const side = Math.max(1, extent.length);
      const columns = random.between(1, side);
      return Array.from({ length: random.between(1, side) }, () => word(shape.alphabet, columns));
    }
    default: {
      const length = random.between(...lengthRange(shape, extent.length));
      const items = Array.from({ length }, () => randomPosition(shape.item, random, extent));
      return shape.kind === "multiset" ? items.sort(compare) : items;
    }
  }
}

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const order = items.slice();
  for (let at = order.length - 1; at > 0; at--) {
    const other = random.below(at + 1);
    [order[at], order[other]] = [order[other], order[at]];
  }
  return order;
}

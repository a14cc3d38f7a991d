import { add, type Integer, narrow } from "./integer.js";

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

  /** As `between`, for any size. */
  integer(low: Integer, high: Integer): Integer {
    if (typeof low === "number" && typeof high === "number" && low <= high && high - low < 2 ** 48)
      return this.between(low, high);
    const span = BigInt(high) - BigInt(low) + 1n;
    let bits = 0n;
    for (let left = span << 32n; left > 0n; left >>= 32n) bits = (bits << 32n) | BigInt(this.below(2 ** 32));
    return span > 0n ? add(low, narrow(bits % span)) : low;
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

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const order = items.slice();
  for (let at = order.length - 1; at > 0; at--) {
    const other = random.below(at + 1);
    [order[at], order[other]] = [order[other], order[at]];
  }
  return order;
}

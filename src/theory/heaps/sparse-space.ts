// The sparse-space phenomenon (Berlekamp, Conway and Guy): a mask parts the values into common and rare by the parity
// of their masked bits, such that two common values XOR to a rare one. So a split with a common value has a rare part.
// That is true for every mask; a good one leaves few rare heaps.
import type { ValueArray } from "./store.js";

export interface SparseSpace {
  readonly mask: number;
  /** Bit r is the parity that `value & mask` has for the common values among the splits of a rest of parity r. */
  readonly commonParity: number;
  /** How many of the known heaps are rare. */
  readonly rareCount: number;
}

/** 1 if `bits`, which are at most 16, hold an odd number of ones. */
function parityOf(bits: number): number {
  const byte = bits ^ (bits >> 8);
  return (0x6996 >> ((byte ^ (byte >> 4)) & 15)) & 1;
}

/** Whether only a split with a rare part can give `rest` the option `value`. */
export function isCommon({ mask, commonParity }: SparseSpace, value: number, rest: number): boolean {
  return parityOf(value & mask) === ((commonParity >> (rest & 1)) & 1);
}

/** The Walsh-Hadamard transform, in place: item m becomes the sum of all items v, negated where `v & m` is odd. */
function transform(items: Int32Array): void {
  for (let half = 1; half < items.length; half *= 2) {
    for (let index = 0; index < items.length; index++) {
      if (index & half) continue;
      const other = items[index + half];
      items[index + half] = items[index] - other;
      items[index] += other;
    }
  }
}

/** How often each value stands among the heaps so far. It is kept up, so each heap is counted once. */
export class ValueCounts {
  private readonly take: number;
  private readonly byParity: boolean;
  /** For each value, the heaps whose rest after the first splitting take is even, then those where it is odd. */
  private counts = new Int32Array();
  private next = 1;

  /**
   * If all the takes that split have one parity, the mask may count that of the rest as well: each part counts with
   * the parity of its own rest, and those of two parts add up to that of their sum.
   */
  constructor(splits: readonly number[], unequal: boolean) {
    this.take = splits[0];
    this.byParity = !unequal && splits.every((take) => (take - splits[0]) % 2 === 0);
  }

  /** The mask with the fewest rare heaps. */
  sparsest(values: ValueArray, range: number): SparseSpace {
    const counts = new Int32Array(2 * range);
    counts.set(this.counts);
    for (let heap = this.next; heap < values.length; heap++) counts[2 * values[heap] + ((heap - this.take) & 1)]++;
    this.counts = counts;
    this.next = values.length;
    const balance = counts.slice();
    transform(balance);
    let best = 0;
    for (let mask = 0; mask < balance.length; mask += this.byParity ? 1 : 2)
      if (balance[mask] < balance[best]) best = mask;
    return {
      mask: best >> 1,
      commonParity: best & 1 ? 0b01 : 0b11,
      rareCount: (values.length - 1 + balance[best]) / 2,
    };
  }

  /** The rare heaps, ascending. Often they are all small, so the search ends at the last. */
  rareHeaps(values: ValueArray, space: SparseSpace): Int32Array {
    const heaps = new Int32Array(space.rareCount);
    for (let heap = 1, count = 0; count < heaps.length; heap++) {
      if (!isCommon(space, values[heap], heap - this.take)) heaps[count++] = heap;
    }
    return heaps;
  }
}

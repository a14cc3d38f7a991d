// An option with a rare value may come from any split of a heap. The sieve tries the splits with a sample of the parts,
// and a scan of all splits finds whatever those miss, so every choice here is about speed alone.
import type { ValueArray } from "./store.js";

// Costs for one heap, in nanoseconds, measured on a 2 GHz Zen core: of a probe, a mark, and a byte of splits scanned.
export const PROBE_COST = 0.005;
export const MARK_COST = 0.8;
export const SCAN_COST = 0.04;

/** How many of the last values stand for those to come. */
const RECENT = 2 ** 14;

/** The share that each value has of the last heaps. */
export function recentShares(values: ValueArray, range: number): Float64Array {
  const recent = Math.min(RECENT, values.length >> 1);
  const shares = new Float64Array(range);
  for (let heap = values.length - recent; heap < values.length; heap++) shares[values[heap]] += 1 / recent;
  return shares;
}

/**
 * The number of samples that costs least together with the scans that it leaves, given what those cost with `count`
 * of them. The scans were measured to fall as about the 1.5th power of the samples.
 */
export function rebalanced(count: number, sampleCost: number, scanCost: number): number {
  return count * Math.min(Math.max(((1.5 * scanCost) / (count * sampleCost)) ** 0.4, 0.5), 3);
}

/** `count` of the `span` parts from `first` on, ascending. The golden ratio keeps them from favouring any residue. */
export function spreadParts(first: number, span: number, count: number): Int32Array {
  return new Int32Array(count).map((_, index) => first + ((index + ((index * 0.618034) % 1)) * span) / count);
}

/** Picks parts whose splits are likely to have a rare value: those whose own value XORs with it to a frequent one. */
export class PartPicker {
  /** The parts in order of value, and where those of each value begin. */
  private readonly parts: Int32Array;
  private readonly starts: Int32Array;
  /** The values that recent heaps have, and a weight for each. */
  private readonly frequent: number[];
  private readonly weights: number[];

  constructor(values: ValueArray, first: number, last: number, shares: Float64Array) {
    const ends = new Int32Array(shares.length + 1);
    for (let part = first; part <= last; part++) ends[values[part]]++;
    for (let value = 1; value < ends.length; value++) ends[value] += ends[value - 1];
    this.parts = new Int32Array(last - first + 1);
    for (let part = last; part >= first; part--) this.parts[--ends[values[part]]] = part;
    this.starts = ends;
    this.frequent = [...shares.keys()].filter((value) => shares[value] > 0);
    // Of the powers 0, 1, 2 and 4, the last missed least.
    this.weights = this.frequent.map((value) => shares[value] ** 4);
  }

  /** About `count` parts, evenly spread by weight, as neighbours tend to find and to miss together. */
  pick(target: number, count: number): number[] {
    const { parts, starts, frequent } = this;
    // No value gives more parts than it has, so the weights are scaled up until enough are given.
    let scale = 1;
    for (let round = 0; round < 4; round++) {
      let given = 0;
      for (let index = 0; index < frequent.length; index++) given += this.quota(target, index, scale);
      if (given === 0) return [];
      scale *= count / given;
    }
    const picked: number[] = [];
    for (let index = 0, owed = 0; index < frequent.length; index++) {
      const value = frequent[index] ^ target;
      const size = starts[value + 1] - starts[value];
      owed += this.quota(target, index, scale);
      const share = Math.min(Math.floor(owed), size);
      for (let item = 0; item < share; item++)
        picked.push(parts[starts[value] + Math.floor(((item + 0.5) * size) / share)]);
      owed -= share;
    }
    return picked;
  }

  private quota(target: number, index: number, scale: number): number {
    const value = this.frequent[index] ^ target;
    return Math.min(scale * this.weights[index], 1) * (this.starts[value + 1] - this.starts[value]);
  }
}

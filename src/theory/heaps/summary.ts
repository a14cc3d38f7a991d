import { type Integer, narrow } from "../../rules/integer.js";
import type { Period } from "./period.js";
import type { ValueArray } from "./store.js";

/** Figures of G(0) to G(N). */
export interface HeapSummary {
  readonly last: number;
  readonly max: number;
  readonly sum: Integer;
  /** How many values are 0: the heaps that the mover loses. */
  readonly zeros: Integer;
}

interface Totals {
  max: number;
  sum: bigint;
  zeros: bigint;
}

/** Few enough values that their sum is exact in a number. */
const CHUNK = 2 ** 20;

/** Adds `values` to `totals`, `times` over. */
function addTo(totals: Totals, values: ValueArray, times: bigint): void {
  for (let start = 0; start < values.length; start += CHUNK) {
    const end = Math.min(start + CHUNK, values.length);
    let [max, sum, zeros] = [totals.max, 0, 0];
    for (let heap = start; heap < end; heap++) {
      const value = values[heap];
      if (value > max) max = value;
      if (value === 0) zeros++;
      sum += value;
    }
    totals.max = max;
    totals.sum += BigInt(sum) * times;
    totals.zeros += BigInt(zeros) * times;
  }
}

/** The largest value, the sum and the zeros of G(0) to G(to). Beyond `values`, it needs a period. */
export function totalsTo(to: Integer, values: ValueArray, cycle: Period | undefined): Omit<HeapSummary, "last"> {
  const totals: Totals = { max: 0, sum: 0n, zeros: 0n };
  if (to < values.length || !cycle) addTo(totals, values.subarray(0, Number(to) + 1), 1n);
  else {
    const { preperiod, period } = cycle;
    const periodic = BigInt(to) + 1n - BigInt(preperiod);
    addTo(totals, values.subarray(0, preperiod + Number(periodic % BigInt(period))), 1n);
    addTo(totals, values.subarray(preperiod, preperiod + period), periodic / BigInt(period));
  }
  return { max: totals.max, sum: narrow(totals.sum), zeros: narrow(totals.zeros) };
}

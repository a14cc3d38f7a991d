// Periods by theorem, never by appearance.
import type { HeapRules } from "../../rules/game.js";
import type { ValueArray } from "./store.js";

/** G(n + period) = G(n) for every n from `preperiod` on. Both are minimal. */
export interface Period {
  readonly period: number;
  readonly preperiod: number;
}

const BASE = 0x01000193;

/**
 * The least shift, up to `most`, at which the values from `start` on also stand earlier.
 * A rolling hash finds it in linear time and no memory; each match of the hash is then compared in full.
 */
function leastRepeat(values: ValueArray, start: number, most: number): number | undefined {
  if (most < 1) return undefined;
  const end = values.length;
  let wanted = 0;
  let power = 1;
  for (let heap = end - 1; heap >= start; heap--) {
    wanted = (Math.imul(wanted, BASE) + values[heap]) | 0;
    power = Math.imul(power, BASE);
  }
  for (let shift = 1, hash = wanted; shift <= most; shift++) {
    hash = (Math.imul(hash, BASE) + values[start - shift] - Math.imul(power, values[end - shift])) | 0;
    if (hash === wanted && repeatsFrom(values, shift) <= start - shift) return shift;
  }
  return undefined;
}

/** The first heap from which the known values repeat after `shift`. */
function repeatsFrom(values: ValueArray, shift: number): number {
  let heap = values.length - shift;
  while (heap > 0 && values[heap - 1] === values[heap - 1 + shift]) heap--;
  return heap;
}

/**
 * In a subtraction game whose largest take is t, each value from G(t) on is fixed by the t before it.
 * So once t values in a row repeat, all later ones do.
 */
function repeatedWindow(values: ValueArray, largestTake: number): number | undefined {
  const start = values.length - largestTake;
  return leastRepeat(values, start, start);
}

/**
 * Guy and Smith's theorem: in an octal game whose largest take is t, if G(n + p) = G(n) for e <= n < 2e + p + t, then
 * for all n >= e. It needs e >= 1, as the proof takes p from the larger part of a split, which must stay a heap; that
 * also covers heaps taken whole and a leading 4. So the values from e + p on must repeat, for 2(e + p) + t values known.
 */
function guySmith(values: ValueArray, largestTake: number): number | undefined {
  const start = Math.floor((values.length - largestTake) / 2);
  return leastRepeat(values, start, start - 1);
}

/**
 * The period that G(0), G(1), … prove, if they prove one. The least period divides every other and starts at the same
 * heap, so it passes whenever another does. No such theorem is known for Grundy's game.
 */
export function provePeriod(heap: HeapRules, values: ValueArray): Period | undefined {
  if (heap.kind === "grundy") return undefined;
  const period =
    heap.kind === "subtract"
      ? repeatedWindow(values, heap.takes[heap.takes.length - 1])
      : guySmith(values, heap.digits.length - 1);
  return period === undefined ? undefined : { period, preperiod: repeatsFrom(values, period) };
}

/** The theorem that `provePeriod` rests on, to follow "proved by". */
export function theoremOf(heap: HeapRules): string {
  return heap.kind === "subtract" ? "a repeated window of values" : "Guy and Smith's theorem";
}

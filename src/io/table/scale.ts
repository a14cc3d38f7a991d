// The axes of a plot, for the command's pictures and the page's.
import { max, min, ticks } from "d3-array";
import { NAMES } from "../../rules/players.js";
import { byRarity, MEASURE_NAMES, measureOf } from "./measure.js";
import type { TableRow } from "./row.js";

/** Whole numbers from `low` to `high`, each in the middle of an equal share of `size` pixels. */
export interface Scale {
  readonly name: string;
  readonly low: number;
  readonly high: number;
  readonly size: number;
  /** What 0, 1 and so on stand for, if not for themselves. */
  readonly words?: readonly string[];
}

export const share = ({ low, high, size }: Scale): number => size / (high - low + 1);
export const offset = (scale: Scale, value: number): number => (value - scale.low + 0.5) * share(scale);

export function scaleOver(name: string, values: readonly number[], size: number): Scale {
  return { name, low: min(values) ?? 0, high: max(values) ?? 0, size };
}

/** Round whole numbers along a scale, at most about `most` of them. */
export function ticksOf({ low, high }: Scale, most: number): number[] {
  // d3 may give half as many again as it is asked for, and gives fractions if asked for more than the span.
  return ticks(low, high, Math.max(1, Math.min(most / 1.5, high - low)));
}

/** The upright axis of a scatter plot: the rows' values if each has one, and else their outcomes, at half the size. */
export function heightsOf(rows: readonly TableRow[], size: number): { scale: Scale; height(row: TableRow): number } {
  const measure = rows.every((row) => (row.grundy ?? row.score) !== undefined) ? measureOf(rows) : "winner";
  const name = MEASURE_NAMES[measure];
  if (measure !== "winner") {
    const height = (row: TableRow): number => Number(row[measure]);
    return { scale: scaleOver(name, [0, 1, ...rows.map(height)], size), height };
  }
  const outcomes = byRarity(rows).includes("draw") ? (["bob", "draw", "alice"] as const) : (["bob", "alice"] as const);
  const words = outcomes.map((winner) => NAMES[winner]);
  const height = (row: TableRow): number => words.indexOf(NAMES[row.winner]);
  return { scale: { name, low: 0, high: words.length - 1, size: size / 2, words }, height };
}

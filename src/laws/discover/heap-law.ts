// The law of a subtraction or octal game, alone or in a sum, from a period that a theorem proves.
import { theoremOf } from "../../heaps/period.js";
import { HeapValues } from "../../heaps/values.js";
import type { AnyGame, HeapRules } from "../../rules/game.js";
import type { Budget } from "../../rules/limits.js";
import { type Expr, variable } from "../language/tree.js";
import { nonZero, partsOfSum } from "./independence.js";
import { findPeriod, type Period, periodicLaw } from "./periods.js";
import { simplified } from "./simplify.js";

/** A longer table is no law to read or paste. */
const LONGEST_TABLE = 12_000;
const COPIES = 3;

export interface HeapLaw {
  /** Undefined where the period is too long to write out. */
  readonly expr: Expr | undefined;
  readonly period: number;
  readonly preperiod: number;
  readonly theorem: string;
}

function written(game: AnyGame, values: HeapValues, size: number): Expr {
  const { part } = game;
  const sequence = Array.from({ length: COPIES * size }, (_, n) => (part ? values.at(n) : Number(values.at(n) !== 0)));
  // Winners may repeat sooner than values. A shift that holds through a whole proved period holds for ever.
  const law = periodicLaw(
    variable("n"),
    0,
    sequence,
    findPeriod(sequence, false, COPIES) as Period,
    part !== undefined,
  );
  return simplified(part ? nonZero([partsOfSum(part)], [law]) : law);
}

/** Undefined unless a period is proved within `seconds`. */
export async function heapLaw(
  game: AnyGame,
  heap: HeapRules,
  budget: Budget,
  seconds: number,
): Promise<HeapLaw | undefined> {
  const values = new HeapValues(heap, budget);
  try {
    await values.findPeriod(budget.within(seconds));
    const { period, preperiod } = values;
    if (period === null || preperiod === null) return undefined;
    const size = period + preperiod;
    const expr = size > LONGEST_TABLE ? undefined : written(game, values, size);
    return { expr, period, preperiod, theorem: theoremOf(heap) };
  } finally {
    values.dispose();
  }
}

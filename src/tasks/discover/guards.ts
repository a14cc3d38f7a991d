// The conditions under which an expression that fits only some of the examples is right.
import { countBits } from "../../rules/integer.js";
import type { Work } from "../../rules/limits.js";
import { both, type Rows, without } from "./bits.js";
import { type Conditions, countWithin, rowsOf } from "./conditions.js";
import { opposite } from "./logic.js";
import type { LazyExpr } from "./terms.js";

/** An expression that is right on some of the examples. */
export interface Piece extends LazyExpr {
  readonly right: Rows;
}

/** Where `test` holds, the answer is `leaf`. */
export interface Case {
  readonly test: LazyExpr;
  readonly leaf: LazyExpr;
}

interface Guard {
  readonly test: LazyExpr;
  readonly holds: Rows;
  readonly hits: number;
}

const MOST_CONDITIONS = 30_000;
const MOST_TEST_COST = 14;
const MOST_CASES = 40;
/** About what it costs to write one more case, beside its test and its leaf. */
const CASE = 6;

/** The best few conditions that, among `rows`, hold only on `right`. */
export function guardsOf(conditions: Conditions, rows: Rows, right: Rows, limit: number): Guard[] {
  const { words, exprs } = conditions;
  const wrong = without(rows, right);
  const found: Guard[] = [];
  let most = 0;
  for (let index = 0, end = Math.min(countWithin(conditions, limit), MOST_CONDITIONS); index < end; index++) {
    for (let flip = 0; flip >= -1; flip--) {
      let hits = 0;
      let at = 0;
      for (; at < words.length && ((words[at][index] ^ flip) & wrong[at]) === 0; at++) {
        hits += countBits((words[at][index] ^ flip) & rows[at]);
      }
      if (at < words.length || hits <= most) continue;
      most = hits;
      const own = rowsOf(conditions, index);
      const test = flip === 0 ? exprs[index] : opposite(exprs[index]);
      found.push({ test, holds: flip === 0 ? both(rows, own) : without(rows, own), hits });
    }
  }
  const worth = ({ hits, test }: Guard): number => hits / (test.cost + CASE);
  return found.sort((a, b) => worth(b) - worth(a)).slice(0, 3);
}

/** The cases with one of `pieces` as their leaf that settle the most examples for their cost. */
export function* firstCases(conditions: Conditions, pieces: readonly (readonly [LazyExpr, Rows])[]): Work<Case[]> {
  const found: (Case & { worth: number })[] = [];
  for (const [leaf, right] of pieces) {
    for (const { test, hits } of guardsOf(conditions, conditions.all, right, MOST_TEST_COST)) {
      const cost = test.cost + leaf.cost;
      if (hits > cost) found.push({ test, leaf, worth: hits / (cost + CASE) });
    }
    yield;
  }
  return found.sort((a, b) => b.worth - a.worth).slice(0, MOST_CASES);
}

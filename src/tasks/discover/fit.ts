// One round of search: the cheapest laws that agree with a sample of the examples.

import { literal } from "../../lang/tree.js";
import type { Work } from "../../rules/limits.js";
import { addAimedConditions } from "./aimed.js";
import { both, rowsWhere, sizeOfRows, without } from "./bits.js";
import { addConditions, ConditionSet, rowsOf, within } from "./conditions.js";
import type { FeatureLimits, Features } from "./features.js";
import { Joiner, opposite } from "./logic.js";
import { NumberFitter } from "./numbers.js";
import { probe } from "./probe.js";
import type { Example } from "./survey.js";
import { enumerateTerms, type LazyExpr } from "./terms.js";

/** How hard a round looks. */
export interface Level extends FeatureLimits {
  readonly terms: number;
  /** The maximum cost of a law. */
  readonly limit: number;
  /** How many ways of joining conditions are tried. */
  readonly effort: number;
}

/** A law for part of the positions: where `test` holds, the answer is `value`. */
export interface Rule {
  readonly test: LazyExpr;
  readonly value: number;
}

export interface Fit {
  /** Cheapest first. */
  readonly laws: readonly LazyExpr[];
  /** The most telling first. */
  readonly rules: readonly Rule[];
}

/** A few plain tests read better than one clever test, so a law of conditions this cheap counts as shorter than it is. */
const PLAIN = 6;
const PLAIN_BONUS = 4;

export function* fitSample(features: Features, sample: readonly Example[], numeric: boolean, level: Level): Work<Fit> {
  const target = Int32Array.from(sample, ({ value }) => value);
  const [first] = sample;
  if (sample.every(({ value }) => value === first.value)) {
    return { laws: [{ cost: 1, expr: () => literal(numeric ? first.value : first.value !== 0) }], rules: [] };
  }
  const listed = yield* enumerateTerms(yield* features.atoms(sample, level), sample.length, level.terms);
  const probed = yield* probe(listed, target, numeric, 15 * level.terms);
  const terms = [...listed, ...probed].sort((a, b) => a.cost - b.cost);
  const set = new ConditionSet(sample.length);
  yield* addConditions(set, numeric ? terms.slice(0, 6000) : terms, numeric ? 2000 : level.terms);
  const truths = target.map((value) => Number(value !== 0));
  yield* addAimedConditions(set, terms, truths, numeric ? 0 : 150 * level.terms);
  const conditions = set.finish();
  const trues = rowsWhere(sample.length, (row) => truths[row] === 1);
  const joiner = new Joiner(conditions, trues);
  const laws: LazyExpr[] = [];
  const offer = (law: LazyExpr | undefined): void => {
    if (law && law.cost < (laws[0]?.cost ?? level.limit + 1)) laws.unshift(law);
  };
  if (numeric) offer(yield* new NumberFitter(terms, conditions, target).fit(level.limit, level.effort));
  else {
    const plain = yield* new Joiner(within(conditions, PLAIN), trues).join(conditions.all, level.limit, 4);
    offer(plain && { ...plain, cost: plain.cost > 2 * PLAIN ? plain.cost - PLAIN_BONUS : plain.cost });
    offer(yield* joiner.parity());
    // A quick pass first, whose result bounds the thorough one.
    for (const effort of [1, level.effort]) {
      offer(yield* joiner.join(conditions.all, laws[0] ? laws[0].cost - 1 : level.limit, effort));
    }
  }
  const rules: Rule[] = [];
  for (const { index, settles } of joiner.splits(conditions.all, level.limit / 2)) {
    if (!settles) continue;
    const holds = rowsOf(conditions, index);
    const test = conditions.exprs[index];
    for (const rows of [both(conditions.all, holds), without(conditions.all, holds)]) {
      const yes = sizeOfRows(both(rows, trues));
      if (yes > 0 && (numeric || yes < sizeOfRows(rows))) continue;
      rules.push({ test: sizeOfRows(both(rows, holds)) > 0 ? test : opposite(test), value: Number(yes > 0) });
    }
  }
  return { laws, rules };
}

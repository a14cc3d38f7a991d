// One round of search: the cheapest laws that agree with a sample of the examples.

import { literal } from "../../lang/tree.js";
import type { Work } from "../../rules/limits.js";
import { addAimedConditions } from "./aimed.js";
import { both, type Rows, rowsWhere, sizeOfRows, without } from "./bits.js";
import { addConditions, ConditionSet, type Conditions, rowsOf, within } from "./conditions.js";
import type { FeatureLimits, Features } from "./features.js";
import { type Case, firstCases } from "./guards.js";
import { FALSE, Joiner, opposite, TRUE } from "./logic.js";
import { NumberFitter } from "./numbers.js";
import { isPlain } from "./price.js";
import { probe } from "./probe.js";
import { negative } from "./simplify.js";
import type { Example } from "./survey.js";
import { enumerateTerms, type LazyExpr } from "./terms.js";

/** How hard a round looks. */
export interface Level extends FeatureLimits {
  readonly terms: number;
  /** The maximum cost of a law. */
  readonly limit: number;
  /** How many ways of joining conditions are tried. */
  readonly effort: number;
  /** The most obscurity that a term or a condition may have. No limit unless given. */
  readonly obscurity?: number;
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
  /** Where there is no law: the cases that one might begin with. */
  readonly cases?: () => Work<readonly Case[]>;
}

/** A few plain tests read better than one clever test, so a law of conditions this cheap counts as shorter than it is. */
const PLAIN = 6;
const PLAIN_BONUS = 4;

/** How many of the cheapest conditions, or terms, may be the leaf of a first case. */
const LEAVES = 80;

function minus({ cost, expr }: LazyExpr): LazyExpr {
  return { cost, expr: () => negative(expr()) };
}

/** The constants and the cheapest conditions, each with the examples on which it gives the answer. */
function conditionLeaves(conditions: Conditions, trues: Rows): [LazyExpr, Rows][] {
  const { all, exprs } = conditions;
  const bothWays = (leaf: LazyExpr, other: LazyExpr, holds: Rows): [LazyExpr, Rows][] => {
    const wrong = holds.map((word, at) => word ^ trues[at]);
    return [
      [leaf, without(all, wrong)],
      [other, wrong],
    ];
  };
  const tests = exprs
    .slice(0, LEAVES)
    .flatMap((test, index) => bothWays(test, opposite(test), rowsOf(conditions, index)));
  return [...bothWays(TRUE, FALSE, all), ...tests];
}

export function* fitSample(features: Features, sample: readonly Example[], numeric: boolean, level: Level): Work<Fit> {
  const [{ value: first }] = sample;
  if (sample.every(({ value }) => value === first)) {
    const law = numeric ? { cost: 1, expr: () => literal(first) } : first ? TRUE : FALSE;
    return { laws: [law], rules: [] };
  }
  // Where only Bob scores, his total is the number with a law.
  const isNegative = numeric && sample.every(({ value }) => value <= 0);
  const signed = (lazy: LazyExpr): LazyExpr => (isNegative ? minus(lazy) : lazy);
  const target = Int32Array.from(sample, ({ value }) => (isNegative ? -value : value));
  const atoms = yield* features.atoms(sample, level);
  const listed = yield* enumerateTerms(atoms, sample.length, level.terms, level.obscurity);
  const probed = yield* probe(listed, target, numeric, 15 * level.terms);
  const terms = [...listed, ...probed.filter(({ expr }) => isPlain(expr, level.obscurity))].sort(
    (a, b) => a.cost - b.cost,
  );
  const set = new ConditionSet(sample.length, level.obscurity);
  yield* addConditions(set, numeric ? terms.slice(0, 6000) : terms, numeric ? 2000 : level.terms);
  const truths = target.map((value) => Number(value !== 0));
  yield* addAimedConditions(set, terms, truths, numeric ? 0 : 150 * level.terms);
  const conditions = set.finish();
  const trues = rowsWhere(sample.length, (row) => truths[row] === 1);
  const mayDiffer = level.obscurity === undefined;
  const joiner = new Joiner(conditions, trues, mayDiffer);
  const laws: LazyExpr[] = [];
  const offer = (law: LazyExpr | undefined): void => {
    if (law && law.cost < (laws[0]?.cost ?? level.limit + 1)) laws.unshift(law);
  };
  const numbers = numeric ? new NumberFitter(terms, conditions, target) : undefined;
  if (numbers) offer(yield* numbers.fit(level.limit, level.effort));
  else {
    const plain = yield* new Joiner(within(conditions, PLAIN), trues, mayDiffer).join(conditions.all, level.limit, 4);
    offer(plain && { ...plain, cost: plain.cost > 2 * PLAIN ? plain.cost - PLAIN_BONUS : plain.cost });
    if (mayDiffer) offer(yield* joiner.parity());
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
  const leaves = (): (readonly [LazyExpr, Rows])[] =>
    numbers
      ? numbers.pieces.slice(0, 3 * LEAVES).map((piece) => [signed(piece), piece.right])
      : conditionLeaves(conditions, trues);
  return { laws: laws.map(signed), rules, cases: () => firstCases(conditions, leaves()) };
}

// Conditions too costly to list blindly, found by looking at the answers.

import { binary, type Expr, literal } from "../../lang/tree.js";
import type { Work } from "../../rules/limits.js";
import { rowsWhere } from "./bits.js";
import type { ConditionSet } from "./conditions.js";
import { costOfForm, formExpr, type LinearForm, Span } from "./linear.js";
import { type Column, LARGEST } from "./operators.js";
import { isAmong } from "./periods.js";
import { fingerprint, randomWeights, type SampledTerm } from "./terms.js";

/** How many of the cheapest terms get remainders by any number, and lines of any slope. */
const WITH_REMAINDERS = 16;
const WITH_SLOPES = 6;
const LARGEST_MODULUS = 32;
const LARGEST_SLOPE = 100;
/** Fewer examples than this share a remainder or a line by chance. */
const FEWEST_ROWS = 6;

/** Bounds on one term past which all answers are the same. */
function addThresholds(set: ConditionSet, term: SampledTerm, answers: Column): void {
  const { values } = term;
  const low = [Infinity, Infinity];
  const high = [-Infinity, -Infinity];
  for (let row = 0; row < values.length; row++) {
    const answer = answers[row];
    if (values[row] < low[answer]) low[answer] = values[row];
    if (values[row] > high[answer]) high[answer] = values[row];
  }
  const cost = (bound: number): number => term.cost + 4 + Math.ceil(Math.log2(Math.abs(bound) + 1));
  for (const answer of [0, 1]) {
    if (low[answer] === high[answer]) set.addEqual(term, low[answer], cost(low[answer]));
    else if (high[answer] < low[1 - answer]) set.addAbove(term, high[answer], cost(high[answer]));
  }
}

/** Pairs of terms that are equal wherever the answer is `answer`. They meet in a hash table. */
function* addEqualities(set: ConditionSet, terms: readonly SampledTerm[], answers: Column, answer: number): Work<void> {
  const weights = randomWeights(answers.length).map((weight, row) => (answers[row] === answer ? weight : 0));
  const cheapest = new Map<number, SampledTerm>();
  let left = 2000;
  for (const [index, term] of terms.entries()) {
    const key = fingerprint(term.values, weights);
    const other = cheapest.get(key);
    if (!other) cheapest.set(key, term);
    else if (left-- > 0) set.addComparisons(other, term, other.cost + term.cost + 1);
    if (index % 1024 === 0) yield;
  }
}

/** Whether `a > b` or `a >= b` nearly decides the answers. Most pairs are dropped after a few rows. */
function nearlyDecides(a: Column, b: Column, answers: Column): boolean {
  let strict = 0;
  let loose = 0;
  for (let row = 0; row < answers.length; ) {
    for (const end = Math.min(row + 8, answers.length); row < end; row++) {
      strict += ((b[row] - a[row]) >>> 31) ^ answers[row];
      loose += ((a[row] - b[row]) >>> 31) ^ answers[row];
    }
    if (Math.min(strict, row - strict, loose, row - loose) > row >> 3) return false;
  }
  return true;
}

function* addInequalities(
  set: ConditionSet,
  terms: readonly SampledTerm[],
  answers: Column,
  pairs: number,
): Work<void> {
  let left = 2000;
  // Pairs (i, j) with i * j below a bound: the more one term costs, the less the other may.
  const bound = pairs / 3;
  for (let first = 0; (first + 1) ** 2 < bound && first < terms.length; first++) {
    const a = terms[first];
    const end = Math.min(terms.length, bound / (first + 1));
    for (let second = first + 1; second < end && left > 0; second++) {
      const b = terms[second];
      if (!nearlyDecides(a.values, b.values, answers)) continue;
      set.addComparisons(a, b, a.cost + b.cost + 1);
      left--;
    }
    yield;
  }
}

/** `form == 0`, with no minus sign on either side. */
function equation({ parts, constant }: LinearForm): Expr {
  const side = (sign: number): Expr =>
    formExpr({
      parts: parts
        .filter(({ factor }) => factor * sign > 0)
        .map(({ factor, term }) => ({ factor: factor * sign, term })),
      constant: Math.max(0, constant * sign),
    });
  return binary("==", side(1), side(-1));
}

/** Linear equations that hold wherever the answer is `answer`. */
function* addEquations(set: ConditionSet, terms: readonly SampledTerm[], answers: Column, answer: number): Work<void> {
  const rows = Array.from(answers.keys()).filter((row) => answers[row] === answer);
  const span = new Span(rows);
  for (const term of terms) {
    const relation = span.relate(term.values, term);
    if (!relation) continue;
    const { parts, constant } = relation.form;
    const form = { parts: [...parts, { factor: -relation.scale, term }], constant };
    // Any two points lie on a line, so a line must pass through more than that.
    const points = rows.map((row) => form.parts.map((part) => (part.term as SampledTerm).values[row]).join());
    if (parts.length > 0 && new Set(points).size < parts.length + 3) continue;
    const at = (row: number): number =>
      form.parts.reduce((total, part) => total + part.factor * (part.term as SampledTerm).values[row], constant);
    // The factors come from the data at no risk of chance, so they count half.
    const cost = Math.ceil(0.6 * costOfForm(form)) + 4;
    set.add(
      rowsWhere(answers.length, (row) => at(row) === 0),
      cost,
      () => equation(form),
    );
    yield;
  }
}

/** The remainders, by any small number, on which all answers are `answer`. */
function addRemainders(set: ConditionSet, term: SampledTerm, answers: Column, answer: number): void {
  const { values, low, high } = term;
  for (let modulus = 3; low >= 0 && modulus <= Math.min(LARGEST_MODULUS, (high - low) / 3); modulus++) {
    const seen = new Array<number>(modulus).fill(0);
    for (let row = 0; row < values.length; row++)
      seen[values[row] % modulus] += answers[row] === answer ? 1 : -Infinity;
    const rests = [...seen.keys()].filter((rest) => seen[rest] >= FEWEST_ROWS);
    const rows = rowsWhere(values.length, (row) => rests.includes(values[row] % modulus));
    const cost = term.cost + 1 + Math.ceil(Math.log2(modulus)) + 2 * rests.length;
    set.add(rows, cost, () => isAmong(binary("%", term.expr(), literal(modulus)), rests));
  }
}

/** Lines `a == slope * b` that examples with one answer lie on, and those past which all answers are the same. */
function addSlopes(set: ConditionSet, a: SampledTerm, b: SampledTerm, answers: Column, answer: number): void {
  const onLine = new Map<number, number>();
  let [least, most] = [Infinity, 0];
  for (let row = 0; row < answers.length; row++) {
    const slope = a.values[row] / b.values[row];
    if (answers[row] !== answer || !Number.isFinite(slope)) continue;
    [least, most] = [Math.min(least, slope), Math.max(most, slope)];
    if (Number.isInteger(slope)) onLine.set(slope, (onLine.get(slope) ?? 0) + 1);
  }
  const crowded = [...onLine].filter(([, count]) => count >= FEWEST_ROWS).map(([slope]) => slope);
  for (const slope of new Set([2, 3, 4, Math.floor(least), Math.ceil(most), ...crowded])) {
    if (slope < 2 || slope > LARGEST_SLOPE || slope * b.high >= LARGEST) continue;
    const [values, cost] = [b.values.map((value) => slope * value), b.cost + 2 + Math.ceil(Math.log2(slope))];
    const expr = (): Expr => binary("*", literal(slope), b.expr());
    set.addComparisons(a, { ...b, values, low: slope * b.low, high: slope * b.high, cost, expr }, a.cost + cost + 1);
  }
}

/** Adds the conditions that `answers` (0 or 1 for each example) suggest. */
export function* addAimedConditions(
  set: ConditionSet,
  terms: readonly SampledTerm[],
  answers: Column,
  pairs: number,
): Work<void> {
  for (const [index, term] of terms.slice(0, 5000).entries()) {
    addThresholds(set, term, answers);
    if (index % 512 === 0) yield;
  }
  for (const answer of [0, 1]) {
    for (const term of terms.slice(0, WITH_REMAINDERS)) addRemainders(set, term, answers, answer);
    const natural = terms.slice(0, WITH_SLOPES).filter(({ low, high }) => low >= 0 && high > 2);
    for (const a of natural) for (const b of natural) if (a !== b) addSlopes(set, a, b, answers, answer);
    yield;
    yield* addEqualities(set, terms, answers, answer);
    yield* addEquations(set, terms.slice(0, 60), answers, answer);
  }
  yield* addInequalities(set, terms, answers, pairs);
}

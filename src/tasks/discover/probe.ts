// Looks for terms one operator larger than those that were enumerated, and keeps only those that fit the answers: as
// the answer itself, or by their sign or parity. Most fail on the first few examples, so trying one costs about a
// hundredth of enumerating it.

import { binary, type Expr } from "../../lang/tree.js";
import type { Work } from "../../rules/limits.js";
import { BINARY } from "./binary-operators.js";
import { type Column, UNARY } from "./operators.js";
import { rangeOf, type SampledTerm } from "./terms.js";

/** How many examples a term is tried on first. */
const FIRST_LOOK = 11;
const MOST_FOUND = 600;

/** Whether `values` tell the answers in `target`, on as many rows as it has. */
type Match = (values: Column, target: Column) => boolean;

function isShifted(values: Column, target: Column): boolean {
  const gap = target[0] - values[0];
  for (let row = 1; row < values.length; row++) if (target[row] - values[row] !== gap) return false;
  return true;
}

/** A bit for each test by which a term may tell the winner: it is 0, positive, odd, or odd with a cheap term added. */
const ZERO = 1;
const POSITIVE = 2;
const ADDENDS = 5;
const PARITIES = ((2 << ADDENDS) - 1) << 2;
const ALL_TESTS = ZERO | POSITIVE | PARITIES;

/** For each example, one bit for each of those tests: whether a term that fits by that test must pass it there. */
function wantedBits(answers: Column, addends: readonly SampledTerm[]): Column {
  return answers.map((answer, row) =>
    addends.reduce((wanted, { values }, at) => wanted ^ ((values[row] & 1) << (at + 3)), answer * ALL_TESTS),
  );
}

/** Whether one of the tests, or its opposite, gives the answer on every row. */
function decides(values: Column, wanted: Column): boolean {
  let agreed = 0;
  let disagreed = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    const wrong = (+(value === 0) * ZERO + +(value > 0) * POSITIVE + (value & 1) * PARITIES) ^ wanted[row];
    disagreed |= wrong;
    agreed |= ~wrong;
    if ((agreed & disagreed) === ALL_TESTS) return false;
  }
  return true;
}

/** Terms made by one more operator from `terms` that match `answers`. About `pairs` pairs of them are tried. */
export function* probe(
  terms: readonly SampledTerm[],
  answers: Column,
  numeric: boolean,
  pairs: number,
): Work<SampledTerm[]> {
  const addends = numeric ? [] : terms.slice(0, ADDENDS);
  const target = numeric ? answers : wantedBits(answers, addends);
  const matches: Match = numeric ? isShifted : decides;
  const looks = [FIRST_LOOK, 4 * FIRST_LOOK, target.length].map(
    (rows) => new Int32Array(Math.min(rows, target.length)),
  );
  const whole = looks[2];
  const found: SampledTerm[] = [];
  const add = (values: Column, cost: number, expr: () => Expr): void => {
    const range = rangeOf(values);
    if (range) found.push({ values, low: range.low, high: range.high, cost, form: found.length, expr });
  };
  const keep = (cost: number, expr: () => Expr): void => {
    if (found.length >= MOST_FOUND) return;
    add(whole.slice(), cost, expr);
    for (const addend of addends) {
      const sums = whole.map((value, row) => value + addend.values[row]);
      add(sums, cost + addend.cost + 2, () => binary("+", expr(), addend.expr()));
    }
  };
  for (const operator of UNARY) {
    for (const a of terms) {
      let look = operator.fits(a) ? 0 : Infinity;
      for (; look < looks.length; look++) {
        operator.fill(looks[look], a.values);
        if (!matches(looks[look], target)) break;
      }
      if (look === looks.length) keep(a.cost + operator.cost, () => operator.build(a.expr()));
    }
    yield;
  }
  // Pairs (i, j) with i * j below a bound: the more one term costs, the less the other may.
  const bound = pairs / 3;
  for (let first = 0; (first + 1) ** 2 < bound && first < terms.length; first++) {
    const end = Math.min(terms.length, bound / (first + 1));
    for (const operator of BINARY) {
      for (let turn = 0; turn < (operator.commutes ? 1 : 2); turn++) {
        for (let second = first + 1; second < end; second++) {
          const a = terms[turn === 0 ? first : second];
          const b = terms[turn === 0 ? second : first];
          let look = operator.fits(a, b) ? 0 : Infinity;
          for (; look < looks.length; look++) {
            operator.fill(looks[look], a.values, b.values);
            if (!matches(looks[look], target)) break;
          }
          if (look === looks.length) keep(a.cost + b.cost + operator.cost, () => operator.build(a.expr(), b.expr()));
        }
      }
      yield;
    }
  }
  return found;
}

// A number as the larger, the smaller or the XOR of terms that are each too costly to be combined blindly.

import { binary, call } from "../../lang/tree.js";
import type { Work } from "../../rules/limits.js";
import { both, hasRow, type Rows, rowsWhere, sizeOfRows, without } from "./bits.js";
import type { Column } from "./operators.js";
import { type LazyExpr, mix, randomWeights, type SampledTerm } from "./terms.js";

const JOIN = 3;
/** How many bounds are paired, and how many of those are tried in threes. */
const PAIRED = 400;
const IN_THREES = 30;

/** A term that is never past the target, with the examples on which it meets it. */
interface Bound {
  readonly term: SampledTerm;
  readonly meets: Rows;
}

function* boundsOf(terms: readonly SampledTerm[], target: Column, rows: Rows, sign: number): Work<Bound[]> {
  const own = Array.from(target.keys()).filter((row) => hasRow(rows, row));
  const bounds = new Map<number, Bound>();
  for (const [index, term] of terms.entries()) {
    const { values } = term;
    let [at, met] = [0, 0];
    for (; at < own.length && sign * (values[own[at]] - target[own[at]]) <= 0; at++) {
      met += Number(values[own[at]] === target[own[at]]);
    }
    if (index % 2048 === 0) yield;
    if (at < own.length || met < own.length / 8) continue;
    const meets = rowsWhere(target.length, (row) => values[row] === target[row] && hasRow(rows, row));
    const key = meets.reduce(mix, 0);
    if (!bounds.has(key) && bounds.set(key, { term, meets }).size === PAIRED) break;
  }
  return [...bounds.values()];
}

/** The cheapest two or three of `bounds` that together meet the target on all `rows`. */
function cheapestCover(bounds: readonly Bound[], rows: Rows): { cost: number; terms: SampledTerm[] } | undefined {
  let best: { cost: number; terms: SampledTerm[] } | undefined;
  const complete = (chosen: readonly Bound[]): void => {
    const left = chosen.reduce((rest, { meets }) => without(rest, meets), rows);
    const last = bounds.find(({ meets }) => left.every((word, at) => (word & ~meets[at]) === 0));
    if (!last || sizeOfRows(left) === 0) return;
    const terms = [...chosen, last].map(({ term }) => term);
    const cost = terms.reduce((total, term) => total + term.cost + JOIN, -JOIN);
    if (!best || cost < best.cost) best = { cost, terms };
  };
  for (const [at, first] of bounds.entries()) {
    complete([first]);
    for (const second of at < IN_THREES ? bounds.slice(0, at) : []) complete([second, first]);
  }
  return best;
}

/** The larger of each two words that often give the target, or with a `sign` of -1 the smaller: one level of a minimax. */
function extremePairs(terms: readonly SampledTerm[], target: Column, rows: Rows, sign: number): SampledTerm[] {
  const hits = ({ values }: SampledTerm): number =>
    sizeOfRows(
      both(
        rows,
        rowsWhere(target.length, (row) => values[row] === target[row]),
      ),
    );
  const often = terms
    .filter(({ isAtom }) => isAtom)
    .slice(0, PAIRED)
    .filter((term) => 4 * hits(term) > sizeOfRows(rows))
    .slice(0, IN_THREES);
  return often.flatMap((b, at) =>
    often.slice(0, at).map((a) => ({
      ...a,
      values: a.values.map((value, row) => sign * Math.max(sign * value, sign * b.values[row])),
      cost: a.cost + b.cost + JOIN,
      expr: () => call(sign > 0 ? "max" : "min", a.expr(), b.expr()),
    })),
  );
}

/** `target` on `rows` as the largest or the smallest of a few of `terms`, which are in order of cost. */
export function* extremeOf(terms: readonly SampledTerm[], target: Column, rows: Rows): Work<LazyExpr | undefined> {
  let best: LazyExpr | undefined;
  for (const [name, sign] of Object.entries({ max: 1, min: -1 })) {
    const inner = extremePairs(terms, target, rows, -sign).sort((a, b) => a.cost - b.cost);
    const bounds = [...(yield* boundsOf(terms, target, rows, sign)), ...(yield* boundsOf(inner, target, rows, sign))];
    const found = cheapestCover(
      bounds.sort((a, b) => a.term.cost - b.term.cost),
      rows,
    );
    if (found && (!best || found.cost < best.cost)) {
      best = { cost: found.cost, expr: () => call(name, ...found.terms.map((term) => term.expr())) };
    }
  }
  return best;
}

/** `target` as the XOR of two of `terms`. They meet in a hash table, by a fingerprint that is linear over GF(2). */
export function* xorOf(terms: readonly SampledTerm[], target: Column): Work<LazyExpr | undefined> {
  const turns = randomWeights(target.length);
  const keyOf = (values: Column): number => {
    let key = 0;
    for (let row = 0; row < values.length; row++) {
      const [value, turn] = [values[row], turns[row] >>> 1];
      key ^= (value << turn) ^ (value << (turn >>> 5)) ^ (value >>> ((turn >>> 10) & 3));
    }
    return key;
  };
  const wanted = keyOf(target);
  const seen = new Map<number, SampledTerm>();
  for (const [index, term] of terms.entries()) {
    if (index % 512 === 0) yield;
    if (term.low < 0) continue;
    const key = keyOf(term.values);
    const other = seen.get(key ^ wanted);
    if (other && target.every((value, row) => value === (term.values[row] ^ other.values[row]))) {
      return { cost: other.cost + term.cost + JOIN + 1, expr: () => binary("^", other.expr(), term.expr()) };
    }
    if (!seen.has(key)) seen.set(key, term);
  }
  return undefined;
}

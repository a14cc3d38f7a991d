// The conditions that a law may be made of, each as the set of examples on which it holds.

import type { FunctionId } from "../../lang/functions.js";
import { binary, type Comparison, call, type Expr, literal } from "../../lang/tree.js";
import type { Work } from "../../rules/limits.js";
import { type Rows, rowsWhere } from "./bits.js";
import { type Column, isTabulated, tabulated } from "./operators.js";
import { isPlain } from "./price.js";
import { type LazyExpr, mix, type SampledTerm, twinCost, twinsAmong } from "./terms.js";

/** Conditions in order of cost. Of a condition and its opposite, only one is here. */
export interface Conditions {
  readonly exprs: readonly LazyExpr[];
  /** `words[w][c]` is word `w` of condition `c`, so that a scan which rejects on one word reads memory in order. */
  readonly words: readonly Int32Array[];
  /** Every example. */
  readonly all: Rows;
}

export function rowsOf({ words }: Conditions, index: number): Rows {
  return Int32Array.from(words, (word) => word[index]);
}

/** How many conditions cost at most `cost`. */
export function countWithin({ exprs }: Conditions, cost: number): number {
  let low = 0;
  for (let high = exprs.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (exprs[middle].cost <= cost) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The conditions that cost at most `cost`. */
export function within(conditions: Conditions, cost: number): Conditions {
  const count = countWithin(conditions, cost);
  const { exprs, words, all } = conditions;
  return { exprs: exprs.slice(0, count), words: words.map((word) => word.subarray(0, count)), all };
}

/** A comparison with a parity, or another term of few values, hides a case distinction, so it costs about as much. */
const OBSCURE = 4;

/** Gathers conditions, and keeps the cheapest of those that agree on every example. */
export class ConditionSet {
  private readonly all: Rows;
  private readonly scratch: Rows;
  private readonly exprs: LazyExpr[] = [];
  private readonly places = new Map<number, number>();
  private store: Int32Array = new Int32Array(1024);

  private readonly obscurity: number;

  /** It takes no condition that passes `obscurity`. */
  constructor(rows: number, obscurity = Infinity) {
    this.obscurity = obscurity;
    this.all = rowsWhere(rows, () => true);
    this.scratch = this.all.slice();
  }

  add(rows: Rows, cost: number, expr: () => Expr): void {
    const { all } = this;
    const flip = -(rows[0] & 1);
    let key = 0;
    let any = 0;
    for (let at = 0; at < all.length; at++) {
      const word = (rows[at] ^ flip) & all[at];
      any |= word;
      key = mix(key, word);
    }
    const place = this.places.get(key) ?? this.exprs.length;
    if (any === 0 || this.exprs[place]?.cost <= cost || !isPlain(expr, this.obscurity)) return;
    this.places.set(key, place);
    this.exprs[place] = { cost, expr };
    if ((place + 1) * all.length > this.store.length) {
      const larger = new Int32Array(2 * (place + 1) * all.length);
      larger.set(this.store);
      this.store = larger;
    }
    for (let at = 0; at < all.length; at++) this.store[place * all.length + at] = rows[at];
  }

  /** `term == value` */
  addEqual(term: SampledTerm, value: number, cost: number): void {
    const { values } = term;
    const rows = this.scratch.fill(0);
    for (let row = 0; row < values.length; row++) rows[row >> 5] |= +(values[row] === value) << row;
    this.add(rows, cost, () => binary("==", term.expr(), literal(value)));
  }

  /** `term > value` */
  addAbove(term: SampledTerm, value: number, cost: number): void {
    const { values } = term;
    const rows = this.scratch.fill(0);
    for (let row = 0; row < values.length; row++) rows[row >> 5] |= ((value - values[row]) >>> 31) << row;
    this.add(rows, cost, () => binary(">", term.expr(), literal(value)));
  }

  /** `term % modulus == 0`, which means the same in every language when the term is negative. */
  addDivisible(term: SampledTerm, modulus: number, cost: number): void {
    const { values } = term;
    const rows = this.scratch.fill(0);
    if (modulus === 2) for (let row = 0; row < values.length; row++) rows[row >> 5] |= (~values[row] & 1) << row;
    else for (let row = 0; row < values.length; row++) rows[row >> 5] |= +(values[row] % modulus === 0) << row;
    this.add(rows, cost, () => binary("==", binary("%", term.expr(), literal(modulus)), literal(0)));
  }

  /** `a > b`, `a < b` and `a == b` */
  addComparisons(a: SampledTerm, b: SampledTerm, cost: number): void {
    if (a.low > b.high || a.high < b.low) return;
    const compared = (op: Comparison) => (): Expr => binary(op, a.expr(), b.expr());
    const above = rowsAbove(a.values, b.values, this.scratch.slice());
    const below = rowsAbove(b.values, a.values, this.scratch);
    const [few, fewToo] = [a, b].map(({ low, high }) => high - low <= 2);
    this.add(above, cost + (few || fewToo ? OBSCURE : 0), compared(">"));
    this.add(below, cost + (few || fewToo ? OBSCURE : 0), compared("<"));
    for (let at = 0; at < above.length; at++) above[at] = ~(above[at] | below[at]) & this.all[at];
    this.add(above, cost + (few === fewToo ? 0 : OBSCURE), compared("=="));
  }

  finish(): Conditions {
    const { all, exprs, store } = this;
    const order = Array.from(exprs.keys()).sort((a, b) => exprs[a].cost - exprs[b].cost);
    const words = Array.from(all, (_, at) => {
      const word = new Int32Array(order.length);
      for (let index = 0; index < order.length; index++) word[index] = store[order[index] * all.length + at];
      return word;
    });
    return { exprs: order.map((place) => exprs[place]), words, all };
  }
}

function rowsAbove(a: Column, b: Column, rows: Rows): Rows {
  rows.fill(0);
  for (let row = 0; row < a.length; row++) rows[row >> 5] |= ((b[row] - a[row]) >>> 31) << row;
  return rows;
}

const PROPERTIES = Object.entries({ isPowerOfTwo: 4, isPrime: 4, isSquare: 5, isFibonacci: 6 }).map(([name, cost]) => ({
  name,
  cost,
  holds: tabulated(name as FunctionId),
}));

/** What it costs to compare with 0, 1, 2 and so on. */
const CONSTANT_COSTS = [1, 2, 3, 4, 5, 6, 6, 6, 6, 6, 6];

function addTests(set: ConditionSet, term: SampledTerm, room: number): void {
  const { low, high, cost } = term;
  if (high - low === 1) {
    set.addEqual(term, low, cost + 1);
    return;
  }
  for (const [value, extra] of CONSTANT_COSTS.entries()) {
    // The least value is as natural a bound as 0.
    const price = value === low ? Math.min(extra, 1 + Math.ceil(value / 2)) : extra;
    if (price > room || value < low || value > high) continue;
    set.addEqual(term, value, cost + price);
    if (value > low && value < high) set.addAbove(term, value, cost + price);
  }
  if (low < 0 && high > 0) set.addAbove(term, -1, cost + 1);
  if (high - low > 2) set.addDivisible(term, 2, cost + 2);
  if (room < 4) return;
  if (high - low > 4) set.addDivisible(term, 3, cost + 4);
  if (high - low > 6) set.addDivisible(term, 4, cost + 4);
  for (const { name, cost: extra, holds } of PROPERTIES) {
    if (extra > room || !isTabulated(term, 0) || high < 12) continue;
    const rows = rowsWhere(term.values.length, (row) => holds(term.values[row]) === 1);
    set.add(rows, cost + extra, () => call(name, term.expr()));
  }
}

/** Adds tests of single terms, and comparisons of about `pairs` of the cheapest pairs. */
export function* addConditions(set: ConditionSet, terms: readonly SampledTerm[], pairs: number): Work<void> {
  const frontier = terms[Math.floor(terms.length * 0.7)]?.cost ?? 0;
  for (const [index, term] of terms.entries()) {
    addTests(set, term, index < 60 ? Infinity : Math.max(2, frontier + 2 - term.cost));
    if (index % 256 === 0) yield;
  }
  const byCost: SampledTerm[][] = [];
  for (const term of terms) {
    byCost[term.cost] ??= [];
    byCost[term.cost].push(term);
  }
  let left = pairs;
  for (let total = 2; total < 2 * byCost.length && left > 0; total++) {
    for (let own = 1; 2 * own <= total; own++) {
      for (const [place, a] of (byCost[own] ?? []).entries()) {
        const partners = byCost[total - own] ?? [];
        for (let other = 2 * own === total ? place + 1 : 0; other < partners.length && left > 0; other++) {
          set.addComparisons(a, partners[other], total + 1);
          if (--left % 256 === 0) yield;
        }
      }
    }
  }
  for (const [index, [a, b]] of twinsAmong([
    ...terms.slice(0, 12_000),
    ...terms.slice(12_000).slice(-12_000),
  ]).entries()) {
    set.addComparisons(a, b, b.cost + twinCost(b.cost) + 1);
    if (index % 256 === 0) yield;
  }
}

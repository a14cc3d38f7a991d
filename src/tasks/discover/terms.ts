// Bottom-up enumeration of numeric terms, cheapest first. Terms that agree on every example are one term.

import type { Expr } from "../../lang/tree.js";
import type { Work } from "../../rules/limits.js";
import { Random } from "../../rules/random.js";
import { BINARY } from "./binary-operators.js";
import { type Column, LARGEST, type Range, UNARY } from "./operators.js";

import { isPlain } from "./price.js";

/** An expression that is built only if somebody wants to read it. */
export interface LazyExpr {
  readonly cost: number;
  expr(): Expr;
}

/** A term that the enumeration starts from. */
export interface Atom extends LazyExpr {
  readonly values: Column;
  /** Equal for terms that say the same of different fields, such as `sum(a)` and `sum(b)`. */
  readonly form: number;
}

export interface SampledTerm extends Atom, Range {
  readonly isAtom?: boolean;
}

const SLAB_TERMS = 512;
const VALUES_PER_STEP = 200_000;

export function mix(a: number, b: number): number {
  const mixed = Math.imul(a ^ (a >>> 15), 0x2c1b3c6d) + b;
  return Math.imul(mixed ^ (mixed >>> 13), 0x297a2d39);
}

export function formOfText(text: string): number {
  let form = 0;
  for (let at = 0; at < text.length; at++) form = mix(form, text.charCodeAt(at));
  return form;
}

/** The range of `values`, unless they are constant or too large. */
export function rangeOf(values: Column): Range | undefined {
  let low = values[0];
  let high = low;
  for (let row = 1; row < values.length; row++) {
    if (values[row] < low) low = values[row];
    else if (values[row] > high) high = values[row];
  }
  return low < high && low > -LARGEST && high < LARGEST ? { low, high } : undefined;
}

/** The cost of a term beside its twin for another field, which need not be spelt out again. */
export function twinCost(cost: number): number {
  return Math.min(cost, 2 + (cost >> 2));
}

/** Pairs of terms of one form. */
export function twinsAmong(terms: readonly SampledTerm[]): [SampledTerm, SampledTerm][] {
  const byForm = new Map<number, SampledTerm[]>();
  const twins: [SampledTerm, SampledTerm][] = [];
  for (const term of terms) {
    const alike = byForm.get(term.form);
    if (!alike) byForm.set(term.form, [term]);
    else if (alike.length < 6) {
      for (const other of alike) twins.push([other, term]);
      alike.push(term);
    }
  }
  return twins;
}

/** Random odd weights for `fingerprint`. */
export function randomWeights(rows: number): Column {
  const random = new Random(rows);
  return Int32Array.from({ length: rows }, () => random.below(2 ** 32) | 1);
}

/** A hash that is linear modulo 2^32, so the fingerprint of a sum is the sum of the fingerprints. */
export function fingerprint(values: Column, weights: Column): number {
  let total = 0;
  for (let row = 0; row < values.length; row++) total = (total + Math.imul(values[row], weights[row])) | 0;
  return total;
}

class Bank {
  readonly terms: SampledTerm[] = [];
  readonly byCost: SampledTerm[][] = [];
  /** Where the next term's values are written. */
  next: Column;
  private readonly seen = new Set<number>();
  private readonly weights: Column;
  private slab: Column = new Int32Array(0);

  private readonly obscurity: number;

  constructor(rows: number, obscurity: number) {
    this.obscurity = obscurity;
    this.weights = randomWeights(rows);
    this.next = this.allocate();
  }

  /** The range of `values`, if they are new. */
  admit(values: Column): Range | undefined {
    const key = fingerprint(values, this.weights);
    if (this.seen.has(key)) return undefined;
    this.seen.add(key);
    return rangeOf(values);
  }

  keep(values: Column, { low, high }: Range, cost: number, form: number, expr: () => Expr, isAtom = false): void {
    if (!isPlain(expr, this.obscurity)) {
      // A plainer term may still come with the same values.
      this.seen.delete(fingerprint(values, this.weights));
      return;
    }
    const term = { values, low, high, cost, form, expr, isAtom };
    this.terms.push(term);
    this.byCost[cost].push(term);
    if (values === this.next) this.next = this.allocate();
  }

  private allocate(): Column {
    const rows = this.weights.length;
    if (this.slab.length < rows) this.slab = new Int32Array(rows * Math.min(SLAB_TERMS, 16 + this.terms.length));
    const column = this.slab.subarray(0, rows);
    this.slab = this.slab.subarray(rows);
    return column;
  }
}

/** Tries every term of exactly `cost`, and yields after each operand. */
function* compose(bank: Bank, cost: number): Generator<number> {
  for (const [code, operator] of UNARY.entries()) {
    for (const a of bank.byCost[cost - operator.cost] ?? []) {
      if (!operator.fits(a)) continue;
      operator.fill(bank.next, a.values);
      const range = bank.admit(bank.next);
      if (range) bank.keep(bank.next, range, cost, mix(a.form, code), () => operator.build(a.expr()));
      yield 1;
    }
  }
  for (const [code, operator] of BINARY.entries()) {
    const shared = cost - operator.cost;
    const join = (a: SampledTerm, b: SampledTerm): void => {
      if (a === b || !operator.fits(a, b)) return;
      operator.fill(bank.next, a.values, b.values);
      const range = bank.admit(bank.next);
      const form = mix(mix(a.form, ~code), b.form);
      if (range) bank.keep(bank.next, range, cost, form, () => operator.build(a.expr(), b.expr()));
    };
    const single = bank.byCost.findIndex((_, own) => own + twinCost(own) === shared && twinCost(own) < own);
    for (const [a, b] of twinsAmong(bank.byCost[single] ?? [])) {
      join(a, b);
      yield 1;
    }
    for (let own = shared - 1; own >= (operator.commutes ? shared / 2 : 1); own--) {
      const partners = bank.byCost[shared - own];
      for (const [place, a] of bank.byCost[own].entries()) {
        const from = operator.commutes && 2 * own === shared ? place + 1 : 0;
        for (let other = from; other < partners.length; other++) join(a, partners[other]);
        yield partners.length - from;
      }
    }
  }
}

const MAX_COST = 40;
/** Past this, nearly all that is composed would be refused as obscure. */
const MAX_PLAIN_COST = 14;

/** About `count` terms made from `atoms`, in order of cost. Costlier atoms follow, as they are. None passes `obscurity`. */
export function* enumerateTerms(
  atoms: readonly Atom[],
  rows: number,
  count: number,
  obscurity = Infinity,
): Work<SampledTerm[]> {
  const bank = new Bank(rows, obscurity);
  const atomsByCost: Atom[][] = Array.from({ length: MAX_COST + 1 }, () => []);
  for (const atom of atoms) atomsByCost[Math.min(atom.cost, MAX_COST)].push(atom);
  let made = 0;
  let work = 0;
  for (const [cost, own] of atomsByCost.entries()) {
    bank.byCost.push([]);
    for (const atom of own) {
      const range = bank.admit(atom.values);
      if (range) bank.keep(atom.values, range, cost, atom.form, atom.expr, true);
    }
    if (made >= count || (obscurity < Infinity && cost > MAX_PLAIN_COST)) continue;
    const before = bank.terms.length - made;
    for (const tried of compose(bank, cost)) {
      made = bank.terms.length - before;
      if (made >= count) break;
      work += tried * rows;
      if (work < VALUES_PER_STEP) continue;
      work = 0;
      yield;
    }
  }
  return bank.terms;
}

// Linear relations among terms, by Gaussian elimination: over the rationals for sums, over GF(2) for parities.

import { binary, type Expr, literal } from "../../lang/tree.js";
import type { Work } from "../../rules/limits.js";
import { Random } from "../../rules/random.js";
import type { Rows } from "./bits.js";
import { type Column, shifted } from "./operators.js";
import type { LazyExpr } from "./terms.js";

/** `constant` plus the sum of `factor * term`. */
export interface LinearForm {
  readonly parts: readonly { readonly factor: number; readonly term: LazyExpr }[];
  readonly constant: number;
}

function constantCost(value: number): number {
  return 2 + Math.ceil(Math.log2(Math.abs(value)));
}

export function costOfForm({ parts, constant }: LinearForm): number {
  const each = parts.map(({ factor, term }) => term.cost + 2 + (Math.abs(factor) === 1 ? 0 : constantCost(factor)));
  return each.reduce((total, cost) => total + cost, constant === 0 ? -2 : constantCost(constant) - 1);
}

/** The form as people write it, with the added terms first. */
export function formExpr({ parts, constant }: LinearForm): Expr {
  const ordered = parts.toSorted((a, b) => Math.sign(b.factor) - Math.sign(a.factor));
  const constantLeads = !(ordered[0]?.factor > 0);
  let expr = constantLeads ? literal(constant) : undefined;
  for (const { factor, term } of ordered) {
    const scaled = Math.abs(factor) === 1 ? term.expr() : binary("*", literal(Math.abs(factor)), term.expr());
    expr = expr ? binary(factor > 0 ? "+" : "-", expr, scaled) : scaled;
  }
  return shifted(expr as Expr, constantLeads ? 0 : constant);
}

// Below 2^26, so that a product of two residues is exact in a double.
const PRIME = 67_108_859;
const LARGEST_DENOMINATOR = 24;
const LARGEST_FACTOR = 200;

function residue(value: number): number {
  return value - Math.floor(value / PRIME) * PRIME;
}

function inverse(value: number): number {
  let result = 1;
  for (let base = value, power = PRIME - 2; power > 0; power >>= 1, base = residue(base * base)) {
    if (power & 1) result = residue(result * base);
  }
  return result;
}

/** `scale * values` equals `form` on the rows of a span. */
export interface Relation {
  readonly scale: number;
  readonly form: LinearForm;
}

/** The linear combinations of some terms and the constant 1, on some of the examples. */
export class Span {
  private readonly rows: readonly number[];
  private readonly capacity: number;
  private readonly terms: LazyExpr[] = [];
  /** Each has the values on the rows, then the factors that make it from 1 and the terms. */
  private readonly basis: { readonly pivot: number; readonly vector: Float64Array }[] = [];

  /** It takes far fewer terms than rows: with as many, anything would be a combination. */
  constructor(rows: readonly number[]) {
    this.rows = rows;
    this.capacity = Math.floor(rows.length * 0.6);
    this.basis.push({
      pivot: 0,
      vector: new Float64Array(rows.length + this.capacity + 1).fill(1, 0, rows.length + 1),
    });
  }

  /** `values` as a combination with small factors, if it is one. If it is independent, `term` joins the span. */
  relate(values: Column, term?: LazyExpr): Relation | undefined {
    const count = this.rows.length;
    const vector = new Float64Array(count + this.capacity + 1);
    for (const [at, row] of this.rows.entries()) vector[at] = residue(values[row]);
    const used = count + this.basis.length;
    for (const { pivot, vector: other } of this.basis) {
      const factor = vector[pivot];
      if (factor !== 0) for (let at = pivot; at < used; at++) vector[at] = residue(vector[at] - factor * other[at]);
    }
    const pivot = vector.findIndex((value) => value !== 0);
    if (pivot < 0 || pivot >= count) return this.whole(vector.subarray(count, used));
    if (term && this.terms.length < this.capacity) {
      vector[used] = 1;
      const unit = inverse(vector[pivot]);
      this.basis.push({ pivot, vector: vector.map((value) => residue(value * unit)) });
      this.terms.push(term);
    }
    return undefined;
  }

  /** A test that is 0 for every column in the span, and for others only by a remote chance. It takes one pass. */
  annihilator(): (values: Column) => number {
    const { rows } = this;
    const random = new Random(this.basis.length);
    const weights = Float64Array.from(rows, () => random.below(PRIME));
    for (const { pivot, vector } of this.basis.toReversed()) {
      weights[pivot] = 0;
      weights[pivot] = residue(-weights.reduce((total, weight, at) => residue(total + weight * vector[at]), 0));
    }
    return (values) => {
      let total = 0;
      for (let at = 0; at < rows.length; at++) total += weights[at] * values[rows[at]];
      return residue(total);
    };
  }

  private whole(negated: Float64Array): Relation | undefined {
    for (let scale = 1; scale <= LARGEST_DENOMINATOR; scale++) {
      const signed = (value: number): number => residue(PRIME / 2 - 0.5 - value * scale) - (PRIME / 2 - 0.5);
      if (negated.some((value) => Math.abs(signed(value)) > LARGEST_FACTOR)) continue;
      const parts = this.terms.map((term, at) => ({ factor: signed(negated[at + 1]), term }));
      return { scale, form: { parts: parts.filter(({ factor }) => factor !== 0), constant: signed(negated[0]) } };
    }
    return undefined;
  }
}

/** Which of `sets` have `target` as their symmetric difference, if some do. Earlier sets are preferred. */
export function* parityCombination(sets: readonly Rows[], target: Rows, capacity: number): Work<number[] | undefined> {
  const big = (rows: Rows): bigint => rows.reduce((total, word) => (total << 32n) | BigInt(word >>> 0), 0n);
  const basis: { readonly pivot: bigint; readonly rows: bigint; readonly made: bigint }[] = [];
  const reduce = (start: bigint, own: bigint): [rows: bigint, made: bigint] => {
    let [rows, made] = [start, own];
    for (const other of basis) if (rows & other.pivot) [rows, made] = [rows ^ other.rows, made ^ other.made];
    return [rows, made];
  };
  const chosen: number[] = [];
  for (let index = 0; index < sets.length && basis.length < capacity; index++) {
    const [rows, made] = reduce(big(sets[index]), 1n << BigInt(basis.length));
    if (rows === 0n) continue;
    basis.push({ pivot: rows & -rows, rows, made });
    chosen.push(index);
    if (index % 64 === 0) yield;
  }
  const [rest, made] = reduce(big(target), 0n);
  return rest === 0n ? chosen.filter((_, at) => (made >> BigInt(at)) & 1n) : undefined;
}

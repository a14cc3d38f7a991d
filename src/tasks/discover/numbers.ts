// Fits a number: a Grundy value or a lead.

import { conditional, divide, literal } from "../../lang/tree.js";
import { countBits } from "../../rules/integer.js";
import type { Work } from "../../rules/limits.js";
import { hasRow, type Rows, rowsWhere, sizeOfRows, without } from "./bits.js";
import { type Conditions, rowsOf } from "./conditions.js";
import { guardsOf, type Piece } from "./guards.js";
import { costOfForm, formExpr, type Relation, Span } from "./linear.js";

import { type Column, shifted } from "./operators.js";
import { extremeOf, xorOf } from "./pairs.js";
import { fingerprint, type LazyExpr, randomWeights, type SampledTerm } from "./terms.js";

const FACTORS = [1, -1, 2, -2];
const CASE = 3;
const CHEAP_TERMS = 120;
/** How many terms are tried on one side of a case. */
const SIDE_TERMS = 3000;

function cheaper(a: LazyExpr | undefined, b: LazyExpr | undefined): LazyExpr | undefined {
  return a && (!b || a.cost <= b.cost) ? a : b;
}

export function constant(value: number): LazyExpr {
  return { cost: 1 + Math.ceil(Math.log2(Math.abs(value) + 1)), expr: () => literal(value) };
}

function solved({ scale, form }: Relation): LazyExpr {
  if (scale === 1) return { cost: costOfForm(form), expr: () => formExpr(form) };
  return { cost: costOfForm(form) + 3, expr: () => divide("floor", formExpr(form), literal(scale)) };
}

export function cases(test: LazyExpr, yes: LazyExpr, no: LazyExpr): LazyExpr {
  return { cost: test.cost + yes.cost + no.cost + CASE, expr: () => conditional(test.expr(), yes.expr(), no.expr()) };
}

export class NumberFitter {
  private readonly terms: readonly SampledTerm[];
  private readonly sideTerms: readonly SampledTerm[];
  private readonly conditions: Conditions;
  private readonly target: Column;
  /** Cheapest first, once `fit` has found no short answer. */
  pieces: Piece[] = [];

  constructor(terms: readonly SampledTerm[], conditions: Conditions, target: Column) {
    this.terms = terms;
    this.sideTerms = terms.filter(({ isAtom }, at) => at < (isAtom ? 3 : 1) * SIDE_TERMS);
    this.conditions = conditions;
    this.target = target;
  }

  /** An expression that costs at most `limit` and is right on every example. */
  *fit(limit: number, effort: number): Work<LazyExpr | undefined> {
    const { all, exprs } = this.conditions;
    const size = Math.min(CHEAP_TERMS, this.target.length / 2);
    let best = cheaper(yield* this.sum(all, this.terms.length), yield* this.combination(this.terms.slice(0, size)));
    // On lists, the words that a sum needs lie far down the terms, behind all that is made of cheaper ones.
    best ??= yield* this.combination(this.terms.filter(({ isAtom }) => isAtom).slice(0, size));
    const room = (): number => Math.min(limit, best ? best.cost - 1 : limit);
    if (room() > 10) {
      best = cheaper(
        best,
        cheaper(yield* extremeOf(this.terms, this.target, all), yield* xorOf(this.terms, this.target)),
      );
      yield* this.gatherPieces();
      best = cheaper(best, yield* this.cover(all, room(), effort));
    }
    for (let index = 0; index < Math.min(effort, exprs.length) && exprs[index].cost + 10 < room(); index++) {
      const holds = rowsOf(this.conditions, index);
      const no = yield* this.side(without(all, holds), room(), effort);
      const yes = no && (yield* this.side(holds, room() - no.cost, effort));
      best = cheaper(best, yes && cases(exprs[index], yes, no));
    }
    return best && best.cost <= limit ? best : undefined;
  }

  private *side(rows: Rows, limit: number, effort: number): Work<LazyExpr | undefined> {
    const many = sizeOfRows(rows) > 20;
    const whole = many
      ? ((yield* this.sum(rows, SIDE_TERMS)) ?? (yield* extremeOf(this.sideTerms, this.target, rows)))
      : undefined;
    return cheaper(whole, yield* this.cover(rows, whole ? whole.cost - 1 : limit, effort / 8));
  }

  /** A constant plus one or two of the first `count` terms, which meet in a hash table by their fingerprints. */
  private *sum(rows: Rows, count: number): Work<LazyExpr | undefined> {
    const { target } = this;
    const anchor = target.findIndex((_, row) => hasRow(rows, row));
    // Weights that add up to 0 do not see a constant.
    const weights = randomWeights(target.length).map((weight, row) => (hasRow(rows, row) ? weight : 0));
    weights[anchor] -= weights.reduce((total, weight) => (total + weight) | 0, 0);
    const wanted = fingerprint(target, weights);
    if (target.every((value, row) => value === target[anchor] || !hasRow(rows, row))) return constant(target[anchor]);
    let best: LazyExpr | undefined;
    const offer = (scale: number, parts: readonly { factor: number; term: SampledTerm }[]): void => {
      const rest = (row: number): number =>
        parts.reduce((left, { factor, term }) => left - factor * term.values[row], scale * target[row]);
      const found = solved({ scale, form: { parts, constant: rest(anchor) } });
      if (best && best.cost <= found.cost) return;
      if (target.every((_, row) => !hasRow(rows, row) || rest(row) === rest(anchor))) best = found;
    };
    const seen = new Map<number, SampledTerm>();
    for (const [index, term] of this.terms.slice(0, count).entries()) {
      if (best && term.cost >= best.cost) break;
      const own = fingerprint(term.values, weights);
      if (!seen.has(own)) seen.set(own, term);
      for (const scale of [1, 2]) {
        for (const factor of FACTORS) {
          const missing = (Math.imul(scale, wanted) - Math.imul(factor, own)) | 0;
          if (missing === 0) offer(scale, [{ factor, term }]);
          for (const sign of [1, -1]) {
            const other = seen.get((sign * missing) | 0);
            if (!other) continue;
            offer(scale, [
              { factor, term },
              { factor: sign, term: other },
            ]);
          }
        }
      }
      if (index % 512 === 0) yield;
    }
    return best;
  }

  /** A rational combination of any number of `cheap` terms, and at most one costlier one. */
  private *combination(cheap: readonly SampledTerm[]): Work<LazyExpr | undefined> {
    const { target, terms } = this;
    const spanOf = (own: readonly SampledTerm[]): Span => {
      const span = new Span(Array.from(target.keys()));
      for (const term of own) span.relate(term.values, term);
      return span;
    };

    const span = spanOf(cheap);
    const direct = span.relate(target);
    if (direct) return solved(direct);
    // The missing term is outside the span, and inside it once the target has joined.
    const outside = span.annihilator();
    span.relate(target, constant(0));
    const stillOutside = span.annihilator();
    for (const [index, term] of terms.entries()) {
      const missing = stillOutside(term.values) === 0 && outside(term.values) !== 0;
      const relation = missing && spanOf([...cheap, term]).relate(target);
      if (relation) return solved(relation);
      if (missing || index % 512 === 0) yield;
    }
    return undefined;
  }

  private *gatherPieces(): Work<void> {
    const { target } = this;
    const pieces = [...new Set(target)].map((value) => ({
      ...constant(value),
      right: rowsWhere(target.length, (row) => target[row] === value),
    }));
    const seen = new Set<string>();
    for (const [index, term] of this.terms.entries()) {
      const { values } = term;
      const hits = [0, 0, 0];
      for (let row = 0; row < values.length; row++) {
        const gap = target[row] - values[row];
        if (gap >= -1 && gap <= 1) hits[gap + 1]++;
      }
      for (const gap of [0, 1, -1]) {
        if (hits[gap + 1] < (index < 500 ? 8 : target.length / 5)) continue;
        const right = rowsWhere(target.length, (row) => values[row] + gap === target[row]);
        if (seen.has(right.join())) continue;
        seen.add(right.join());
        pieces.push({ cost: term.cost + 3 * Math.abs(gap), expr: () => shifted(term.expr(), gap), right });
      }
      if (index % 512 === 0) yield;
      if (pieces.length > 20_000) break;
    }
    this.pieces = pieces.sort((a, b) => a.cost - b.cost);
  }

  /** A chain of cases, each a condition under which one piece is right. */
  private *cover(rows: Rows, limit: number, effort: number): Work<LazyExpr | undefined> {
    const size = sizeOfRows(rows);
    // The description-length test: a case must not cost more than the values that it explains.
    const most = Math.min(limit, 3 + 2 * size);
    const ranked: { piece: Piece; worth: number }[] = [];
    let best: LazyExpr | undefined;
    for (const piece of this.pieces) {
      if (piece.cost > most) break;
      let hits = 0;
      for (let at = 0; at < rows.length; at++) hits += countBits(rows[at] & piece.right[at]);
      if (hits === size) {
        best = piece;
        break;
      }
      // The best piece of each cost.
      const worth = hits / (piece.cost + 6);
      if (!(ranked[piece.cost]?.worth >= worth)) ranked[piece.cost] = { piece, worth };
    }
    if (effort < 1) return best;
    const order = ranked.filter(Boolean).sort((a, b) => b.worth - a.worth);
    for (const [rank, { piece }] of order.slice(0, 3 + effort).entries()) {
      const room = (): number => (best ? best.cost - 1 : most) - piece.cost - CASE;
      for (const [place, { test, holds }] of guardsOf(this.conditions, rows, piece.right, room() - 1).entries()) {
        const share = effort / (1.6 * (rank + 1) * (place + 1));
        const rest = yield* this.cover(without(rows, holds), room() - test.cost, share);
        if (rest) best = cases(test, piece, rest);
      }
      yield;
    }
    return best;
  }
}

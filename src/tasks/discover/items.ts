// Sums, counts and so on over the items of one list. The items of all examples lie side by side in one column.
import { printExpr } from "../../lang/print.js";
import { arrow, binary, call, type Expr, type ExprOf, literal, unary, variable } from "../../lang/tree.js";
import type { Rows } from "./bits.js";
import type { Column } from "./operators.js";
import { ignoresParams } from "./simplify.js";
import { type Atom, formOfText, type LazyExpr, mix, type SampledTerm } from "./terms.js";
import type { Series } from "./vocabulary/collector.js";
import { freshName } from "./vocabulary/patterns.js";

/** Of the terms in an item, how many of the cheapest get the rarer kinds of total. */
const BY_PLACE = 40;
const GREEDY = 100;
const EXTREMES = 400;

export class Items {
  readonly atoms: Atom[] = [];
  private readonly series: Series;
  private readonly list: Expr;
  private readonly params: ExprOf<"arrow">["params"];
  /** Where each example's items begin, and last where they all end. */
  private readonly starts: Int32Array;
  private readonly noneEmpty: boolean;
  private readonly maxFeatureCost: number;
  private readonly form: number;

  /** `mapping` is any `map` over the series, and `lengths` are those of the list in each example. */
  constructor(series: Series, mapping: Expr, lengths: readonly number[], maxFeatureCost: number) {
    const [list, lambda] = (mapping as ExprOf<"call">).args;
    this.starts = new Int32Array(lengths.length + 1);
    for (const [row, length] of lengths.entries()) this.starts[row + 1] = this.starts[row] + length;
    this.noneEmpty = !lengths.includes(0);
    this.series = series;
    this.form = formOfText(series.form);
    this.list = list;
    this.params = (lambda as ExprOf<"arrow">).params;
    this.maxFeatureCost = maxFeatureCost - series.cost;
  }

  /** Totals of a term in the item. `rank` is its place among those terms. */
  addTotals(term: SampledTerm, rank: number): void {
    const { values, cost, form, low } = term;
    if (cost >= this.maxFeatureCost || this.ignoresItems(term)) return;
    const mapped = (): Expr => call("map", this.list, arrow(this.params, term.expr()));
    const add = (name: string, extra: number, column: () => Column, list = mapped, kind = 0): void =>
      this.add(cost + extra, mix(form, formOfText(name) + kind), column, () => call(name, list()));
    add("sum", 1, () => this.sums(values, 0, 1, 1));
    if (low >= 0) add("xor", 2, () => this.xors(values, 0, 1));
    add("alternatingSum", 5, () => this.sums(values, 0, 1, -1));
    const index = this.params[1] as string;
    for (const parity of rank < BY_PLACE ? [0, 1] : []) {
      const test = binary("==", binary("%", variable(index), literal(2)), literal(parity));
      const places = (): Expr => call("filter", mapped(), arrow([freshName([index], "v", "w"), index], test));
      add("sum", 5, () => this.sums(values, parity, 2, 1), places, 1 + parity);
      if (low >= 0) add("xor", 5, () => this.xors(values, parity, 2), places, 1 + parity);
    }
    if (!this.series.main) return;
    if (rank < EXTREMES && this.noneEmpty) {
      add("max", 4, () => this.extremes(values, 1));
      add("min", 4, () => this.extremes(values, -1));
    }
    // What the first player gains when both take the largest in turn.
    const descending = (): Expr => call("reversed", call("sorted", mapped()));
    if (rank < GREEDY) add("alternatingSum", 5, () => this.sums(this.descending(values), 0, 1, -1), descending, 3);
  }

  /** Counts of the items where a condition holds, and where it fails. `item` holds the items, if they are numbers. */
  addCounts(holds: Rows, test: LazyExpr, item: Column | undefined): void {
    if (test.cost > this.maxFeatureCost || this.ignoresItems(test)) return;
    const total = this.starts[this.starts.length - 1];
    const text = formOfText(printExpr(test.expr()));
    for (const flip of [0, 1]) {
      const truths = new Int32Array(total);
      for (let at = 0; at < total; at++) truths[at] = ((holds[at >> 5] >>> at) & 1) ^ flip;
      const lambda = (): Expr => arrow(this.params, flip ? unary("!", test.expr()) : test.expr());
      const add = (name: string, extra: number, column: () => Column, args: () => Expr[]): void =>
        this.add(test.cost + extra, mix(text, formOfText(name) + flip), column, () => call(name, ...args()));
      const tested = (): Expr[] => [this.list, lambda()];
      add("count", 0, () => this.sums(truths, 0, 1, 1), tested);
      add("leading", 2, () => this.leads(truths), tested);
      if (!item || test.cost + 4 > this.maxFeatureCost) continue;
      const kept = new Int32Array(total);
      for (let at = 0; at < total; at++) kept[at] = truths[at] * item[at];
      const filtered = (): Expr[] => [call("filter", ...tested())];
      add("sum", 4, () => this.sums(kept, 0, 1, 1), filtered);
      add("xor", 4, () => this.xors(kept, 0, 1), filtered);
    }
  }

  /** A total of what is the same for every item only hides a product with the length. */
  private ignoresItems(lazy: LazyExpr): boolean {
    return ignoresParams({ params: this.params, body: lazy.expr() });
  }

  private add(cost: number, form: number, column: () => Column, expr: () => Expr): void {
    if (cost > this.maxFeatureCost) return;
    this.atoms.push({ values: column(), cost: this.series.cost + cost, form: mix(this.form, form), expr });
  }

  /** Of every `step`th item from `first`, each with `ratio` times the sign of the one before. */
  private sums(values: Column, first: number, step: number, ratio: 1 | -1): Column {
    const { starts } = this;
    const out = new Int32Array(starts.length - 1);
    for (let row = 0; row < out.length; row++) {
      let sum = 0;
      for (let at = starts[row] + first, sign = 1; at < starts[row + 1]; at += step, sign *= ratio) {
        sum += sign * values[at];
      }
      out[row] = sum;
    }
    return out;
  }

  private xors(values: Column, first: number, step: number): Column {
    const { starts } = this;
    const out = new Int32Array(starts.length - 1);
    for (let row = 0; row < out.length; row++) {
      for (let at = starts[row] + first; at < starts[row + 1]; at += step) out[row] ^= values[at];
    }
    return out;
  }

  private extremes(values: Column, sign: 1 | -1): Column {
    const { starts } = this;
    const out = new Int32Array(starts.length - 1);
    for (let row = 0; row < out.length; row++) {
      let best = values[starts[row]];
      for (let at = starts[row]; at < starts[row + 1]; at++) if (sign * (values[at] - best) > 0) best = values[at];
      out[row] = best;
    }
    return out;
  }

  private leads(truths: Column): Column {
    const { starts } = this;
    const out = new Int32Array(starts.length - 1);
    for (let row = 0; row < out.length; row++) {
      while (starts[row] + out[row] < starts[row + 1] && truths[starts[row] + out[row]] === 1) out[row]++;
    }
    return out;
  }

  private descending(values: Column): Column {
    const { starts } = this;
    const out = values.slice();
    for (let row = 0; row + 1 < starts.length; row++)
      out
        .subarray(starts[row], starts[row + 1])
        .sort()
        .reverse();
    return out;
  }
}

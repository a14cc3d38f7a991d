// The numbers that can be read off a position: the shape's words, and sums, counts and so on over its lists.

import { LawError } from "../../lang/errors.js";
import { compileLaw } from "../../lang/evaluate.js";
import { makeLaw } from "../../lang/law.js";
import { readExpr } from "../../lang/read.js";
import type { Expr, ExprOf } from "../../lang/tree.js";
import type { Value } from "../../lang/types.js";
import type { Work } from "../../rules/limits.js";
import type { Shape } from "../../rules/shapes.js";
import { namesOf } from "../../rules/shapes.js";
import { addConditions, ConditionSet, rowsOf } from "./conditions.js";
import { Items } from "./items.js";
import { type Column, LARGEST } from "./operators.js";
import type { Example } from "./survey.js";
import { type Atom, enumerateTerms, formOfText } from "./terms.js";
import type { Traits } from "./traits.js";
import type { Series } from "./vocabulary/collector.js";
import type { Word } from "./vocabulary/patterns.js";
import { vocabularyOf } from "./vocabulary/vocabulary.js";

/** How far to go. */
export interface FeatureLimits {
  /** The maximum cost of a feature. */
  readonly maxFeatureCost: number;
  /** How many expressions in the items of a list to try. */
  readonly itemTerms: number;
}

interface Reader {
  readonly expr: Expr;
  readonly run: (position: unknown) => Value;
  readonly known: Map<Example, Value>;
}

export function readText(text: string, shape: Shape): Expr {
  const names = namesOf(shape).map(({ name }) => name);
  return readExpr(text, names).expr;
}

/** All of `lists` side by side, unless a value is too large. */
function columnOf(lists: readonly (readonly Value[])[]): Column | undefined {
  const column = new Int32Array(lists.reduce((total, { length }) => total + length, 0));
  let at = 0;
  for (const list of lists) {
    for (const value of list) {
      if (Math.abs(Number(value)) >= LARGEST) return undefined;
      column[at++] = Number(value);
    }
  }
  return column;
}

export class Features {
  private readonly shape: Shape;
  readonly words: readonly Word[];
  private readonly series: readonly Series[];
  private readonly readers = new Map<string, Reader>();

  constructor(traits: Traits) {
    const { words, series } = vocabularyOf(traits);
    this.shape = traits.shape;
    this.words = words;
    this.series = series;
  }

  /** The words alone, up to a cost. */
  private *plain(sample: readonly Example[], maxFeatureCost: number): Work<Atom[]> {
    const atoms: Atom[] = [];
    for (const word of this.words) {
      if (word.cost > maxFeatureCost) continue;
      const plain = this.read(word.text, sample);
      const found = plain ?? (word.guard ? this.read(`${word.guard} ? ${word.text} : 0`, sample) : undefined);
      const values = found && columnOf([found.values]);
      if (values)
        atoms.push({ values, cost: word.cost + (plain ? 0 : 2), form: formOfText(word.form), expr: () => found.expr });
      yield;
    }
    return atoms;
  }

  *atoms(sample: readonly Example[], { maxFeatureCost, itemTerms }: FeatureLimits): Work<Atom[]> {
    let atoms = yield* this.plain(sample, maxFeatureCost);
    const mains = this.series.filter(({ main }) => main).length;
    for (const series of this.series) {
      if (series.cost + 4 > maxFeatureCost) continue;
      const share = series.main ? Math.sqrt(mains) : Math.max(12, this.series.length / 2);
      atoms = atoms.concat(yield* this.over(series, sample, maxFeatureCost, Math.ceil(itemTerms / share)));
    }
    return atoms;
  }

  private *over(series: Series, sample: readonly Example[], maxFeatureCost: number, count: number): Work<Atom[]> {
    let items: Items | undefined;
    const inner: Atom[] = [];
    for (const word of series.words) {
      const found = this.read(`${series.text}.map(${series.params} => ${word.text})`, sample);
      const lists = (found?.values ?? []) as readonly (readonly Value[])[];
      const values = columnOf(lists);
      if (!found || !values?.length) continue;
      const lengths = lists.map((list) => list.length);
      items ??= new Items(series, found.expr, lengths, maxFeatureCost);
      const { body } = (found.expr as ExprOf<"call">).args[1] as ExprOf<"arrow">;
      inner.push({ values, cost: word.cost, form: formOfText(word.form), expr: () => body });
      yield;
    }
    if (!items) return [];
    const rows = inner[0].values.length;
    const terms = yield* enumerateTerms(inner, rows, count);
    for (const [rank, term] of terms.entries()) {
      items.addTotals(term, rank);
      if (rank % 16 === 0) yield;
    }
    const set = new ConditionSet(rows);
    yield* addConditions(set, terms, count / 4);
    const conditions = set.finish();
    const item = series.ofNumbers ? inner[0].values : undefined;
    for (const [index, test] of conditions.exprs.slice(0, 20 + count).entries()) {
      items.addCounts(rowsOf(conditions, index), test, item);
      if (index % 16 === 0) yield;
    }
    return items.atoms;
  }

  /** The values of an expression, unless it has none at some example. */
  private read(text: string, sample: readonly Example[]): { expr: Expr; values: Value[] } | undefined {
    let reader = this.readers.get(text);
    if (!reader) {
      const expr = readText(text, this.shape);
      reader = { expr, run: compileLaw(makeLaw(expr, this.shape)), known: new Map() };
      this.readers.set(text, reader);
    }
    const { expr, run, known } = reader;
    if (known.size > 4 * sample.length) known.clear();
    try {
      for (const example of sample) if (!known.has(example)) known.set(example, run(example.position));
    } catch (error) {
      if (error instanceof LawError) return undefined;
      throw error;
    }
    return { expr, values: sample.map((example) => known.get(example) as Value) };
  }
}

// A last case that hands the question on to a smaller number: a step that keeps the answer wherever it is taken.

import { arrow, binary, call, childrenOf, divide, type Expr, isCall, variable } from "../../lang/tree.js";
import type { Work } from "../../rules/limits.js";
import { Random } from "../../rules/random.js";
import { namesOf, type Shape } from "../../rules/shapes.js";
import type { Learner } from "./learner.js";
import { type Column, shifted } from "./operators.js";
import { drawSample, isModest } from "./sample.js";
import { FARTHEST, sourcesOf } from "./sources.js";
import type { Example, Survey } from "./survey.js";
import { type Atom, enumerateTerms, type LazyExpr } from "./terms.js";

/** What a field becomes, at each example. */
interface Step extends LazyExpr {
  readonly values: Column;
  /** By how much it falls, where it is written that way. */
  readonly fall?: LazyExpr;
}

const ROWS = 64;
const TERMS = 1500;
/** How many of the cheapest terms may say how far equal steps go. */
const DISTANCES = 120;
const MOST_TRIED = 12;
const LARGE_DRAWS = 8;
const RECURSION_COST = 6;

/** Whether `expr` holds a recursion, or is a part of one that hands on. */
export function recurs(expr: Expr): boolean {
  return isCall(expr, "again") || childrenOf(expr).some(recurs);
}

function* stepsOf(field: Atom, terms: readonly Atom[]): Generator<Step> {
  for (const term of terms) {
    yield term;
    for (const more of [0, 1]) {
      const fall = { cost: term.cost + more, expr: () => shifted(term.expr(), more) };
      const values = field.values.map((value, row) => value - term.values[row] - more);
      yield { values, fall, cost: fall.cost + 2, expr: () => shifted(binary("-", field.expr(), term.expr()), -more) };
    }
  }
}

/** As many equal steps at once as it takes to cover `distance`. */
function leap(field: Atom, { values, cost }: Step, fall: LazyExpr, distance: Atom): Step {
  const falls = field.values.map((value, row) => value - values[row]);
  return {
    values: field.values.map((value, row) => value - Math.ceil(distance.values[row] / falls[row]) * falls[row]),
    cost: cost + distance.cost,
    expr: () => binary("-", field.expr(), binary("*", divide("ceil", distance.expr(), fall.expr()), fall.expr())),
  };
}

function* keepsAnswers(
  survey: Survey,
  sample: readonly Example[],
  at: number,
  from: Column,
  to: Column,
): Work<boolean> {
  if (to.some((value, row) => value < 0 || value >= from[row])) return false;
  for (const [row, { position, value }] of sample.entries()) {
    const next = Array.isArray(position) ? position.with(at, to[row]) : to[row];
    if ((yield* survey.valueAt(next)) !== value) return false;
  }
  return true;
}

function largePositions(shape: Shape): unknown[] {
  const random = new Random(1);
  return sourcesOf(shape).flatMap(({ draw }) => Array.from({ length: LARGE_DRAWS }, () => draw(random, FARTHEST)));
}

/** A law that recurs on `examples`, and is quick on large numbers. `around` puts its other cases before that one. */
export function* recurring(
  learner: Learner,
  examples: readonly Example[],
  around: (again: LazyExpr) => LazyExpr,
): Work<LazyExpr | undefined> {
  const { survey } = learner;
  const { shape, numeric } = survey.question;
  const names = namesOf(shape);
  if (names.some((field) => field.shape.kind !== "int")) return undefined;
  const sample = drawSample(examples.filter(isModest), [], numeric, new Random(1)).slice(0, ROWS);
  const fields = names.map(({ name }, at): Atom => {
    const values = Int32Array.from(sample, ({ position }) => [position].flat()[at] as number);
    return { values, cost: 2, form: 0, expr: () => variable(name) };
  });
  const terms = yield* enumerateTerms(fields, sample.length, TERMS);
  const large = largePositions(shape).filter((position) => survey.question.admits(position));
  let left = MOST_TRIED;
  for (const [at, field] of fields.entries()) {
    const keeps = (step: Step): Work<boolean> => keepsAnswers(survey, sample, at, field.values, step.values);
    for (const step of stepsOf(field, terms)) {
      if (!(yield* keeps(step))) continue;
      const { fall } = step;
      const leaps = fall ? terms.slice(0, DISTANCES).map((distance) => leap(field, step, fall, distance)) : [];
      const total = ({ values }: Step): number => values.reduce((sum, value) => sum + value, 0);
      for (const own of [step, ...leaps.sort((a, b) => total(a) - total(b))]) {
        if (!(yield* keeps(own))) continue;
        const body = around({ cost: own.cost, expr: () => call("again", own.expr()) });
        const expr = (): Expr => call("recur", field.expr(), arrow([names[at].name], body.expr()));
        const guess = learner.guess(expr());
        const isQuick = large.every((position) => !Number.isNaN(guess(position) ?? Number.NaN));
        if (isQuick && (yield* learner.isRight(expr(), examples))) return { cost: body.cost + RECURSION_COST, expr };
        if (--left === 0) return undefined;
      }
    }
  }
  return undefined;
}

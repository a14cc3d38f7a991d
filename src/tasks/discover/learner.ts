// Fits an expression to a set of examples that are already at hand.
import type { Expr } from "../../lang/tree.js";
import type { Work } from "../../rules/limits.js";
import { Random } from "../../rules/random.js";
import { type Features, readText } from "./features.js";
import { type Fit, fitSample, type Level } from "./fit.js";
import { findPeriod, periodicLaw } from "./periods.js";
import { chooseCounterexamples, drawSample, isModest } from "./sample.js";
import { type Example, failuresOf, type Guess, isRightOn, type Survey } from "./survey.js";
import type { LazyExpr } from "./terms.js";

/** The value of an expression as an example would hold it: as a number, or else as a condition. */
export type Guesser = (expr: Expr, numeric?: boolean) => Guess;

const ROUNDS = 4;
const MOST_FAILURES = 100;
/** How many times as long as its table a sequence must be. Winners tell less than values, so they need more. */
const REPEATS = { values: 4, winners: 8 };
/** The words up to this cost may be the key of a table. */
const KEY_COST = 3;

/** The answers by `key` from its least value on, while there is no gap, if they depend on nothing else. */
export function sequenceOf(examples: readonly Example[], key: Guess): { first: number; values: number[] } | undefined {
  const answers = new Map<number, number>();
  let first = Infinity;
  for (const { position, value } of examples) {
    const place = key(position);
    if (place === undefined || place < 0 || (answers.get(place) ?? value) !== value) return undefined;
    answers.set(place, value);
    first = Math.min(first, place);
  }
  const values: number[] = [];
  while (answers.has(first + values.length)) values.push(answers.get(first + values.length) as number);
  return { first, values };
}

export class Learner {
  readonly survey: Survey;
  readonly features: Features;
  readonly guess: Guesser;
  /** Examples that broke earlier laws. Every sample takes them first. */
  private readonly hard: readonly Example[];

  constructor(survey: Survey, features: Features, guess: Guesser, hard: readonly Example[]) {
    this.survey = survey;
    this.features = features;
    this.guess = guess;
    this.hard = hard;
  }

  isRight(expr: Expr, examples: readonly Example[]): Work<boolean> {
    return isRightOn(this.guess(expr), examples);
  }

  /** The examples where `test` holds and the others, unless it has no value somewhere. */
  divided(examples: readonly Example[], test: Expr): [Example[], Example[]] | undefined {
    const holds = this.guess(test, false);
    const sides: [Example[], Example[]] = [[], []];
    for (const example of examples) {
      const truth = holds(example.position);
      if (truth === undefined) return undefined;
      sides[1 - truth]?.push(example);
    }
    return sides;
  }

  /** A law that is right on all of `examples`, or else the cases that one might begin with. */
  *fit(examples: readonly Example[], level: Level): Work<{ law?: LazyExpr; cases?: Fit["cases"] }> {
    const { numeric } = this.survey.question;
    const modest = examples.filter(isModest);
    const own = new Set(modest);
    const counterexamples = this.hard.filter((example) => own.has(example));
    for (let round = 1; modest.length > 0; round++) {
      const random = new Random(1);
      const sample = drawSample(modest, counterexamples, numeric, random);
      const { laws, cases } = yield* fitSample(this.features, sample, numeric, level);
      const before = counterexamples.length;
      for (const law of laws) {
        const failures = yield* failuresOf(this.guess(law.expr()), examples, 0, MOST_FAILURES);
        if (failures.length === 0) return { law };
        counterexamples.push(...chooseCounterexamples(failures.filter(isModest), random));
      }
      if (counterexamples.length === before || round === ROUNDS) return { cases };
    }
    return {};
  }

  /** The first table by the remainder of one cheap word that is right on all of `examples`. */
  *periodic(examples: readonly Example[]): Work<LazyExpr | undefined> {
    const { shape, numeric } = this.survey.question;
    for (const { text } of this.features.words.filter(({ cost }) => cost <= KEY_COST)) {
      const key = readText(text, shape);
      const sequence = sequenceOf(examples, this.guess(key, true));
      const period = sequence && findPeriod(sequence.values, numeric, numeric ? REPEATS.values : REPEATS.winners);
      yield;
      if (!period) continue;
      const expr = periodicLaw(key, sequence.first, sequence.values, period, numeric);
      const cost = 4 + Math.ceil(2 * Math.log2(period.period + period.preperiod));
      if (yield* this.isRight(expr, examples)) return { cost, expr: () => expr };
    }
    return undefined;
  }
}
